<script setup lang="ts" generic="Value">
import { useId } from 'vue';

defineProps<{ label: string; options: readonly { value: Value; label: string }[]; small?: boolean }>();
const selected = defineModel<Value>({ required: true });
const name = useId();
</script>

<template>
  <div class="segments" :class="{ small }" role="radiogroup" :aria-label="label">
    <label v-for="(option, index) in options" :key="index">
      <input v-model="selected" type="radio" :name :value="option.value" />
      {{ option.label }}
    </label>
  </div>
</template>

<style scoped>
.segments {
  display: inline-flex;
  flex: none;
  padding: 1px;
  border-radius: var(--radius);
  background: var(--surface-sunken);
}

label {
  position: relative;
  display: grid;
  flex: 1 1 auto;
  place-items: center;
  min-height: calc(var(--control-height) - 2px);
  padding: 0 var(--space-3);
  border-radius: var(--radius);
  color: var(--text-muted);
  font-weight: 500;
  white-space: nowrap;

  .small > & {
    min-height: 24px;
    padding: 0 var(--space-2);
  }

  &:has(:checked) {
    background: var(--surface);
    box-shadow: inset 0 0 0 1px var(--border-strong);
    color: var(--text);
  }

  &:has(:focus-visible) {
    outline: 2px solid var(--accent);
  }
}

input {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  opacity: 0;
  cursor: pointer;
}
</style>
