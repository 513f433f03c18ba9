<script setup lang="ts">
import type { PredictionBreakdown } from '#shared/analysis/prediction/breakdown';
import { formatNumber } from '#shared/base/format';
import { createArithmeticTable } from '#shared/documents/tables/statistics';
import AppCard from '../../components/AppCard.vue';
import { useIncrementalList } from '../../components/use-incremental-list';
import TableExport from '../../export/TableExport.vue';
import ScrollRegion from '../../components/ScrollRegion.vue';

const DIGITS = 6;

const props = defineProps<{ arithmetic: PredictionBreakdown }>();
const steps = useIncrementalList(() => props.arithmetic.steps);
</script>

<template>
  <AppCard title="The arithmetic" class="arithmetic">
    <template #actions
      ><TableExport name="arithmetic" :table="() => createArithmeticTable(arithmetic)"
    /></template>
    <ScrollRegion label="Terms of the sum">
      <table class="figures">
        <thead>
          <tr>
            <th scope="col">Term</th>
            <th scope="col">θ</th>
            <th scope="col">× value</th>
            <th scope="col">= contribution</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="({ label, theta, value, contribution }, index) in steps" :key="index">
            <th scope="row">{{ label }}</th>
            <td v-for="(number, column) in [theta, value, contribution]" :key="column">
              {{ formatNumber(number, DIGITS) }}
            </td>
          </tr>
        </tbody>
      </table>
    </ScrollRegion>
    <dl>
      <div v-for="{ label, value } in arithmetic.totals" :key="label" class="row">
        <dt>{{ label }}</dt>
        <dd>{{ formatNumber(value, DIGITS) }}</dd>
      </div>
    </dl>
  </AppCard>
</template>

<style scoped>
.arithmetic.card {
  max-height: 28rem;

  /* Beside the plot, it takes the plot's height. */
  @container view (width >= 60rem) {
    contain: size;
    min-height: 16rem;
    max-height: none;
  }
}

dt,
tbody th {
  overflow-wrap: anywhere;
  white-space: normal;
}

tbody th {
  min-width: 5.5rem;
}

dt {
  min-width: 0;
}

dd {
  flex: none;
}

dl {
  border-top: 2px solid var(--border-strong);

  > div {
    justify-content: space-between;
    padding: var(--space-1) var(--space-2);
  }

  > div:last-child {
    font-weight: 600;
  }
}
</style>
