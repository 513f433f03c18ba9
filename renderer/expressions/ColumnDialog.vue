<script setup lang="ts">
import { computed, shallowRef, useId } from 'vue';
import { formatList } from '#shared/base/format';
import { appendEdit } from '#shared/documents/workspace/changes';
import { listColumnUsers, removeComputedColumn } from '#shared/documents/workspace/computed-columns';
import type { TableSummary } from '#shared/engine/queries/data';
import { findNameError } from '#shared/table/computed/definitions';
import type { Edit } from '#shared/table/data-spec';
import AppButton from '../components/AppButton.vue';
import AppDialog from '../components/AppDialog.vue';
import { announceMessage, notifySuccess } from '../state/notifications';
import { updateWorkspace, workspace } from '../state/workspace/workspace';
import ExpressionField from './ExpressionField.vue';
import PreviewTable from './PreviewTable.vue';
import { usePreview } from './use-preview';

/** `column` is the computed column to edit; without it, one is added. */
const props = defineProps<{ table: TableSummary; column?: string }>();
const emit = defineEmits<{ close: [] }>();

const { table, column } = props;
const index = table.columns.findIndex(({ name }) => name === column);
const initialExpression = table.columns[index]?.definition?.expression ?? '';
const readableColumns = index < 0 ? table.columns : table.columns.slice(0, index);
const users = column === undefined ? [] : listColumnUsers(column, table, workspace.value);

const id = useId();
const typedName = shallowRef(column ?? '');
const expression = shallowRef(initialExpression);
const { preview, error, validate } = usePreview(expression, { kind: 'column', column });

const MAX_DEFAULT_NAME_LENGTH = 40;
const name = computed(
  () =>
    typedName.value.trim() ||
    expression.value.trim().replaceAll('`', '').slice(0, MAX_DEFAULT_NAME_LENGTH).trim(),
);
const nameError = computed(() =>
  findNameError(
    name.value,
    table.columns.filter((other) => other.name !== column),
  ),
);
const isSubmitted = shallowRef(false);
const visibleNameError = computed(() => (typedName.value || isSubmitted.value ? nameError.value : undefined));

async function submit(): Promise<void> {
  const isValid = await validate();
  isSubmitted.value = isValid;
  if (!isValid || nameError.value) return;
  const edits: Edit[] = [];
  const text = expression.value.trim();
  if (column !== undefined && column !== name.value) edits.push({ kind: 'rename', column, name: name.value });
  if (text !== initialExpression) edits.push({ kind: 'compute', column: name.value, expression: text });
  if (edits.length > 0) updateWorkspace((current) => edits.reduce(appendEdit, current));
  if (column === undefined) notifySuccess(`Added ${name.value} as the last column.`);
  emit('close');
}

function remove(): void {
  updateWorkspace((current) => removeComputedColumn(current, column!));
  announceMessage(`The column ${column} is deleted.`);
  emit('close');
}
</script>

<template>
  <AppDialog :title="column === undefined ? 'Compute a column' : `Edit ${column}`" @close="emit('close')">
    <div class="name stack">
      <label :for="id" class="muted">Name</label>
      <input
        :id
        v-model="typedName"
        autocomplete="off"
        :autofocus="column === undefined"
        :placeholder="name"
        :aria-invalid="!!visibleNameError"
        :aria-describedby="visibleNameError && `${id}-error`"
        @keydown.enter="submit"
      />
      <p v-if="visibleNameError" :id="`${id}-error`" class="error small" role="alert">
        {{ visibleNameError }}
      </p>
    </div>
    <ExpressionField
      v-model="expression"
      label="Expression"
      :columns="readableColumns"
      :error
      :autofocus="column !== undefined"
      @submit="submit"
    />
    <PreviewTable :preview :result-name="name">
      <p>Write it as in R. Ctrl+Space lists the columns and functions. For example:</p>
      <p><code>weight / (height / 100)^2</code></p>
      <p><code>age - mean(age)</code></p>
      <p><code>ifelse(dose &gt; 10, "high", "low")</code></p>
    </PreviewTable>
    <p v-if="users.length > 0" class="muted small">
      It cannot be deleted while {{ formatList(users) }} {{ users.length === 1 ? 'uses' : 'use' }} it.
    </p>
    <template #footer>
      <AppButton v-if="column !== undefined" class="remove" :disabled="users.length > 0" @click="remove"
        >Delete column</AppButton
      >
      <AppButton @click="emit('close')">Cancel</AppButton>
      <AppButton variant="primary" @click="submit">{{
        column === undefined ? 'Add column' : 'Apply'
      }}</AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
.name {
  gap: var(--space-1);
}

.error {
  color: var(--danger);
}

.remove {
  margin-right: auto;
}
</style>
