<script setup lang="ts">
/** Calibration: from measured responses, or probabilities, back to one predictor. */
import { computed } from 'vue';
import { formatConfidenceLevel, formatInterval } from '#shared/analysis/inference/format-statistics';
import { capitaliseText, formatNumber } from '#shared/base/format';
import type { ModelOutline } from '#shared/engine/queries/prediction';
import type { ModelSource } from '#shared/engine/results/prediction';
import { parseTypedNumber } from '#shared/table/cells/parse-typed-number';
import AppCard from '../../components/AppCard.vue';
import SelectField from '../../components/fields/SelectField.vue';
import ValidatedField from '../../components/fields/ValidatedField.vue';
import NoticeBox from '../../components/NoticeBox.vue';
import NumberTable from '../../components/NumberTable.vue';
import QueryResult from '../../components/QueryResult.vue';
import TableExport from '../../export/TableExport.vue';
import { useQuery } from '../../state/engine/use-query';
import FigureCard from '../statistics/FigureCard.vue';
import CaseField from './CaseField.vue';
import { setCaseValue, typedCase, updateCase } from './prediction-inputs';

const MAX_RESPONSES = 200;

const props = defineProps<{ source: ModelSource; model: ModelOutline }>();

const column = computed(
  () =>
    props.model.solvableColumns.find((name) => name === typedCase.value.solveFor) ??
    props.model.solvableColumns[0],
);
const responses = computed(() => typedCase.value.responses ?? []);
const query = useQuery('solveCase', () => ({
  source: props.source,
  values: typedCase.value.values,
  column: column.value,
  responses: responses.value,
}));
const result = query.data;

function commitResponses(draft: string): string | undefined {
  const numbers = draft
    .split(/[,;]?\s+|;/)
    .filter(Boolean)
    .map((text) => parseTypedNumber(text) ?? NaN);
  if (!numbers.every(Number.isFinite)) return 'Type numbers, with spaces between them';
  if (numbers.length > MAX_RESPONSES) return `The limit is ${MAX_RESPONSES} values`;
  updateCase({ responses: numbers });
}

const kinds = computed(() =>
  (['predictionInterval', 'confidenceInterval'] as const).filter((kind) =>
    result.value?.solutions.some(({ prediction }) => prediction?.[kind]),
  ),
);
const headings = computed(() => {
  const level = formatConfidenceLevel(props.source.confidenceLevel);
  return {
    predictionInterval: `${level}, for one measurement`,
    confidenceInterval: `${level}, for an exact value`,
  };
});
const table = computed(() => ({
  header: [props.model.responseLabel, column.value, ...kinds.value.map((kind) => headings.value[kind])],
  rows: (result.value?.solutions ?? []).map(({ response, prediction }) => [
    formatNumber(response, 12),
    prediction?.value ?? null,
    ...kinds.value.map((kind) => formatInterval(prediction?.[kind] ?? null)),
  ]),
}));
const notes = computed(() => new Set(result.value?.solutions.flatMap(({ note }) => note || [])));
</script>

<template>
  <div class="inverse">
    <AppCard :title="`Find ${column}`">
      <template #actions>
        <TableExport v-if="responses.length > 0" name="solutions" :table />
      </template>
      <div class="fields stack">
        <SelectField
          v-if="model.solvableColumns.length > 1"
          label="Solve for"
          :options="model.solvableColumns.map((name) => ({ value: name, label: name }))"
          :model-value="column"
          @update:model-value="updateCase({ solveFor: $event })"
        />
        <ValidatedField
          :label="`From ${model.responseLabel}`"
          :text="responses.join(', ')"
          :commit="commitResponses"
          placeholder="one value, or several"
        />
        <CaseField
          v-for="{ variable, value } in result?.inputs"
          :key="variable.column"
          :variable
          :value
          @change="setCaseValue({ column: variable.column, value: $event })"
        />
      </div>
      <QueryResult :query role="status">
        <NumberTable v-if="table.rows.length > 0" label="Solutions" :table :digits="6" />
        <p v-else class="muted small">
          Type a value and press Enter, to read the fit backwards as a calibration curve.
        </p>
        <NoticeBox
          v-for="note in notes"
          :key="note"
          :notice="{
            code: 'inverse-note',
            severity: 'warning',
            message: `${note.startsWith(column) ? note : capitaliseText(note)}.`,
          }"
        />
      </QueryResult>
    </AppCard>
    <FigureCard v-if="result" :figure="result.figure" />
  </div>
</template>

<style scoped>
.inverse {
  display: flex;
  flex: 1;
  flex-wrap: wrap;
  gap: var(--space-2);

  > * {
    flex: 1 1 28rem;
  }
}

.fields {
  max-width: 28rem;
  margin-bottom: var(--space-2);
}
</style>
