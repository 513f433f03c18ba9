<script setup lang="ts">
import { useElementSize } from '@vueuse/core';
import { computed, useTemplateRef, watchEffect } from 'vue';
import { toCostAxisValue } from '#shared/plots/convergence';
import { getRunLetter, getRunColorRole } from '#shared/plots/palette';
import type { Layer } from '#shared/plots/plot';
import AppCard from '../../components/AppCard.vue';
import SegmentedControl from '../../components/fields/SegmentedControl.vue';
import { setPlots } from '../../state/workspace/workspace';
import { plotAppearance } from '../plot-appearance';
import PlotView from '../PlotView.vue';
import { arrowKeys, type PlotControls } from '../plot-interaction';
import PlotPlaceholder from './PlotPlaceholder.vue';
import {
  usePlotSetting,
  showsGradient,
  showStep,
  useConvergence,
  useStale,
  useRunsAtStep,
} from './run-views';

const MIN_WIDTH_FOR_BOTH = 740;
const subjects = [
  { value: 'cost', label: 'Cost' },
  { value: 'gradient', label: 'Gradient' },
] as const;
const costAxes = [
  { value: 'linear', label: 'J' },
  { value: 'log', label: 'log J' },
  { value: 'excess', label: 'J − J*' },
] as const;
const gradientAxes = [
  { value: 'linear', label: 'Signed' },
  { value: 'log', label: 'log size' },
] as const;

const query = useConvergence();
const view = query.data;
const isStale = useStale(query);
const atStep = useRunsAtStep();
const [step, subject, gradientAxis] = [
  usePlotSetting('step'),
  usePlotSetting('convergence'),
  usePlotSetting('gradientAxis'),
];

const { width } = useElementSize(useTemplateRef<HTMLElement>('plots'));
const showsBoth = computed(() => width.value > MIN_WIDTH_FOR_BOTH * plotAppearance.value.scale);
/** Keyed by index, so that switching the subject preserves the control and its focus. */
const visibleSubjects = computed<readonly ('cost' | 'gradient')[]>(() =>
  showsBoth.value ? (['cost', 'gradient'] as const) : [subject.value ?? 'cost'],
);

watchEffect(() => (showsGradient.value = visibleSubjects.value.includes('gradient')));

const cursor = computed<Layer[]>(() => {
  const selectedStep = atStep.dataRequest.value?.step;
  return selectedStep === undefined ? [] : [{ kind: 'rule', colorRole: 'guide', x: selectedStep }];
});
const costMarks = computed<Layer[]>(() => {
  if (!view.value || cursor.value.length === 0) return [];
  const { costAxis, lowestCosts } = view.value;
  const marks = atStep.data.value!.runStates.map(({ slot, step: x, cost }): Layer => ({
    kind: 'marker',
    colorRole: getRunColorRole(slot),
    label: `Run ${getRunLetter(slot)}, step shown`,
    hiddenInLegend: true,
    x,
    y: toCostAxisValue(cost, costAxis, lowestCosts[slot]),
  }));
  return [...cursor.value, ...marks.reverse()];
});

const controls: PlotControls = {
  instructions: 'Left and right arrows go from step to step.',
  cursor: 'col-resize',
  onPress({ x }) {
    showStep(x, view.value!.lastStep);
    return { onMove: (to) => showStep(to.x, view.value?.lastStep ?? 0) };
  },
  onKey({ key }) {
    const [direction, { lastStep }] = [arrowKeys[key]?.[0], view.value!];
    if (direction) showStep(Math.min(step.value ?? lastStep, lastStep) + direction, lastStep);
    return !!direction;
  },
};
</script>

<template>
  <AppCard data-plot="convergence">
    <div ref="plots" class="plots">
      <PlotView
        v-for="(name, index) in visibleSubjects"
        :key="index"
        :plot="view?.[name] ?? null"
        :title="name === 'cost' ? 'Cost by iteration' : 'Gradient by iteration'"
        :overlay-layers="name === 'cost' ? costMarks : cursor"
        :is-stale="isStale"
        :controls
      >
        <template v-if="!showsBoth" #heading>
          <SegmentedControl
            small
            label="Plotted by iteration"
            :options="subjects"
            :model-value="name"
            @update:model-value="setPlots({ convergence: $event })"
          />
        </template>
        <template #actions>
          <SegmentedControl
            v-if="name === 'cost' && view"
            small
            label="Cost axis"
            :options="costAxes"
            :model-value="view.costAxis"
            @update:model-value="setPlots({ costAxis: $event })"
          />
          <SegmentedControl
            v-if="name === 'gradient'"
            small
            label="Gradient axis"
            :options="gradientAxes"
            :model-value="gradientAxis ?? 'linear'"
            @update:model-value="setPlots({ gradientAxis: $event })"
          />
        </template>
        <PlotPlaceholder :query requirement="a run" />
      </PlotView>
    </div>
  </AppCard>
</template>

<style scoped>
.plots {
  display: grid;
  flex: 1;
  grid-auto-columns: minmax(0, 1fr);
  grid-auto-flow: column;
  grid-template-rows: minmax(0, 1fr);
  gap: var(--space-4);
  min-height: 0;
}
</style>
