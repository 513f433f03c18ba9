<script setup lang="ts">
import { Shuffle } from '@lucide/vue';
import { computed, shallowRef } from 'vue';
import type { ValidationSettings } from '#shared/analysis/statistics-settings';
import { MAX_CURVE_FOLDS, REDUCED_CURVE_FOLDS } from '#shared/analysis/validation/splits';
import { formatPercentage } from '#shared/analysis/inference/format-statistics';
import { formatNumber } from '#shared/base/format';
import { createValidationTable } from '#shared/documents/tables/statistics';
import { hasDegree } from '#shared/formula/term-list';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import NumberField from '../../components/fields/NumberField.vue';
import QueryResult from '../../components/QueryResult.vue';
import SegmentedControl from '../../components/fields/SegmentedControl.vue';
import TableExport from '../../export/TableExport.vue';
import { fitSummaryQuery } from '../../state/engine/shared-queries';
import { useQuery } from '../../state/engine/use-query';
import { setStatistics, workspace } from '../../state/workspace/workspace';
import LassoCurve from './LassoCurve.vue';
import TestSetDialog from './TestSetDialog.vue';
import { hasTestSet, validationRequest as request } from './validation-state';
import ValidationCurve from './ValidationCurve.vue';
import { validationMethods } from './sections';

const settings = computed(() => request.value.validation);
const updateSettings = (changes: ValidationSettings): void =>
  setStatistics({ validation: { ...workspace.value.statistics.validation, ...changes } });

const query = useQuery('getValidation', () => request.value);
const result = query.data;

const isRandom = computed(() => ['k-fold', 'hold-out'].includes(settings.value.method));
const curveVariables = computed(() => {
  const { model } = request.value;
  if (model.equation) return ['rows'] as const;
  const hasNumbers = fitSummaryQuery.data.value?.variables.some(({ kind }) => kind !== 'category') ?? true;
  return hasNumbers && hasDegree(model)
    ? (['rows', 'degree', 'ridge'] as const)
    : (['rows', 'ridge'] as const);
});
const isChoosingTestSet = shallowRef(false);

function selectMethod(method: ValidationSettings['method']): void {
  if (method === 'test-set' && !hasTestSet.value) isChoosingTestSet.value = true;
  else updateSettings({ method });
}
</script>

<template>
  <AppCard title="Validation" class="scores">
    <template #actions>
      <SegmentedControl
        label="Method"
        :options="validationMethods"
        :model-value="isChoosingTestSet ? 'test-set' : settings.method"
        @update:model-value="selectMethod($event)"
      />
      <NumberField
        v-if="settings.method === 'k-fold'"
        label="Folds"
        integer
        :minimum="2"
        :maximum="1e9"
        :model-value="settings.folds"
        @update:model-value="updateSettings({ folds: $event })"
      />
      <NumberField
        v-else-if="isRandom"
        label="Share held out"
        :minimum="0.05"
        :maximum="0.9"
        :model-value="settings.heldOutShare"
        @update:model-value="updateSettings({ heldOutShare: $event })"
      />
      <NumberField
        v-if="isRandom"
        label="Seed"
        integer
        :minimum="0"
        :maximum="1e9"
        :model-value="settings.seed"
        @update:model-value="updateSettings({ seed: $event })"
      />
      <AppButton v-if="isRandom" :icon="Shuffle" @click="updateSettings({ seed: settings.seed + 1 })"
        >Reshuffle</AppButton
      >
      <AppButton v-if="settings.method === 'test-set'" @click="isChoosingTestSet = true"
        >Choose the test set…</AppButton
      >
      <TableExport v-if="result" name="validation" :table="() => createValidationTable(result!.scores)" />
    </template>
    <QueryResult :query>
      <div v-if="result" class="columns">
        <table class="figures">
          <thead>
            <tr>
              <th scope="col">Measure</th>
              <th scope="col">Training rows</th>
              <th scope="col">Held-out rows</th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="{ label, training, heldOut, isFraction: isShare } in result.scores" :key="label">
              <th scope="row">{{ label }}</th>
              <td v-for="(score, index) in [training, heldOut]" :key="index">
                {{ isShare ? formatPercentage(score) : formatNumber(score) }}
              </td>
            </tr>
          </tbody>
        </table>
        <div class="summary stack">
          <p role="status">{{ result.verdict }}</p>
          <p class="muted small">{{ result.method }}</p>
          <p v-if="result.reducesCurveFolds" class="muted small">
            Past {{ MAX_CURVE_FOLDS }} folds, the curves below use {{ REDUCED_CURVE_FOLDS }}.
          </p>
        </div>
      </div>
    </QueryResult>
  </AppCard>
  <TestSetDialog v-if="isChoosingTestSet" @close="isChoosingTestSet = false" />
  <div class="curves">
    <LassoCurve v-if="request.model.lasso" :request />
    <ValidationCurve v-for="over in curveVariables" :key="over" :request :over />
  </div>
</template>

<style scoped>
.scores.card {
  flex: none;
  gap: var(--space-2);
}

.scores :deep(.field input) {
  width: 4rem;
}

.columns {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, 22rem), 1fr));
  align-items: center;
  gap: var(--space-2) var(--space-6);
}

.summary {
  font-variant-numeric: normal;
}

.curves {
  display: grid;
  flex: 1 0 auto;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, 19rem), 1fr));
  gap: var(--space-2);
}
</style>
