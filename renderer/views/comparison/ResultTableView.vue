<script setup lang="ts">
/** The `row` slot adds a last cell. */
import type { ResultTable } from '#shared/documents/tables/result-table';
import ScrollRegion from '../../components/ScrollRegion.vue';
import { useIncrementalList } from '../../components/use-incremental-list';

const props = defineProps<{ table: ResultTable }>();
const rows = useIncrementalList(() => props.table.rows);
const isLabelColumn = (index: number): boolean => index < (props.table.labelColumnCount ?? 1);
</script>

<template>
  <ScrollRegion v-if="rows.length > 0" :label="`${table.title}, as a table`">
    <table class="figures">
      <thead>
        <tr>
          <th
            v-for="(heading, index) in table.header"
            :key="index"
            scope="col"
            :class="{ label: isLabelColumn(index) }"
          >
            {{ heading }}
          </th>
          <td v-if="$slots.row" />
        </tr>
      </thead>
      <tbody>
        <tr v-for="([name, ...cells], index) in rows" :key="index">
          <th scope="row">{{ name.text }}</th>
          <td
            v-for="({ text, isBest }, column) in cells"
            :key="column"
            :class="{ label: isLabelColumn(column + 1) }"
          >
            <strong v-if="isBest">{{ text }}<span class="visually-hidden">, the best</span></strong>
            <template v-else>{{ text }}</template>
          </td>
          <td v-if="$slots.row" class="action"><slot name="row" :index /></td>
        </tr>
      </tbody>
    </table>
  </ScrollRegion>
  <p v-for="note in table.notes" :key="note" class="muted small">{{ note }}</p>
</template>

<style scoped>
tbody th {
  min-width: 7rem;
  overflow-wrap: anywhere;
  white-space: normal;
}

.label {
  text-align: left;
}

thead th {
  white-space: normal;
}

strong {
  position: relative;
  margin-right: calc(-1 * var(--space-1));
  padding: 0.1em var(--space-1);
  border-radius: var(--radius);
  background: var(--good-soft);
  font-weight: 600;
}

.action {
  width: 1%;
  padding-block: 0;
}

p {
  padding-inline: var(--space-2);
  font-variant-numeric: normal;
  overflow-wrap: anywhere;
}
</style>
