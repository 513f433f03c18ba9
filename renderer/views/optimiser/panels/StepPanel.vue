<script setup lang="ts">
import { computed, defineAsyncComponent } from 'vue';
import { formatQuantity, formatCount, formatNumber, formatSubscript } from '#shared/base/format';
import { getLoss, getFamily } from '#shared/families/registry';
import AppButton from '../../../components/AppButton.vue';
import QueryResult from '../../../components/QueryResult.vue';
import TermHeading from '../../../run/TermHeading.vue';
import { useQuery } from '../../../state/engine/use-query';
import { runRequest, setPlots, workspace } from '../../../state/workspace/workspace';
import { describeClassRows, formatClassGradient } from './class-step-formulas';
import {
  getErrorSymbol,
  formatGradientFormula,
  getUpdateRule,
  formatSubstitutedUpdate,
} from './step-formulas';
import WideTable from './WideTable.vue';

const MarkdownText = defineAsyncComponent(() => import('../../../components/MarkdownText.vue'));

/** The rows and the formulas show this many terms; the table of θ has them all. */
const MAX_DETAILED_TERMS = 3;

const query = useQuery('getWorkedStep', () => ({ ...runRequest.value, step: workspace.value.plots.step }));
const step = query.data;
const model = computed(() => query.dataRequest.value!.model);
const coding = computed(() => getFamily(model.value).classLoss?.coding);
const getSubscript = (j: number): number =>
  model.value.intercept && coding.value !== 'cumulative' ? j : j + 1;
const detailedTerms = computed(() =>
  step
    .value!.parameters.slice(0, MAX_DETAILED_TERMS)
    .flatMap(({ predictor, isPenalised }, j) =>
      predictor === 0 && (isPenalised || coding.value !== 'cumulative') ? j : [],
    ),
);
const summedTerms = computed(() => detailedTerms.value.slice(0, 2));
const features = computed(() => detailedTerms.value.filter((j) => getSubscript(j) > 0));
const isWeighted = computed(() => step.value!.isWeighted);
const errorSymbol = computed(() => (coding.value === 'cumulative' ? 'e' : getErrorSymbol(model.value)));

const formatDisplayMath = (...formulas: string[]): string => formulas.map((tex) => `$$${tex}$$`).join(' ');
const updateFormula = computed(() => {
  const worked = step.value!;
  const indices = worked.coordinate
    ? [worked.coordinate.index]
    : worked.rate === null
      ? []
      : detailedTerms.value;
  const substitutions = indices.map((j) => formatSubstitutedUpdate(worked, j, getSubscript(j)));
  return formatDisplayMath(getUpdateRule(worked).formula, ...substitutions);
});
</script>

<template>
  <QueryResult :query>
    <template v-if="step">
      <p class="heading row">
        <strong>Step {{ formatCount(step.iteration) }}</strong>
        <span class="muted">
          J goes from {{ formatNumber(step.before.cost, 6) }} to {{ formatNumber(step.after.cost, 6) }}.
          <template v-if="step.settings.scale">x and θ are scaled.</template>
        </span>
        <AppButton v-if="step.iteration > 1" class="first" small @click="setPlots({ step: 1 })">
          Show step 1
        </AppButton>
      </p>

      <h3 class="eyebrow">1 · Predict, and sum the errors</h3>
      <MarkdownText
        :text="
          formatDisplayMath(coding ? formatClassGradient(step, coding) : formatGradientFormula(step, model))
        "
      />
      <p v-if="coding" class="muted">{{ describeClassRows(step, coding) }}</p>
      <p v-if="model.equation" class="muted">
        f is the equation. Column j of X is its derivative by θⱼ, so X changes with every step.
      </p>
      <p v-else-if="getFamily(model).computeRobustnessWeight" class="muted">
        The error e is h − y, clipped at 1.345 times the scale of the best fit. So an outlier pulls no harder
        than a row at that distance.
      </p>
      <p v-else-if="getLoss(model).computeCurvature" class="muted">
        With this link the error is e = (h − y)·h′/V, where h′ is the derivative of h by θᵀx and V is the
        family’s variance function at h.
      </p>
      <WideTable class="small" label="The first rows of this step">
        <thead>
          <tr>
            <th scope="col">Row</th>
            <th v-for="j in features" :key="j" scope="col" :title="step.parameters[j].label">
              x{{ formatSubscript(getSubscript(j)) }}
            </th>
            <th scope="col">h</th>
            <th scope="col">y</th>
            <th scope="col">{{ errorSymbol }}</th>
            <th v-if="isWeighted" scope="col">w</th>
            <th v-for="j in summedTerms" :key="j" scope="col">
              {{ isWeighted ? 'w' : '' }}({{ errorSymbol }})x{{ formatSubscript(getSubscript(j)) }}
            </th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="row in step.rows" :key="row.row">
            <th scope="row">{{ formatCount(row.row) }}</th>
            <td v-for="j in features" :key="j">{{ formatNumber(row.terms[j]) }}</td>
            <td>{{ formatNumber(row.prediction) }}</td>
            <td>{{ formatNumber(row.response) }}</td>
            <td>{{ formatNumber(row.error) }}</td>
            <td v-if="isWeighted">{{ formatNumber(row.weight) }}</td>
            <td v-for="j in summedTerms" :key="j">{{ formatNumber(row.contributions[j]) }}</td>
          </tr>
          <tr class="sums">
            <th scope="row" :colspan="features.length + (isWeighted ? 5 : 4)">
              Sum over {{ step.isBatch ? 'the batch of' : 'all' }} {{ formatQuantity(step.rowCount, 'row') }}
            </th>
            <td v-for="j in summedTerms" :key="j">{{ formatNumber(step.sums[j], 6) }}</td>
          </tr>
        </tbody>
      </WideTable>

      <h3 class="eyebrow">2 · Update {{ step.coordinate ? 'one parameter' : 'every parameter at once' }}</h3>
      <MarkdownText :text="updateFormula" />
      <p v-if="getUpdateRule(step).remark" class="muted">
        {{ getUpdateRule(step).remark }}
      </p>
      <WideTable class="small" label="θ before and after this step">
        <thead>
          <tr>
            <th scope="col">Term</th>
            <th scope="col">Old θ</th>
            <th scope="col">Sum</th>
            <th v-if="step.penalty" scope="col">Penalty</th>
            <th scope="col">Gradient g</th>
            <th scope="col" class="new">New θ</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="(parameter, j) in step.parameters" :key="j">
            <TermHeading :parameter />
            <td>{{ formatNumber(step.before.theta[j], 6) }}</td>
            <td>{{ formatNumber(step.sums[j], step.penalty ? 4 : 6) }}</td>
            <td v-if="step.penalty">{{ formatNumber(step.penalty[j], 4) }}</td>
            <td>{{ formatNumber(step.gradient[j], 6) }}</td>
            <td class="new">
              <strong>{{ formatNumber(step.after.theta[j], 6) }}</strong>
            </td>
          </tr>
        </tbody>
      </WideTable>
    </template>
    <p v-else-if="!query.pending.value" class="muted">This run took no steps.</p>
  </QueryResult>
</template>

<style scoped>
.first {
  margin-left: auto;
}

/* The result column stays visible when the table is wider than the panel. */
.new {
  position: sticky;
  right: 0;
  background: var(--surface);
  box-shadow: -1px 0 var(--border);
}

.heading {
  flex-wrap: wrap;
  row-gap: 0;
}

strong,
.sums > * {
  font-weight: 600;
}

.result :deep(.markdown) {
  gap: 0;
}

/* A matrix's shape, set apart from the formula that it annotates. */
.result :deep(munder > :last-child) {
  padding: 0.45em 0.2em 0;
  color: var(--accent);
  font-family: var(--font);
}

h3 {
  margin-top: var(--space-1);
}
</style>
