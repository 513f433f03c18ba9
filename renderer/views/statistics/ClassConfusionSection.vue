<script setup lang="ts">
import { formatPercentage } from '#shared/analysis/inference/format-statistics';
import { formatNumber } from '#shared/base/format';
import { createClassConfusionTable } from '#shared/documents/tables/classes';
import AppCard from '../../components/AppCard.vue';
import QueryResult from '../../components/QueryResult.vue';
import ScrollRegion from '../../components/ScrollRegion.vue';
import TableExport from '../../export/TableExport.vue';
import { useQuery } from '../../state/engine/use-query';
import ClassifiedRows from './ClassifiedRows.vue';
import FigureCard from './FigureCard.vue';
import MeasureList from './MeasureList.vue';
import { classificationRequest } from './validation-state';

const query = useQuery('getClassAssessment', () => classificationRequest.value);
const result = query.data;

const formatRate = (rate: number | null): string =>
  rate === null ? formatNumber(null) : formatPercentage(rate);
</script>

<template>
  <div v-if="query.error.value" class="row"><ClassifiedRows /></div>
  <QueryResult :query class="classes">
    <template v-if="result">
      <AppCard title="Confusion matrix">
        <template #actions>
          <ClassifiedRows />
          <TableExport name="confusion matrix" :table="createClassConfusionTable(result.confusion)" />
        </template>
        <div class="columns">
          <ScrollRegion label="Confusion matrix" class="matrix">
            <table>
              <thead>
                <tr>
                  <th scope="col">Actual \ Predicted</th>
                  <th v-for="{ name } in result.confusion.classes" :key="name" scope="col">{{ name }}</th>
                  <th scope="col" title="Of the rows in the class, the share that is found">Sensitivity</th>
                </tr>
              </thead>
              <tbody>
                <tr v-for="({ name, sensitivity }, i) in result.confusion.classes" :key="name">
                  <th scope="row">{{ name }}</th>
                  <td
                    v-for="(count, j) in result.confusion.counts[i]"
                    :key="j"
                    :class="i === j ? 'correct' : count > 0 ? 'incorrect' : 'muted'"
                  >
                    {{ formatNumber(count) }}
                  </td>
                  <td>{{ formatRate(sensitivity) }}</td>
                </tr>
                <tr>
                  <th scope="row" title="Of the rows predicted to be in the class, the share that is">
                    Precision
                  </th>
                  <td v-for="{ name, precision } in result.confusion.classes" :key="name">
                    {{ formatRate(precision) }}
                  </td>
                  <td />
                </tr>
              </tbody>
            </table>
          </ScrollRegion>
          <MeasureList :measures="result.measures" class="measures" />
        </div>
      </AppCard>
      <div class="plots">
        <FigureCard v-for="figure in result.figures" :key="figure.plot.title" :figure />
      </div>
    </template>
  </QueryResult>
</template>

<style scoped>
.classes.result {
  flex: 1 0 auto;
}

.columns {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: var(--space-2) var(--space-5);
}

.matrix {
  flex: 2 1 auto;
  max-width: 100%;
}

.measures {
  flex: 1 1 18rem;
}

.plots {
  display: grid;
  flex: 1;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, 22rem), 1fr));
  gap: var(--space-2);
}

table {
  width: 100%;
  border-spacing: 2px;
  text-align: center;
  white-space: nowrap;
}

th {
  padding: 0 var(--space-2);
  color: var(--text-muted);
  font-size: var(--text-small);
}

th:first-child {
  text-align: right;
}

td {
  padding: var(--space-1) var(--space-2);
  border-radius: var(--radius);
}

.correct {
  background: var(--good-soft);
  font-weight: 600;
}

.incorrect {
  background: var(--warning-soft);
}
</style>
