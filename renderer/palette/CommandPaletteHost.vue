<script setup lang="ts">
import { shallowRef } from 'vue';
import { topDialog } from '../components/top-dialog';
import { useCommand } from '../state/commands';
import CommandPalette from './CommandPalette.vue';

const isOpen = shallowRef(false);
// Over another dialog, the chosen feature would be hidden.
useCommand('palette', () => (isOpen.value = !isOpen.value && !topDialog.value));
</script>

<template>
  <CommandPalette v-if="isOpen" @close="isOpen = false" />
</template>
