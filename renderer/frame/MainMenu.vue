<script setup lang="ts">
import { Menu } from '@lucide/vue';
import { computed } from 'vue';
import { commands, menus } from '#shared/platform/commands';
import AppMenu, { type MenuItem } from '../components/AppMenu.vue';
import { platform } from '../platform/platform';
import { formatShortcut } from '../platform/shortcuts';
import { isCommandEnabled, runCommand } from '../state/commands';

/** The header has its own controls for undo and the views. */
const groups = [...menus.File, ...menus.Edit.slice(1), ...menus.View.slice(1), ...menus.Help];

const items = computed(() =>
  groups.flatMap((group, groupIndex) =>
    group.map((command, index): MenuItem => ({
      label: commands[command].label,
      hint: formatShortcut(command, platform.edition),
      disabled: !isCommandEnabled(command),
      startsGroup: index === 0 && groupIndex > 0,
      run: () => runCommand(command),
    })),
  ),
);
</script>

<template>
  <AppMenu label="Menu" variant="quiet" :icon="Menu" :items />
</template>
