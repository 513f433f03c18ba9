<script setup lang="ts">
import type { ProportionalOddsCheck } from '#shared/analysis/classes/proportional-odds';
import { formatPValue } from '#shared/analysis/inference/format-statistics';
import { formatNumber } from '#shared/base/format';
import { createProportionalOddsTable } from '#shared/documents/tables/classes';
import AppCard from '../../components/AppCard.vue';
import ScrollRegion from '../../components/ScrollRegion.vue';
import TableExport from '../../export/TableExport.vue';

defineProps<{ check: ProportionalOddsCheck }>();
</script>

<template>
  <AppCard title="Are the odds proportional?">
    <template v-if="check.tests.length > 0" #actions>
      <TableExport name="Brant’s test" :table="createProportionalOddsTable(check)" />
    </template>
    <p class="small">{{ check.verdict }}</p>
    <ScrollRegion v-if="check.tests.length > 0" label="Brant’s test">
      <table class="figures small">
        <thead>
          <tr>
            <th v-for="heading in ['Term', 'χ²', 'df', 'p']" :key="heading" scope="col">{{ heading }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ label, statistic, df, pValue } in check.tests" :key="label">
            <th scope="row">{{ label }}</th>
            <td>{{ formatNumber(statistic) }}</td>
            <td>{{ df }}</td>
            <td>{{ formatPValue(pValue) }}</td>
          </tr>
        </tbody>
      </table>
    </ScrollRegion>
  </AppCard>
</template>
