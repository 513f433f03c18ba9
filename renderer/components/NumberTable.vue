<script setup lang="ts">
/** A table whose first column names its rows. The `row` slot adds a last cell. */
import { formatNumber } from '#shared/base/format';
import type { ExportedTable } from '#shared/documents/tables/formats';
import ScrollRegion from './ScrollRegion.vue';

const { digits = 5 } = defineProps<{ label: string; table: ExportedTable; digits?: number }>();
</script>

<template>
  <ScrollRegion :label>
    <table class="figures">
      <thead>
        <tr>
          <th v-for="(heading, j) in table.header" :key="j" scope="col">{{ heading }}</th>
          <td v-if="$slots.row" />
        </tr>
      </thead>
      <tbody>
        <tr v-for="(cells, index) in table.rows" :key="index">
          <component
            :is="j === 0 ? 'th' : 'td'"
            v-for="(cell, j) in cells"
            :key="j"
            :scope="j === 0 ? 'row' : undefined"
          >
            {{ typeof cell === 'string' ? cell : formatNumber(cell, digits) }}
          </component>
          <td v-if="$slots.row"><slot name="row" :index /></td>
        </tr>
      </tbody>
    </table>
  </ScrollRegion>
</template>
