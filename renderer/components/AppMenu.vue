<script setup lang="ts">
import type { Component } from 'vue';
import { runUserAction } from '../state/notifications';
import AppPopover from './AppPopover.vue';
import { moveFocusByKey } from './arrow-focus';

export interface MenuItem {
  label: string;
  run(): unknown;
  hint?: string;
  disabled?: boolean;
  /** Draws a separator above the item. */
  startsGroup?: boolean;
}

defineProps<{
  label: string;
  items: readonly MenuItem[];
  text?: string;
  icon?: Component;
  small?: boolean;
  variant?: 'primary' | 'quiet';
}>();
</script>

<template>
  <AppPopover v-slot="{ close }" :label :text :icon :small :variant>
    <div role="menu" :aria-label="label" @keydown="moveFocusByKey($event, 'ArrowUp', 'ArrowDown')">
      <template v-for="item in items" :key="item.label">
        <hr v-if="item.startsGroup" />
        <button
          type="button"
          role="menuitem"
          class="row"
          :disabled="item.disabled"
          @click="(close(), runUserAction(item.run))"
        >
          {{ item.label }}
          <span v-if="item.hint" class="muted small" aria-hidden="true">{{ item.hint }}</span>
        </button>
      </template>
    </div>
  </AppPopover>
</template>

<style scoped>
button {
  justify-content: space-between;
  gap: var(--space-5);
  width: 100%;
  min-height: var(--control-height);
  padding: 0 var(--space-2);
  border: 0;
  border-radius: var(--radius);
  background: none;
  white-space: nowrap;
  outline-offset: -2px;

  &:enabled:hover {
    background: var(--surface-sunken);
  }
}

hr {
  margin: var(--space-1) 0;
  border: 0;
  border-top: 1px solid var(--border);
}
</style>
