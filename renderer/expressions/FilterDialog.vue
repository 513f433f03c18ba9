<script setup lang="ts">
import { shallowRef } from 'vue';
import type { TableSummary } from '#shared/engine/queries/data';
import AppButton from '../components/AppButton.vue';
import AppDialog from '../components/AppDialog.vue';
import { addEdit } from '../state/workspace/workspace';
import ExpressionField from './ExpressionField.vue';
import PreviewTable from './PreviewTable.vue';
import { usePreview } from './use-preview';

const props = defineProps<{ table: TableSummary }>();
const emit = defineEmits<{ close: [] }>();

const expression = shallowRef(props.table.filter?.expression ?? '');
const { preview, error, validate } = usePreview(expression, { kind: 'filter' });

function setFilter(text?: string): void {
  if (text !== props.table.filter?.expression) addEdit({ kind: 'filter', expression: text });
  emit('close');
}

async function submit(): Promise<void> {
  const text = expression.value.trim();
  if (text === '' || (await validate())) setFilter(text || undefined);
}
</script>

<template>
  <AppDialog title="Filter the rows" @close="emit('close')">
    <ExpressionField
      v-model="expression"
      label="Use the rows where"
      :columns="table.columns"
      :error
      autofocus
      @submit="submit"
    />
    <PreviewTable :preview result-name="Used">
      <p>Every fit, plot and statistic uses only the rows that meet the condition. For example:</p>
      <p><code>age &gt;= 18 &amp; sex == "female"</code></p>
      <p><code>site %in% c("north", "east") | !is.na(dose)</code></p>
    </PreviewTable>
    <template #footer>
      <AppButton v-if="table.filter" class="remove" @click="setFilter()">Remove filter</AppButton>
      <AppButton @click="emit('close')">Cancel</AppButton>
      <AppButton variant="primary" @click="submit">Apply</AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
.remove {
  margin-right: auto;
}
</style>
