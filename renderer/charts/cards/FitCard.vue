<script setup lang="ts">
import { Pencil, Plus, Trash2 } from '@lucide/vue';
import { computed, onScopeDispose, watchEffect } from 'vue';
import { getCovarianceSettings } from '#shared/analysis/statistics-settings';
import type { Layer } from '#shared/plots/plot';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import type { MenuItem } from '../../components/AppMenu.vue';
import SelectField from '../../components/fields/SelectField.vue';
import { isAwaitingFitPlot, runSummaryQuery } from '../../state/engine/shared-queries';
import { useQuery } from '../../state/engine/use-query';
import { showsRuns } from '../../state/overview-layout';
import { exploration, setExploration } from '../../state/workspace/exploration';
import { modelRequest, selectedRow, setPlots, showRow, workspace } from '../../state/workspace/workspace';
import PlotView from '../PlotView.vue';
import SpanSlider from '../SpanSlider.vue';
import { createLineControls } from './line-controls';
import PlotPlaceholder from './PlotPlaceholder.vue';
import { usePointEditor } from './use-point-editor';
import { fitWindow, usePlotSetting, showsResiduals, useStale, useRunsAtStep } from './run-views';
import ToggleButton from './ToggleButton.vue';

const bands = computed(() => workspace.value.plots.bands ?? (showsRuns.value ? undefined : true));
const exportsUnconvergedRuns = usePlotSetting('exportsUnconvergedRuns');
const query = useQuery('getFitView', () => ({
  ...modelRequest.value,
  window: fitWindow.value,
  bands: bands.value,
  axisScales: exploration.value.axisScales,
  smoother: exploration.value.smoother,
  span: exploration.value.span,
  ...getCovarianceSettings(workspace.value.statistics),
}));
const view = query.data;
watchEffect(
  () => (isAwaitingFitPlot.value = query.pending.value && !view.value && !runSummaryQuery.data.value),
);
onScopeDispose(() => (isAwaitingFitPlot.value = false));
const atStep = useRunsAtStep();
const [isStale, isRunStale] = [useStale(query), useStale(atStep)];
const {
  isOn,
  newClass,
  controls: pointControls,
  addPoint,
  deleteSelected,
} = usePointEditor(view, () => !query.pending.value);

const isEditing = computed(() => isOn.value && !!view.value?.editing);
const overlayLayers = computed<Layer[]>(() => {
  if (view.value?.rowCount !== 0 || !isEditing.value)
    return (!isRunStale.value && atStep.data.value?.fitLayers) || [];
  const [x, y] = [view.value.plot.x, view.value.plot.y].map(({ range }) => (range![0] + range![1]) / 2);
  return [
    { kind: 'text', colorRole: 'guide', items: [{ x, y, text: 'Click anywhere here to add a point' }] },
  ];
});
const exportLayers = computed(
  () =>
    (!isRunStale.value &&
      atStep.data.value?.[exportsUnconvergedRuns.value ? 'fitLayers' : 'convergedLayers']) ||
    [],
);
const exportMenuItems = computed<MenuItem[]>(() => {
  const { fitLayers, convergedLayers } = atStep.data.value ?? {};
  if (fitLayers?.length === convergedLayers?.length) return [];
  const isIncluded = exportsUnconvergedRuns.value;
  const label = isIncluded ? 'Leave unconverged runs out of exports' : 'Include unconverged runs in exports';
  return [{ label, startsGroup: true, run: () => setPlots({ exportsUnconvergedRuns: !isIncluded }) }];
});
const menuItems = computed<MenuItem[]>(() => {
  const { smoother } = exploration.value;
  const item = {
    label: smoother ? 'Hide the smoother' : 'Show a smoother',
    run: () => setExploration({ smoother: !smoother }),
  };
  return [...(view.value?.allowsSmoother ? [item] : []), ...exportMenuItems.value];
});
const isDraggable = computed(() => showsRuns.value && !!view.value?.draggableTheta);
const controls = computed(() => {
  if (isEditing.value) return pointControls;
  return isDraggable.value
    ? createLineControls(view.value!, () => atStep.data.value?.runStates[0].theta)
    : undefined;
});
const classOptions = computed(() => {
  const { classes = [], response } = view.value?.editing ?? {};
  return classes.map(({ label }, value) => ({ value, label: `${response} = ${label}` }));
});
const hint = computed(() => {
  if (isEditing.value) return 'Click to add, drag to move, right-click to delete';
  const line = workspace.value.model.equation ? 'curve' : 'line';
  return isDraggable.value ? `Drag to move the ${view.value!.form === 'curve' ? line : 'boundary'}` : '';
});

/** The first click selects a row, and the second reveals it in the table. */
const onPick = (row: number): void =>
  row === selectedRow.value ? showRow(row) : void (selectedRow.value = row);
</script>

<template>
  <AppCard data-plot="fit">
    <PlotView
      :plot="view?.plot ?? null"
      :title="view ? undefined : 'Data and fit'"
      :is-stale="isStale"
      :overlay-layers
      :export-layers
      :menu-items
      :controls
      :selected-row
      :hint
      @pick="onPick"
    >
      <template #actions>
        <template v-if="isEditing">
          <SelectField
            v-if="view?.form === 'boundary'"
            v-model="newClass"
            class="small"
            label="Class of new points"
            hide-label
            :options="classOptions"
          />
          <AppButton small variant="quiet" :icon="Plus" label="Add a point" @click="addPoint" />
          <AppButton
            small
            variant="quiet"
            :icon="Trash2"
            label="Delete the chosen point"
            :disabled="selectedRow === null"
            @click="deleteSelected"
          />
        </template>
        <SpanSlider v-if="view?.allowsSmoother && exploration.smoother" />
        <ToggleButton
          v-if="view?.hasBands && !isEditing"
          :model-value="bands"
          @update:model-value="setPlots({ bands: $event })"
          >Bands</ToggleButton
        >
        <ToggleButton
          v-if="view?.hasResiduals && showsRuns && !isEditing"
          :model-value="showsResiduals"
          @update:model-value="setPlots({ residuals: $event })"
          >Residuals</ToggleButton
        >
        <ToggleButton v-if="view?.editing" v-model="isOn" :icon="Pencil">Edit points</ToggleButton>
      </template>
      <PlotPlaceholder :query requirement="a model that can be fitted" />
    </PlotView>
  </AppCard>
</template>
