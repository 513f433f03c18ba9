<script setup lang="ts">
import { computed, shallowRef, useId, useTemplateRef, watch } from 'vue';
import type { Frame } from '#shared/plots/drawing/frame';
import { listLegendEntries } from '#shared/plots/drawing/legend';
import type { Layer, Plot } from '#shared/plots/plot';
import { createKeyboardListeners } from './keyboard-input';
import { plotAppearance } from './plot-appearance';
import {
  listLabelledPoints,
  listRowPoints,
  type PlotControls,
  type PlotInputState,
  type PlotPoint,
  type RowPoint,
} from './plot-interaction';
import { createPointerListeners } from './pointer-input';
import { usePlotCharts } from './use-plot-charts';

const props = defineProps<{
  plot: Plot;
  overlayLayers: readonly Layer[];
  selectedRow?: number | null;
  controls?: PlotControls;
  hint?: string;
}>();
const emit = defineEmits<{ pick: [row: number]; framed: [frame: Frame] }>();

const DEFAULT_INSTRUCTIONS = 'Left and right arrows go from point to point, and Enter picks one.';

const id = useId();
const hoveredPoint = shallowRef<PlotPoint | null>(null);
const rowPoints = computed(() => listRowPoints(props.plot.layers));
const hasRows = computed(() => props.plot.layers.some((layer) => 'rows' in layer && layer.rows));
const instructions = computed(
  () => props.controls?.instructions ?? (hasRows.value ? DEFAULT_INSTRUCTIONS : ''),
);
const layers = computed(() => [...props.plot.layers, ...props.overlayLayers]);
const legend = computed(() => listLegendEntries(layers.value));

const findRow = (row?: number | null): RowPoint | undefined =>
  typeof row === 'number' ? rowPoints.value.find((point) => point.row === row) : undefined;

/** When the layers change, a hovered row is looked up again, and any other hovered point is cleared. */
watch(layers, () => (hoveredPoint.value = findRow(hoveredPoint.value?.row) ?? null));

const layout = usePlotCharts(
  useTemplateRef('area'),
  [useTemplateRef('lower'), useTemplateRef('upper')],
  computed(() => ({
    plot: props.plot,
    overlayLayers: props.overlayLayers,
    selectedPoint: findRow(props.selectedRow),
    hoveredPoint: hoveredPoint.value,
  })),
);
watch(layout, (next) => emit('framed', next!.frame), { flush: 'sync' });
const legendEnd = computed(() => layout.value?.legendEnd);

const inputState: PlotInputState = {
  layout,
  rowPoints,
  labelledPoints: computed(() => (props.plot.hideAxes ? [] : listLabelledPoints(layers.value))),
  hoveredPoint,
  getControls: () => props.controls,
  pickRow: (row) => emit('pick', row),
};
const listeners = { ...createPointerListeners(inputState), ...createKeyboardListeners(inputState, props) };
</script>

<template>
  <div
    ref="area"
    class="plot-area"
    :class="{ interactive: controls }"
    :role="instructions ? 'application' : 'img'"
    :aria-roledescription="instructions ? 'plot' : undefined"
    :aria-label="plot.title"
    :aria-describedby="instructions ? `${id}-summary ${id}-keys` : `${id}-summary`"
    :tabindex="instructions ? 0 : undefined"
    :style="{ cursor: hoveredPoint?.row !== undefined ? 'pointer' : controls?.cursor }"
    v-on="listeners"
  >
    <canvas ref="lower" aria-hidden="true" :style="{ zoom: 1 / plotAppearance.pixelRatio }" />
    <canvas ref="upper" aria-hidden="true" :style="{ zoom: 1 / plotAppearance.pixelRatio }" />
    <span v-if="instructions" :id="`${id}-keys`" class="keys small">{{ instructions }}</span>
    <span :id="`${id}-summary`" class="plot-summary" hidden>{{ plot.summary }}</span>
  </div>
  <p v-if="plot.note || hint" class="footer small muted" :class="{ hint: !plot.note }">
    <span v-if="legendEnd" class="legend-space" :style="{ width: `${legendEnd}px` }" />
    <span>{{ plot.note || hint }}</span>
  </p>
  <p v-if="legend.length" class="key visually-hidden">
    Legend: {{ legend.map(({ label }) => label).join('; ') }}
  </p>
</template>

<style scoped>
.plot-area {
  position: relative;
  flex: 1;
  min-height: 0;
  border-radius: var(--radius);
  contain: strict;
  user-select: none;

  &.interactive {
    touch-action: none;
  }

  > * {
    position: absolute;
    pointer-events: none;
  }
}

/* On their own compositor layers, the canvases update without a repaint of the page. */
canvas {
  width: auto !important;
  height: auto !important;
  will-change: transform;
}

/* The text shares the legend's last row if it fits. If not, a note takes a row, and a hint wraps out of sight. */
.footer {
  display: flex;
  flex-wrap: wrap;
  justify-content: space-between;
  column-gap: var(--space-3);
  line-height: 1.35;
  pointer-events: none;

  &:has(.legend-space) {
    margin-top: -1lh;
  }

  &.hint {
    height: 1lh;
    overflow: hidden;
  }
}

.legend-space {
  height: 1lh;
}

.keys {
  right: 0;
  bottom: 0;
  display: none;
  max-width: 100%;
  padding: var(--space-1) var(--space-2);
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--surface);
}

.plot-area:focus-visible .keys {
  display: block;
}
</style>
