<script setup lang="ts">
import { X } from '@lucide/vue';
import { computed } from 'vue';
import { parseQuantity } from '#shared/analysis/equation/derived-quantities';
import {
  createCorrelationTable,
  createProfileTable,
  createQuantityTable,
} from '#shared/documents/tables/equation';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import NoticeBox from '../../components/NoticeBox.vue';
import NumberTable from '../../components/NumberTable.vue';
import QueryResult from '../../components/QueryResult.vue';
import TableExport from '../../export/TableExport.vue';
import ExpressionField from '../../expressions/ExpressionField.vue';
import { useDraft } from '../../expressions/use-draft';
import { fitSummaryQuery } from '../../state/engine/shared-queries';
import { useQuery } from '../../state/engine/use-query';
import { modelRequest, setStatistics, workspace } from '../../state/workspace/workspace';

const level = computed(() => workspace.value.statistics.confidenceLevel);
const texts = computed(() => workspace.value.statistics.quantities ?? []);
const request = computed(
  () => workspace.value.model.equation && { ...modelRequest.value, confidenceLevel: level.value },
);
const query = useQuery('getParameterAnalysis', () =>
  request.value
    ? { ...request.value, robust: workspace.value.statistics.robust, quantities: texts.value }
    : null,
);
const profiles = useQuery('getParameterProfiles', () => request.value ?? null);
const analysis = query.data;

const parameterNames = computed(
  () => fitSummaryQuery.data.value?.parameterValues?.map(({ name }) => name) ?? [],
);
const correlationTable = computed(() => {
  const { names, correlations } = analysis.value ?? {};
  return correlations && correlations.length > 1 ? createCorrelationTable(names!, correlations) : null;
});
const profileTable = computed(() => {
  const [intervals, names] = [profiles.data.value, analysis.value?.names];
  return intervals && intervals.length === names?.length
    ? createProfileTable(names, intervals, level.value)
    : null;
});
const quantityTable = computed(() => createQuantityTable(analysis.value?.quantities ?? [], level.value));

const { text, error, commit, discard } = useDraft(
  () => '',
  async (draft) => {
    parseQuantity(draft, parameterNames.value);
    setStatistics({ quantities: [...texts.value, draft.trim()] });
  },
);
</script>

<template>
  <QueryResult :query>
    <div v-if="analysis" class="cards">
      <AppCard title="Derived quantities" class="wide">
        <template #actions>
          <TableExport v-if="texts.length > 0" name="derived quantities" :table="quantityTable" />
        </template>
        <NumberTable v-if="texts.length > 0" label="Table of derived quantities" :table="quantityTable">
          <template #row="{ index }">
            <AppButton
              variant="quiet"
              small
              :icon="X"
              :label="`Remove ${texts[index]}`"
              @click="setStatistics({ quantities: texts.toSpliced(index, 1) })"
            />
          </template>
        </NumberTable>
        <NoticeBox
          v-for="message in quantityTable.notes"
          :key="message"
          :notice="{ code: 'bad-quantity', severity: 'warning', message }"
        />
        <div class="row entry">
          <ExpressionField
            v-model="text"
            label="A function of the parameters"
            hide-label
            :placeholder="`A function of the parameters, such as log(2) / ${parameterNames.at(-1) ?? 'k'}`"
            :columns="parameterNames.map((name) => ({ name, kind: 'number' }))"
            :error
            @submit="commit"
            @cancel="discard"
          />
          <AppButton :disabled="text === ''" @click="commit">Add</AppButton>
        </div>
        <p class="muted small">
          Its error comes from those of the parameters and their correlations, by the delta method.
        </p>
      </AppCard>
      <AppCard title="Profile intervals">
        <template #actions>
          <TableExport v-if="profileTable" name="profile intervals" :table="profileTable" />
        </template>
        <QueryResult :query="profiles">
          <NumberTable v-if="profileTable" label="Table of profile intervals" :table="profileTable" />
          <p class="muted small">
            {{
              analysis.correlations
                ? 'The values at which refitting the other parameters still fits acceptably. These follow the true shape of the cost, so they need not be symmetric.'
                : 'This fit has no standard errors, and so no intervals or correlations.'
            }}
          </p>
        </QueryResult>
      </AppCard>
      <AppCard v-if="correlationTable" title="Correlations of the estimates">
        <template #actions>
          <TableExport name="correlations" :table="correlationTable" />
        </template>
        <NumberTable label="Table of correlations" :table="correlationTable" :digits="4" />
        <p class="muted small">
          Near 1 or −1, a change in one parameter can make up for a change in the other.
        </p>
      </AppCard>
    </div>
  </QueryResult>
</template>

<style scoped>
.cards {
  display: flex;
  flex-wrap: wrap;
  gap: var(--space-2);

  > * {
    flex: 1 1 22rem;
  }

  > .wide {
    flex-basis: 100%;
  }
}

.entry {
  flex: none;
  align-items: start;
  width: min(100%, 44rem);

  > :first-child {
    flex: 1;
  }
}
</style>
