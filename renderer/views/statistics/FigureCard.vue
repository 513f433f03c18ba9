<script setup lang="ts">
import type { Figure } from '#shared/plots/statistics/figure';
import PlotView from '../../charts/PlotView.vue';
import AppCard from '../../components/AppCard.vue';
import { selectedRow } from '../../state/workspace/workspace';
import { useStaggered } from './use-staggered';

const props = defineProps<{ figure: Pick<Figure, 'plot'> & Partial<Figure> }>();
const plot = useStaggered(() => props.figure.plot);
</script>

<template>
  <AppCard>
    <div class="plot">
      <PlotView
        :plot="plot?.layers.length ? plot : null"
        :title="figure.plot.title"
        :selected-row
        @pick="selectedRow = $event"
      >
        {{ plot?.note ?? plot?.summary }}
      </PlotView>
    </div>
    <p v-if="figure.guide" class="muted small">{{ figure.guide }}</p>
    <slot />
  </AppCard>
</template>

<style scoped>
.plot {
  position: relative;
  flex: 1;
  min-height: 14rem;

  > * {
    position: absolute;
    inset: 0;
  }
}

p {
  font-variant-numeric: normal;
}
</style>
