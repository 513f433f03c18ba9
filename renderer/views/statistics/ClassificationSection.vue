<script setup lang="ts">
import { computed, useId } from 'vue';
import { describeHosmerLemeshowTest } from '#shared/analysis/diagnostics/hosmer-lemeshow';
import { formatCount, formatNumber } from '#shared/base/format';
import { createConfusionTable } from '#shared/documents/tables/statistics';
import AppCard from '../../components/AppCard.vue';
import QueryResult from '../../components/QueryResult.vue';
import TableExport from '../../export/TableExport.vue';
import { useQuery } from '../../state/engine/use-query';
import { setStatistics, workspace } from '../../state/workspace/workspace';
import ClassifiedRows from './ClassifiedRows.vue';
import FigureCard from './FigureCard.vue';
import MeasureList from './MeasureList.vue';
import { classificationRequest } from './validation-state';

const sliderId = useId();
const threshold = computed({
  get: () => workspace.value.statistics.threshold ?? 0.5,
  set: (value) => setStatistics({ threshold: value }, { gesture: 'threshold' }),
});
const query = useQuery('getClassification', () => ({
  ...classificationRequest.value,
  threshold: threshold.value,
}));
const result = query.data;
const matrix = computed(
  () => result.value && createConfusionTable(result.value.confusion, result.value.classes),
);
const measures = computed(() => {
  const { measures = [], hosmerLemeshow } = result.value ?? {};
  return hosmerLemeshow ? [...measures, describeHosmerLemeshowTest(hosmerLemeshow)] : measures;
});

/** Weights can make a count fractional. */
const formatWeightedCount = (count: number): string =>
  Math.abs(count - Math.round(count)) < 1e-6 ? formatCount(count) : formatNumber(count);
</script>

<template>
  <div v-if="query.error.value" class="row"><ClassifiedRows /></div>
  <QueryResult :query class="classification">
    <template v-if="result && matrix">
      <AppCard title="Confusion matrix" class="confusion">
        <template #actions
          ><ClassifiedRows /><TableExport name="confusion matrix" :table="matrix"
        /></template>
        <div class="columns">
          <div class="stack">
            <div class="row">
              <label :for="sliderId" class="muted">Threshold</label>
              <input :id="sliderId" v-model.number="threshold" type="range" min="0" max="1" step="0.01" />
              <output :for="sliderId">{{ threshold.toFixed(2) }}</output>
            </div>
            <table>
              <thead>
                <tr>
                  <td />
                  <th v-for="heading in matrix.header.slice(1)" :key="heading" scope="col">{{ heading }}</th>
                </tr>
              </thead>
              <tbody>
                <tr v-for="([name, ...counts], i) in matrix.rows" :key="i">
                  <th scope="row">{{ name }}</th>
                  <td v-for="(count, j) in counts" :key="j" :class="i === j ? 'correct' : 'incorrect'">
                    <b>{{ formatWeightedCount(Number(count)) }}</b>
                    <span class="small"
                      >{{ i === j ? 'true' : 'false' }} {{ j ? 'negatives' : 'positives' }}</span
                    >
                  </td>
                </tr>
              </tbody>
            </table>
          </div>
          <MeasureList :measures="measures" />
        </div>
      </AppCard>
      <div class="plots">
        <FigureCard :figure="result.roc" />
        <FigureCard :figure="result.calibration" />
      </div>
    </template>
  </QueryResult>
</template>

<style scoped>
.classification.result {
  flex: 1 0 auto;
}

.columns,
.plots {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, 22rem), 1fr));
}

.columns {
  align-items: center;
  gap: var(--space-2) var(--space-5);
}

.plots {
  flex: 1;
  gap: var(--space-2);
}

input {
  flex: 1;
}

output {
  font-weight: 600;
}

table {
  width: 100%;
  table-layout: fixed;
  border-spacing: var(--space-1);
  overflow-wrap: anywhere;
}

th {
  color: var(--text-muted);
  font-size: var(--text-small);
}

th[scope='row'] {
  padding-right: var(--space-2);
  text-align: right;
}

tbody td {
  padding: var(--space-1);
  border-radius: var(--radius);
  text-align: center;

  b {
    display: block;
    font-size: var(--text-title);
    font-weight: 600;
    line-height: 1.2;
  }
}

.correct {
  background: var(--good-soft);
}

.incorrect {
  background: var(--warning-soft);
}
</style>
