<script setup lang="ts">
import { computed, useId } from 'vue';
import { formatQuantity, formatNumber } from '#shared/base/format';
import AppButton from '../../../components/AppButton.vue';
import QueryResult from '../../../components/QueryResult.vue';
import SegmentedControl from '../../../components/fields/SegmentedControl.vue';
import TermHeading from '../../../run/TermHeading.vue';
import { runQuery } from '../../../state/engine/engine-client';
import { runUserAction } from '../../../state/notifications';
import { fitSummaryQuery } from '../../../state/engine/shared-queries';
import { useQuery } from '../../../state/engine/use-query';
import { modelRequest, setRun, workspace } from '../../../state/workspace/workspace';
import { calculation } from './panel-state';
import WideTable from './WideTable.vue';

const id = useId();
const fit = fitSummaryQuery.data;
const parameters = computed(() => fit.value?.parameters ?? []);
const model = computed(() => workspace.value.model);
const isOrdinal = computed(() => fit.value?.responseKind === 'ordinal');
const unitOptions = [
  { value: false, label: 'Raw θ' },
  { value: true, label: 'Scaled θ' },
];

/** An ordinal model's thresholds must ascend, so they count up from `value`. */
const formatConstantTheta = (value: number): string =>
  parameters.value.map(({ predictor }) => value + (isOrdinal.value ? predictor : 0)).join(', ');

function fillTheta(theta: string): void {
  calculation.theta = theta;
}

const request = computed(() => ({ ...modelRequest.value, scale: calculation.scale }));
const fillBestFit = (): Promise<unknown> =>
  runUserAction(async () => fillTheta((await runQuery('computeBestTheta', request.value)).join(', ')));

const query = useQuery(
  'computeCostAtTheta',
  () => fit.value && { ...request.value, theta: calculation.theta.trim() || formatConstantTheta(0) },
);
const result = query.data;
</script>

<template>
  <div class="tools row">
    <SegmentedControl v-model="calculation.scale" label="Units of θ" :options="unitOptions" small />
    <span class="presets row" role="group" aria-label="Fill θ">
      <AppButton small :disabled="!fit" @click="fillTheta(formatConstantTheta(0))">Zeros</AppButton>
      <AppButton small :disabled="!fit" @click="fillTheta(formatConstantTheta(1))">Ones</AppButton>
      <AppButton small :disabled="!fit" @click="fillBestFit">Best fit</AppButton>
    </span>
  </div>
  <div class="field">
    <label :for="id">θ</label>
    <textarea
      :id
      v-model="calculation.theta"
      :rows="parameters.length > 4 ? 2 : 1"
      spellcheck="false"
      :placeholder="`${formatQuantity(parameters.length, 'value')}, ${isOrdinal ? 'slopes of 0 and thresholds 0, 1, …' : 'all zero'} until you type them`"
    />
  </div>
  <QueryResult :query>
    <template v-if="result">
      <div class="tools row">
        <output :for="id" aria-label="Cost">J = {{ formatNumber(result.cost, 9) }}</output>
        <span v-if="result.bestCost !== null" class="muted"
          >at the optimum, {{ formatNumber(result.bestCost, 6) }}</span
        >
      </div>
      <p v-if="model.ridge || model.lasso" class="muted small">
        <template v-if="model.ridge">
          J and the gradient include the penalty, λ = {{ formatNumber(model.ridge) }}, on this
          {{ calculation.scale ? 'scaled' : 'raw' }} θ.
        </template>
        <template v-if="model.lasso">
          J includes the lasso, λ = {{ formatNumber(model.lasso) }}, on this
          {{ calculation.scale ? 'scaled' : 'raw' }} θ. The gradient leaves it out, since |θⱼ| has none at 0.
          At the optimum no part of the gradient exceeds λ/m in size.
        </template>
        <template v-if="calculation.scale !== model.ridgeOnScaled">
          The model penalises the {{ model.ridgeOnScaled ? 'scaled' : 'raw' }} θ, so it has another optimum.
        </template>
      </p>
      <AppButton class="start" small @click="setRun({ start: result.rawTheta })"
        >Start the run here</AppButton
      >
      <WideTable label="The gradient">
        <thead>
          <tr>
            <th scope="col">Term</th>
            <th scope="col">θ</th>
            <th scope="col">∂J/∂θ</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="(value, j) in result.theta" :key="j">
            <TermHeading :parameter="parameters[j]" />
            <td>{{ formatNumber(value, 9) }}</td>
            <td>{{ formatNumber(result.gradient[j], 9) }}</td>
          </tr>
        </tbody>
      </WideTable>
    </template>
  </QueryResult>
</template>

<style scoped>
.tools {
  flex-wrap: wrap;
  row-gap: var(--space-1);
}

.presets {
  gap: var(--space-1);
  margin-left: auto;
}

.start {
  align-self: start;
}

textarea {
  padding-block: var(--space-1);
}

output {
  font-size: var(--text-large);
  font-weight: 600;
}
</style>
