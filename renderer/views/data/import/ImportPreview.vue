<script setup lang="ts">
import { computed } from 'vue';
import type { ImportReport } from '#shared/engine/queries/data';
import { isSameName } from '#shared/table/names';
import type { ImportOptions } from '#shared/table/data-spec';
import type { ColumnKind } from '#shared/table/table';
import SelectField from '../../../components/fields/SelectField.vue';
import MissingCodesInput from './MissingCodesInput.vue';
import { columnKindLabels, formatColumnCells } from '../format-cells';

/** The first rows of one source as they were read, with each column's type and missing codes to override. */
const props = defineProps<{ metadata: ImportReport['sources'][number]; rows: string[][] }>();
const options = defineModel<ImportOptions>({ required: true });

const kindOptions = computed(() => {
  const allOptions = Object.entries(columnKindLabels).map(([value, label]) => ({
    value: value as ColumnKind,
    label,
  }));
  return props.metadata.variables
    ? allOptions.filter(({ value }) => value === 'number' || value === 'label')
    : allOptions;
});
const columns = computed(() =>
  props.metadata.columns.slice(0, props.rows[0].length).map((column, index) => ({
    ...column,
    note: props.metadata.columnNotes[index],
    cells: formatColumnCells(
      props.rows.map((cells) => cells[index]),
      column.kind,
    ),
  })),
);

function setColumnType(column: string, type: ColumnKind): void {
  const others = options.value.columnTypes?.filter((entry) => !isSameName(entry.column, column)) ?? [];
  options.value = { ...options.value, columnTypes: [...others, { column, type }] };
}

const getCodes = (column: string): string[] | undefined =>
  options.value.columnMissingCodes?.flatMap((entry) => (isSameName(entry.column, column) ? entry.codes : []));

function setCodes(column: string, codes?: string[]): void {
  const others = options.value.columnMissingCodes?.filter((entry) => !isSameName(entry.column, column)) ?? [];
  const entries = codes ? [...others, { column, codes }] : others;
  options.value = { ...options.value, columnMissingCodes: entries.length > 0 ? entries : undefined };
}
</script>

<template>
  <div tabindex="0" role="group" aria-label="The first rows as they were read">
    <table class="figures">
      <thead>
        <tr>
          <th v-for="{ name, kind, note } in columns" :key="name" scope="col">
            <p class="name truncate" :title="name">{{ name }}</p>
            <SelectField
              :label="`Type of ${name}`"
              hide-label
              :options="kindOptions"
              :model-value="kind"
              @update:model-value="setColumnType(name, $event)"
            />
            <MissingCodesInput
              class="codes"
              placeholder="Missing codes"
              :aria-label="`Missing codes of ${name}`"
              :columns="metadata.columns"
              :model-value="getCodes(name)"
              @update:model-value="setCodes(name, $event)"
            />
            <p class="note">{{ note }}</p>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(_, row) in rows" :key="row">
          <td v-for="{ name, kind, cells } in columns" :key="name" :class="kind">
            <p v-if="cells[row]" class="truncate">{{ cells[row] }}</p>
            <span v-else class="missing small">missing</span>
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
table {
  width: auto;
}

th {
  position: sticky;
  top: 0;
  min-width: 7.5rem;
  background: var(--page);
  font-weight: 400;
  text-align: left;
  vertical-align: top;
}

p {
  max-width: 12rem;
}

.name {
  color: var(--text);
  font-weight: 600;
}

.codes {
  width: 7.5rem;
  margin-top: var(--space-1);
}

.note {
  white-space: normal;
}

td {
  text-align: left;

  &.number,
  &.date {
    text-align: right;
  }
}

.missing {
  color: var(--warning);
}
</style>
