<script setup lang="ts">
import type { Component } from 'vue';

defineProps<{
  variant?: 'primary' | 'quiet';
  icon?: Component;
  /** The accessible name of an icon-only button. */
  label?: string;
  small?: boolean;
}>();
</script>

<template>
  <button
    type="button"
    class="button"
    :class="[variant, { small, square: !$slots.default }]"
    :aria-label="label"
    :title="label"
  >
    <component :is="icon" v-if="icon" aria-hidden="true" />
    <slot />
  </button>
</template>

<style scoped>
.button {
  --height: var(--control-height);
  display: inline-flex;
  flex: none;
  align-items: center;
  justify-content: center;
  gap: 0.4em;
  max-width: 100%;
  min-height: var(--height);
  padding: 0 var(--space-3);
  border: 1px solid color-mix(in srgb, var(--border-strong) 55%, transparent);
  border-radius: var(--radius);
  background: var(--surface);
  font-weight: 500;
  line-height: 1.2;

  &.small {
    --height: max(24px, 1.72rem);
    padding: 0 var(--space-2);
  }

  &.square {
    width: var(--height);
    padding: 0;
  }

  &.quiet {
    border-color: transparent;
    background: none;
  }

  &:enabled:hover {
    background: var(--surface-sunken);
  }

  &[aria-pressed='true'] {
    background: var(--accent-soft);
    color: var(--accent);
  }

  &.primary,
  &.primary:enabled:hover {
    border-color: transparent;
    background: var(--accent);
    color: var(--on-accent);
  }

  &.primary:enabled:hover {
    filter: brightness(1.1);
  }
}
</style>
