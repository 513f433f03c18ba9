<script setup lang="ts">
import { computed } from 'vue';
import { resolveParameterPair, listParameterNames } from '#shared/plots/landscape/parameters';
import { usePlotSetting } from '../../charts/cards/run-views';
import CheckField from '../../components/fields/CheckField.vue';
import SelectField from '../../components/fields/SelectField.vue';
import { fitSummaryQuery } from '../../state/engine/shared-queries';
import { setPlots } from '../../state/workspace/workspace';

const planes = [
  { value: 'held', label: 'Others at optimum' },
  { value: 'reoptimised', label: 'Others re-optimised' },
  { value: 'path', label: 'Plane of the path' },
] as const;

const { data: fit } = fitSummaryQuery;
const [selectedPair, plane] = [usePlotSetting('pair'), usePlotSetting('plane')];
const [equalAspect, compareScaling] = [usePlotSetting('equalAspect'), usePlotSetting('compareScaling')];
const iterationAxis = usePlotSetting('iterationAxis');

const parameters = computed(() => fit.value?.parameters ?? []);
const parameterOptions = computed(() =>
  listParameterNames(parameters.value).map((label, value) => ({ value, label })),
);
const pair = computed(() => resolveParameterPair(parameters.value, selectedPair.value));

/** Selecting the parameter that is on the other axis swaps the two. */
function selectParameter(axisIndex: number, index: number): void {
  const other = pair.value[1 - axisIndex] === index ? pair.value[axisIndex] : pair.value[1 - axisIndex];
  setPlots({ pair: axisIndex === 0 ? [index, other] : [other, index], range: undefined });
}
</script>

<template>
  <section class="options row" aria-label="How the plots are drawn">
    <template v-if="parameters.length > 2">
      <SelectField
        label="Slice"
        :options="planes"
        :model-value="plane ?? 'held'"
        @update:model-value="setPlots({ plane: $event, range: undefined })"
      />
      <SelectField
        v-for="(label, axisIndex) in plane === 'path' ? [] : ['Across', 'Up']"
        :key="label"
        class="parameter"
        :label
        :options="parameterOptions"
        :model-value="pair[axisIndex]"
        @update:model-value="selectParameter(axisIndex, $event)"
      />
    </template>
    <CheckField
      label="Equal aspect"
      :model-value="equalAspect"
      @update:model-value="setPlots({ equalAspect: $event })"
    />
    <CheckField
      label="Raw beside scaled"
      :model-value="compareScaling"
      @update:model-value="setPlots({ compareScaling: $event })"
    />
    <CheckField
      label="Log iterations"
      :model-value="iterationAxis === 'log'"
      @update:model-value="setPlots({ iterationAxis: $event ? 'log' : undefined })"
    />
  </section>
</template>

<style scoped>
.options {
  flex-wrap: wrap;
  gap: var(--space-1) var(--space-3);
  min-height: var(--control-height);
  padding: 0 var(--space-1);
}

.parameter {
  max-width: 11rem;
}
</style>
