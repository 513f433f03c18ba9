<script setup lang="ts">
import type { Measure } from '#shared/analysis/inference/measures';

defineProps<{ measures: readonly Omit<Measure, 'number'>[] }>();
</script>

<template>
  <dl>
    <div v-for="{ label, value, meaning } in measures" :key="label" :data-measure="label">
      <dt>{{ label }}</dt>
      <dd class="value">{{ value }}</dd>
      <dd class="muted small">{{ meaning }}</dd>
    </div>
  </dl>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(100%, max(12rem, 22%)), 1fr));
  gap: var(--space-3) var(--space-5);
  padding: 0 var(--space-2) var(--space-2);
  overflow-wrap: anywhere;
}

dt {
  font-weight: 500;
}

.value {
  font-size: var(--text-title);
  font-weight: 600;
  line-height: 1.25;
}
</style>
