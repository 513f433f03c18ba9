<script setup lang="ts">
import { computed } from 'vue';
import { getLinearPredictorName } from '#shared/analysis/inference/describe-response';
import { getInferenceSettings } from '#shared/analysis/statistics-settings';
import { exportCoefficients } from '#shared/documents/tables/coefficients';
import { createMeasureTable } from '#shared/documents/tables/statistics';
import { hasQuadraticPenalty } from '#shared/penalties/registry';
import { createCoefficientFigure } from '#shared/plots/statistics/coefficient-plot';
import AppCard from '../../components/AppCard.vue';
import CheckField from '../../components/fields/CheckField.vue';
import NoticeBox from '../../components/NoticeBox.vue';
import QueryResult from '../../components/QueryResult.vue';
import TableExport from '../../export/TableExport.vue';
import { useQuery } from '../../state/engine/use-query';
import { modelRequest, setStatistics, workspace } from '../../state/workspace/workspace';
import SelectionCaveat from '../comparison/SelectionCaveat.vue';
import CoefficientPaths from './CoefficientPaths.vue';
import CoefficientTable from './CoefficientTable.vue';
import FigureCard from './FigureCard.vue';
import IntervalOptions from './IntervalOptions.vue';
import MeasureList from './MeasureList.vue';

const query = useQuery('getInference', () => ({
  ...modelRequest.value,
  ...getInferenceSettings(workspace.value.statistics),
}));
const inference = query.data;
const figure = computed(
  () =>
    inference.value &&
    createCoefficientFigure(inference.value, getLinearPredictorName(query.dataRequest.value!.model)),
);
</script>

<template>
  <QueryResult :query>
    <div v-if="inference" class="coefficients" :class="{ short: inference.terms.length <= 5 && figure }">
      <AppCard title="Coefficients" class="terms" :class="{ 'with-ratios': inference.ratioName !== null }">
        <template #actions>
          <CheckField
            v-if="inference.allowsRobust"
            label="Robust errors (HC3)"
            :model-value="workspace.statistics.robust ?? false"
            @update:model-value="setStatistics({ robust: $event })"
          />
          <IntervalOptions />
          <TableExport name="coefficients" :table="() => exportCoefficients(inference!)" />
        </template>
        <NoticeBox
          v-if="inference.caveat"
          :notice="{ code: 'inference-caveat', severity: 'info', message: inference.caveat }"
        />
        <SelectionCaveat />
        <CoefficientTable :inference />
      </AppCard>
      <AppCard title="The model as a whole" class="model-summary">
        <template #actions>
          <TableExport name="model statistics" :table="() => createMeasureTable(inference!)" />
        </template>
        <MeasureList :measures="inference.measures" class="measures" />
      </AppCard>
      <CoefficientPaths v-if="hasQuadraticPenalty(workspace.model)" />
      <FigureCard v-if="figure" :figure class="effects" />
    </div>
  </QueryResult>
</template>

<style scoped>
/* The summary card wraps below the table unless all the table's columns fit beside it. */
.coefficients {
  display: flex;
  flex-wrap: wrap;
  gap: var(--space-2);
}

.terms {
  flex: 4 1 44rem;

  &.with-ratios {
    flex-basis: 60rem;
  }
}

.model-summary {
  flex: 1 1 19rem;
  container: measures / inline-size;
}

.card.effects {
  flex: 1 1 30rem;
  min-height: 25rem;
}

@container view (width >= 60rem) {
  .short {
    display: grid;
    flex: 1;
    grid-template: auto 1fr / minmax(0, 3fr) minmax(0, 2fr);
  }

  .short .terms {
    grid-column: span 2;
  }

  .short .effects {
    min-height: auto;
  }
}

@container view (width >= 60rem) and (height >= 56rem) {
  .short {
    grid-template: auto auto 1fr / minmax(0, 1fr);
  }

  .short .terms {
    grid-column: auto;
  }
}

@container measures (width < 32rem) {
  dl.measures {
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
    padding-inline: 0;
  }

  .measures :deep(div) {
    display: grid;
    grid-template-columns: 1fr auto;
    align-items: baseline;
    padding-top: var(--space-1);
    border-top: 1px solid var(--border);
  }

  .measures :deep(.value) {
    font-size: var(--text-large);
  }

  .measures :deep(.small) {
    grid-column: span 2;
  }
}
</style>
