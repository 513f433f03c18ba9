<script setup lang="ts">
import { computed } from 'vue';
import type { CaseValue } from '#shared/analysis/prediction/typed-case';
import type { ModelSource } from '#shared/engine/results/prediction';
import AppCard from '../../components/AppCard.vue';
import NoticeBox from '../../components/NoticeBox.vue';
import QueryResult from '../../components/QueryResult.vue';
import SelectField from '../../components/fields/SelectField.vue';
import { useIncrementalList } from '../../components/use-incremental-list';
import RunPredictions from '../../run/RunPredictions.vue';
import { useQuery } from '../../state/engine/use-query';
import FigureCard from '../statistics/FigureCard.vue';
import MeasureList from '../statistics/MeasureList.vue';
import CaseArithmetic from './CaseArithmetic.vue';
import CaseField from './CaseField.vue';
import { setCaseValue, updateCase, typedCase } from './prediction-inputs';

/** A select with hundreds of options is slow. A predictor past this index is listed only once it has a typed value. */
const MAX_AXIS_OPTIONS = 50;

const props = defineProps<{ source: ModelSource }>();

const getTypedValue = (column: string): CaseValue['value'] | undefined =>
  typedCase.value.values.find((entry) => entry.column === column)?.value;

const query = useQuery('predictCase', () => ({ source: props.source, ...typedCase.value }));
const prediction = query.data;
const inputs = useIncrementalList(() => prediction.value?.inputs ?? []);
const isCompact = computed(() => inputs.value.length <= 4);
const axisOptions = computed(() =>
  prediction.value?.inputs
    .map(({ variable: { column } }) => ({ value: column, label: column }))
    .filter(
      ({ value }, index) =>
        index < MAX_AXIS_OPTIONS || value === prediction.value!.along || getTypedValue(value) !== undefined,
    ),
);

/** Prefers the typed number, so that the field does not revert while its query is pending. */
function getFieldValue(column: string, resolved: CaseValue['value']): CaseValue['value'] {
  const typed = getTypedValue(column);
  return typeof typed === 'number' && typeof resolved === 'number' ? typed : resolved;
}
</script>

<template>
  <QueryResult :query>
    <div v-if="prediction" class="case" :class="{ compact: isCompact }">
      <AppCard title="The case" class="form">
        <div class="fields">
          <CaseField
            v-for="{ variable, value } in inputs"
            :key="variable.column"
            :variable
            :value="getFieldValue(variable.column, value)"
            @change="setCaseValue({ column: variable.column, value: $event })"
          />
          <p v-if="prediction.inputs.length === 0" class="muted">
            The model has no predictor, so every case gets the same prediction.
          </p>
        </div>
      </AppCard>
      <AppCard title="Prediction" class="outcome">
        <div role="status" class="stack">
          <MeasureList v-if="prediction.measures.length > 0" :measures="prediction.measures" />
          <RunPredictions
            v-if="'data' in source && !source.model.equation && prediction.arithmetic"
            :term-values="prediction.arithmetic.steps.map((step) => step.value)"
          />
          <NoticeBox v-for="notice in prediction.notices" :key="notice.code" :notice />
        </div>
      </AppCard>
      <CaseArithmetic v-if="prediction.arithmetic" :arithmetic="prediction.arithmetic" />
      <FigureCard v-if="prediction.figure" :figure="prediction.figure" class="figure">
        <SelectField
          v-if="axisOptions && axisOptions.length > 1"
          label="Vary"
          :options="axisOptions"
          :model-value="prediction.along"
          @update:model-value="updateCase({ along: $event })"
        />
      </FigureCard>
    </div>
  </QueryResult>
</template>

<style scoped>
.case {
  display: grid;
  flex: 1;
  grid-template-columns: minmax(0, 1fr);
  grid-auto-rows: max-content;
  gap: var(--space-2);
}

.fields {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(10rem, 1fr));
  align-content: start;
  gap: var(--space-2);
  margin: -3px;
  overflow-y: auto;
}

.outcome :deep(dl) {
  grid-template-columns: repeat(auto-fit, minmax(min(100%, 12rem), 1fr));
}

@container view (width >= 60rem) {
  .case {
    grid-template:
      'form outcome outcome' auto
      'form arithmetic figure' 1fr / 14rem minmax(0, 1fr) minmax(0, 1fr);
  }

  /* With few fields, the form is above the arithmetic and the plot takes most of the width. */
  .case.compact {
    grid-template:
      'form outcome' auto
      'arithmetic figure' 1fr / max(26rem, 32%) minmax(0, 1fr);
  }

  .form {
    grid-area: form;
  }

  .case:not(.compact) .form {
    contain: size;
  }

  .outcome {
    grid-area: outcome;
  }

  .arithmetic {
    grid-area: arithmetic;
  }

  .figure {
    grid-area: figure;
  }
}
</style>
