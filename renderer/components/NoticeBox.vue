<script setup lang="ts">
import { CircleAlert, Info, TriangleAlert } from '@lucide/vue';
import { inject } from 'vue';
import type { Notice } from '#shared/base/notice';
import { applyFixKey } from '../state/fix-key';
import AppButton from './AppButton.vue';

defineProps<{ notice: Notice }>();

const applyFix = inject(applyFixKey)!;
const icons = { info: Info, warning: TriangleAlert, error: CircleAlert };
const severityLabels = { info: 'Note', warning: 'Warning', error: 'Error' };
</script>

<template>
  <div class="notice" :class="notice.severity" :data-code="notice.code">
    <component
      :is="icons[notice.severity]"
      class="icon"
      role="img"
      :aria-label="severityLabels[notice.severity]"
      :aria-hidden="false"
    />
    <div class="body">
      <p>{{ notice.message }}</p>
      <AppButton v-for="fix in notice.fixes" :key="fix.label" small @click="applyFix(fix.change)">
        {{ fix.label }}
      </AppButton>
      <slot />
    </div>
    <slot name="end" />
  </div>
</template>

<style scoped>
.notice {
  --icon-color: var(--accent);
  display: flex;
  flex: none;
  align-items: flex-start;
  gap: var(--space-2);
  padding: var(--space-2) var(--space-3);
  border-radius: var(--radius);
  background: var(--accent-soft);

  &.warning {
    --icon-color: var(--warning);
    background: var(--warning-soft);
  }

  &.error {
    --icon-color: var(--danger);
    background: var(--danger-soft);
  }
}

.icon {
  margin-top: 0.15em;
  color: var(--icon-color);
}

.body {
  display: flex;
  flex: 1;
  flex-wrap: wrap;
  align-items: center;
  gap: var(--space-1) var(--space-2);
  min-width: 0;
  overflow-wrap: anywhere;
}

p {
  flex: 1 1 auto;
}
</style>
