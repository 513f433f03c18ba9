<script setup lang="ts">
import { getRunLetter, getRunColorRole } from '#shared/plots/palette';
import ColorSwatch from '../charts/ColorSwatch.vue';

defineProps<{ slotIndex: number }>();
</script>

<template>
  <span class="name"
    ><ColorSwatch :color-role="getRunColorRole(slotIndex)" />{{ getRunLetter(slotIndex) }}</span
  >
</template>

<style scoped>
.name {
  display: inline-flex;
  align-items: center;
  gap: var(--space-1);
  font-weight: 600;
}
</style>
