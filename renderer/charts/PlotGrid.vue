<script setup lang="ts">
import { computed } from 'vue';
import type { Plot } from '#shared/plots/plot';
import FigureCard from '../views/statistics/FigureCard.vue';

/** Plots of equal size that fill the parent. Four make a square. */
const props = defineProps<{ plots: Plot[] }>();
const columnCount = computed(() => (props.plots.length === 4 ? 2 : Math.min(3, props.plots.length)));
</script>

<template>
  <div class="plot-grid" :style="{ '--columns': columnCount }">
    <FigureCard v-for="plot in plots" :key="plot.title" :figure="{ plot }" />
  </div>
</template>

<style scoped>
.plot-grid {
  display: grid;
  flex: 1;
  grid-auto-rows: 1fr;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, max(17rem, 100% / (var(--columns) + 1))), 1fr));
  gap: var(--space-2);
}

/* A taller plot would exaggerate every slope. */
.plot-grid:not(:has(> :nth-child(4))):has(> :nth-child(2)) > * {
  max-height: 32rem;
}
</style>
