<script setup lang="ts">
import { Ellipsis } from '@lucide/vue';
import { computed, defineAsyncComponent, shallowRef } from 'vue';
import type { Frame } from '#shared/plots/drawing/frame';
import type { Layer, Plot } from '#shared/plots/plot';
import AppMenu, { type MenuItem } from '../components/AppMenu.vue';
import { listAxisMenuItems } from './axis-menu';
import { copyPlot, savePlot } from './export-plot';
import PlotCanvas from './PlotCanvas.vue';
import type { PlotControls } from './plot-interaction';

/** Any plot, with its title, legend and menu. It fills its parent. Without a plot it shows its slot. */
const props = withDefaults(
  defineProps<{
    plot: Plot | null;
    /** Overrides the plot's title. */
    title?: string;
    /** Layers that change often. They are drawn on the overlay canvas, without a redraw of the base. */
    overlayLayers?: readonly Layer[];
    /** Replaces `overlayLayers` in a copied or saved image. */
    exportLayers?: readonly Layer[];
    /** Appended to the menu. */
    menuItems?: readonly MenuItem[];
    selectedRow?: number | null;
    controls?: PlotControls;
    /** Returns the plot to tabulate, where this one has projected coordinates. */
    getTablePlot?: () => Plot;
    /** Describes the pointer actions. Hidden if it does not fit. */
    hint?: string;
    /** The plot is stale, and a query is pending. */
    isStale?: boolean;
  }>(),
  { overlayLayers: () => [] },
);
const emit = defineEmits<{ pick: [row: number]; framed: [frame: Frame] }>();

const PlotTableDialog = defineAsyncComponent(() => import('./PlotTableDialog.vue'));

const heading = computed(() => props.title ?? props.plot?.title ?? '');
const tablePlot = shallowRef<Plot | null>(null);

function mergeLayers(layers = props.exportLayers ?? props.overlayLayers): Plot {
  const overlayLayers = layers.map((layer) => ({ ...layer, excludedFromRange: true }));
  return { ...props.plot!, layers: [...props.plot!.layers, ...overlayLayers] };
}

const hasPlot = computed(() => props.plot !== null);
const menu = computed<MenuItem[]>(() =>
  [
    {
      label: 'Describe, with a table',
      run: () => (tablePlot.value = props.getTablePlot?.() ?? mergeLayers(props.overlayLayers)),
    },
    { label: 'Copy image', run: () => copyPlot(mergeLayers()), startsGroup: true },
    { label: 'Save as PNG…', run: () => savePlot(mergeLayers(), 'png') },
    { label: 'Save as SVG…', run: () => savePlot(mergeLayers(), 'svg') },
    ...(props.plot ? listAxisMenuItems(props.plot) : []),
    ...(props.menuItems ?? []),
  ].map((item) => ({ ...item, disabled: !hasPlot.value })),
);
</script>

<template>
  <figure class="plot" :aria-label="heading" :aria-busy="isStale">
    <div class="heading row">
      <h2 :class="$slots.heading ? 'visually-hidden' : 'truncate'" :title="heading">{{ heading }}</h2>
      <slot name="heading" />
      <div class="actions row">
        <slot name="actions" />
        <AppMenu
          :label="`Table and export: ${heading}`"
          :items="menu"
          :icon="Ellipsis"
          variant="quiet"
          small
        />
      </div>
    </div>
    <PlotCanvas
      v-if="plot"
      :plot
      :overlay-layers
      :selected-row
      :controls
      :hint
      @pick="emit('pick', $event)"
      @framed="emit('framed', $event)"
    />
    <div v-else class="absent"><slot /></div>
    <PlotTableDialog v-if="tablePlot" :plot="tablePlot" @close="tablePlot = null" />
  </figure>
</template>

<style scoped>
.plot {
  position: relative;
  display: flex;
  flex: 1;
  flex-direction: column;
  min-width: 0;
  height: 100%;
  min-height: 0;
}

.heading {
  flex-wrap: wrap;
  row-gap: var(--space-1);
  min-height: 1.86rem;
  margin-bottom: var(--space-1);

  h2 {
    flex: 1 1 5rem;
  }

  /* Where two plots share a narrow view, the controls take the title's line and the axes name the plot. */
  @container view (40rem <= width < 52rem) {
    &:has(.actions > :nth-child(3)) h2 {
      position: absolute;
      clip-path: inset(50%);
    }
  }
}

.actions {
  flex-wrap: wrap;
  justify-content: flex-end;
  gap: var(--space-1);
  margin-left: auto;
}

.absent {
  display: grid;
  flex: 1;
  place-content: safe center;
  min-height: 0;
  overflow: auto;
  text-align: center;
}

[aria-busy='true'] > :deep(.plot-area) {
  opacity: 0.35;
}
</style>
