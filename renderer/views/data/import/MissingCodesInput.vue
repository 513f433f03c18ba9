<script setup lang="ts">
import { computed } from 'vue';
import { parseMissingCodes } from '#shared/table/cells/missing';
import type { ColumnPlan } from '#shared/table/import-plan';

/** A list of missing-value codes, parsed with the decimal mark of `columns`. */
const props = defineProps<{ columns: ColumnPlan[] }>();
const codes = defineModel<string[] | undefined>();

const hasDecimalComma = computed(() =>
  props.columns.some(({ convention }) => convention?.type === 'number' && convention.decimal === 'comma'),
);

function setCodes({ target }: Event): void {
  const typed = parseMissingCodes(
    (target as HTMLInputElement).value,
    hasDecimalComma.value ? 'comma' : 'point',
  );
  codes.value = typed.length > 0 ? typed : undefined;
}
</script>

<template>
  <input autocomplete="off" :value="codes?.join(hasDecimalComma ? '; ' : ', ')" @change="setCodes" />
</template>
