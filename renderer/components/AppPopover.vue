<script setup lang="ts">
import { type Component, shallowRef, useId, useTemplateRef } from 'vue';
import AppButton from './AppButton.vue';

/** A button that opens a floating panel. It shows `text`, or only its icon. */
defineProps<{
  label: string;
  text?: string;
  icon?: Component;
  small?: boolean;
  variant?: 'primary' | 'quiet';
}>();

const id = useId();
const anchor = `--anchor-${id}`;
const panel = useTemplateRef('panel');
const isOpen = shallowRef(false);
const close = (): void => panel.value?.hidePopover();

function onToggle(event: ToggleEvent): void {
  if (event.newState === 'open') panel.value?.querySelector<HTMLElement>(':enabled')?.focus();
}
</script>

<template>
  <span class="popover" :data-popover-label="label">
    <AppButton
      :icon
      :small
      :variant
      :label="text ? undefined : label"
      :popovertarget="id"
      :style="{ anchorName: anchor }"
    >
      <template v-if="text" #default>{{ text }}</template>
    </AppButton>
    <div
      :id
      ref="panel"
      popover
      class="panel"
      :style="{ positionAnchor: anchor }"
      @beforetoggle="isOpen = $event.newState === 'open'"
      @toggle="onToggle"
    >
      <slot v-if="isOpen" :close />
    </div>
  </span>
</template>

<style scoped>
.popover {
  display: inline-flex;
  flex: none;
}

.panel {
  inset: auto;
  max-width: 96vw;
  max-height: 88vh;
  margin: var(--space-1) 0;
  padding: var(--space-2);
  border: 1px solid var(--border);
  border-radius: var(--radius-large);
  background: var(--surface);
  box-shadow: var(--shadow);
  color: var(--text);
  font-size: var(--text-body);
  font-weight: 400;
  top: anchor(bottom);
  left: anchor(left);
  position-try-fallbacks:
    flip-inline,
    flip-block,
    flip-block flip-inline;
}

/* At 200% zoom a panel may fit on no side of its button. A @position-try rule for this crashes Chromium 130 on resize. */
@media (height < 560px) {
  .panel {
    inset: 0;
    margin: auto;
  }
}
</style>
