<script setup lang="ts">
import { Scan } from '@lucide/vue';
import { computed, shallowRef } from 'vue';
import { type NumberPair, projectOntoPlane } from '#shared/analysis/landscape/plane';
import type { Frame } from '#shared/plots/drawing/frame';
import { getUserRange } from '#shared/plots/landscape/user-range';
import {
  createContourProjector,
  createContourPlot,
  createDescentArrows,
  createStaticLayers,
  createPathLayers,
  type RunPosition,
  createFullContourPlot,
} from '#shared/plots/landscape/contour-plot';
import {
  type Camera,
  selectCamera,
  createSurfaceLayers,
  createSurfaceProjector,
  createSurfacePlot,
} from '#shared/plots/landscape/surface-plot';
import type { Layer, Plot } from '#shared/plots/plot';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppPopover from '../../components/AppPopover.vue';
import SegmentedControl from '../../components/fields/SegmentedControl.vue';
import { useBusy } from '../../state/busy';
import { setPlots, workspace } from '../../state/workspace/workspace';
import PlotView from '../PlotView.vue';
import { createContourControls, createSurfaceControls } from './landscape-controls';
import PlotPlaceholder from './PlotPlaceholder.vue';
import RangeFields from './RangeFields.vue';
import { usePlotSetting, useStale, useSettled, useRunsAtStep } from './run-views';
import { useLandscape } from './use-landscape';

/** The cost landscape in `space`: by default, the solver's parameter space. */
const props = defineProps<{ space?: 'raw' | 'scaled'; title?: string }>();

const FACETS_PER_SIDE = { rotating: 28, settled: 60 };
const SETTLE_MS = 150;
const forms = [
  { value: 'contour', label: 'Contour' },
  { value: 'surface', label: 'Surface' },
] as const;

const [form, equalAspect, range] = [
  usePlotSetting('landscape'),
  usePlotSetting('equalAspect'),
  usePlotSetting('range'),
];
const runIsScaled = computed(() => workspace.value.run.scale);
const scaled = computed(() => (props.space ? props.space === 'scaled' : runIsScaled.value));
const userRange = computed(() => getUserRange({ range: range.value }, scaled.value, runIsScaled.value));
const aspect = shallowRef(2);
const { query, costSurface } = useLandscape(() => ({
  scaled: scaled.value,
  range: userRange.value,
  aspect: equalAspect.value && form.value !== 'surface' ? aspect.value : undefined,
}));
const landscape = computed(() => query.data.value?.landscape ?? null);
const isStale = useStale(query);
const isCurve = computed(() => landscape.value?.parameters.length === 1);
const isSurface = computed(() => form.value === 'surface' && !isCurve.value);
const window = computed(
  () => (landscape.value?.scaled === scaled.value && userRange.value) || landscape.value?.window,
);

function onFramed({ left, right, top, bottom }: Frame): void {
  const measured = (right - left) / (bottom - top);
  if (!isSurface.value && Math.abs(Math.log(measured / aspect.value)) > 0.07) aspect.value = measured;
}

/** Null until the user rotates the surface. */
const rotatedCamera = shallowRef<Camera | null>(null);
const camera = computed(
  () =>
    rotatedCamera.value ??
    (costSurface.value && isSurface.value ? selectCamera(costSurface.value, landscape.value!) : null),
);
const isSettled = useSettled([rotatedCamera, costSurface], SETTLE_MS);
useBusy(() => isSurface.value && !isSettled.value);
/** Serialised, so that a new response with the same names does not repaint the surface. */
const axisNames = computed(() => JSON.stringify(landscape.value?.labels));

const staticLayers = computed<Layer[]>(() => {
  if (!costSurface.value) return [];
  if (!isSurface.value)
    return createStaticLayers(costSurface.value, isCurve.value, equalAspect.value ?? false);
  const cells = isSettled.value ? FACETS_PER_SIDE.settled : FACETS_PER_SIDE.rotating;
  return createSurfaceLayers(JSON.parse(axisNames.value), costSurface.value, camera.value!, cells);
});
const plot = computed(() => {
  if (!landscape.value || !costSurface.value) return null;
  return isSurface.value
    ? createSurfacePlot(landscape.value, costSurface.value, camera.value!, staticLayers.value)
    : createContourPlot(landscape.value, costSurface.value, staticLayers.value, {
        window: window.value,
        equalAspect: equalAspect.value,
      });
});

const atStep = useRunsAtStep();
const positions = computed<RunPosition[]>(() => {
  if (!landscape.value || atStep.dataRequest.value?.step === undefined) return [];
  const { projection, scaled: isScaled } = landscape.value;
  return atStep.data.value!.runStates.map(({ slot, step, cost, theta, scaledTheta }) => {
    const [x, y] = projectOntoPlane(projection, isScaled ? scaledTheta : theta);
    return { slot, step, cost, x, y };
  });
});
function getActivePosition(): NumberPair {
  const [{ x, y }] = landscape.value!.paths;
  return positions.value.length ? [positions.value[0].x, positions.value[0].y] : [x.at(-1)!, y.at(-1)!];
}

const overlayLayers = computed<Layer[]>(() => {
  if (!landscape.value || !costSurface.value) return [];
  const project = isSurface.value
    ? createSurfaceProjector(costSurface.value, camera.value!)
    : createContourProjector(landscape.value, costSurface.value);
  const paths = createPathLayers(landscape.value, positions.value, project);
  if (isSurface.value || isCurve.value || !equalAspect.value || positions.value.length === 0) return paths;
  const [low, high] = costSurface.value.mesh.y;
  return [
    { ...createDescentArrows(costSurface.value, [getActivePosition()], (high - low) / 6), colorRole: 'best' },
    ...paths,
  ];
});

const createTablePlot = (): Plot => createFullContourPlot(landscape.value!, costSurface.value!);

const contourHandlers = createContourControls(
  () => landscape.value!,
  () => userRange.value,
  getActivePosition,
);
const surfaceHandlers = createSurfaceControls(rotatedCamera, () => camera.value!);
</script>

<template>
  <AppCard :data-plot="space ? `${space} landscape` : 'landscape'">
    <PlotView
      :plot
      :title="title ?? (plot ? undefined : 'Cost landscape')"
      :overlay-layers
      :get-table-plot="isSurface ? createTablePlot : undefined"
      :is-stale="isStale"
      :controls="isSurface ? surfaceHandlers : contourHandlers"
      :hint="isSurface ? 'Drag to turn' : 'Click to start there, drag θ, scroll to zoom'"
      @framed="onFramed"
    >
      <template #actions>
        <AppButton
          v-if="userRange"
          small
          variant="quiet"
          :icon="Scan"
          label="Frame the path again"
          @click="setPlots({ range: undefined })"
        />
        <AppPopover v-if="landscape" small variant="quiet" label="Range" text="Range">
          <RangeFields :landscape :window="window!" />
        </AppPopover>
        <SegmentedControl
          v-if="!isCurve"
          small
          label="Landscape"
          :options="forms"
          :model-value="form ?? 'contour'"
          @update:model-value="setPlots({ landscape: $event })"
        />
      </template>
      <PlotPlaceholder :query requirement="a run" />
    </PlotView>
    <slot />
  </AppCard>
</template>
