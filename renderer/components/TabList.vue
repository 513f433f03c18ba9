<script setup lang="ts" generic="Value">
import { moveFocusByKey } from './arrow-focus';

defineProps<{ label: string; tabs: readonly { value: Value; label: string; disabled?: boolean }[] }>();
const selected = defineModel<Value>({ required: true });
</script>

<template>
  <div
    class="tabs"
    role="tablist"
    :aria-label="label"
    @keydown="moveFocusByKey($event, 'ArrowLeft', 'ArrowRight')?.click()"
  >
    <button
      v-for="(tab, index) in tabs"
      :key="index"
      type="button"
      role="tab"
      :aria-selected="tab.value === selected"
      :tabindex="tab.value === selected ? 0 : -1"
      :disabled="tab.disabled"
      @click="selected = tab.value"
    >
      {{ tab.label }}
    </button>
  </div>
</template>

<style scoped>
.tabs {
  display: flex;
  flex-wrap: wrap;
  align-self: stretch;
}

button {
  min-height: var(--control-height);
  padding: 0 var(--space-3);
  border: 0;
  background: none;
  color: var(--text-muted);
  font-weight: 500;
  white-space: nowrap;
  outline-offset: -2px;

  @container view (width < 44rem) {
    padding-inline: var(--space-2);
  }

  @container view (width < 36rem) {
    padding-inline: var(--space-1);
  }

  &:enabled:hover {
    color: var(--text);
  }

  &[aria-selected='true'] {
    box-shadow: inset 0 -2px var(--accent);
    color: var(--text);
  }
}
</style>
