<script setup lang="ts">
import { ArrowDown, ArrowUp, Merge, Plus } from '@lucide/vue';
import { computed, nextTick, ref, useId, useTemplateRef, watch } from 'vue';
import { formatCount, formatQuantity } from '#shared/base/format';
import { limits } from '#shared/base/limits';
import type { Level } from '#shared/table/data-spec';
import AppButton from '../../../components/AppButton.vue';
import AppDialog from '../../../components/AppDialog.vue';
import NoticeBox from '../../../components/NoticeBox.vue';
import { tableSummaryQuery } from '../../../state/engine/shared-queries';
import { useQuery } from '../../../state/engine/use-query';
import { announceMessage } from '../../../state/notifications';
import { addEdit, workspace } from '../../../state/workspace/workspace';

/** Labels, orders and merges a column's levels, as one edit. */
const props = defineProps<{ column: string }>();
const emit = defineEmits<{ close: [] }>();

/** `text` is the level's present name; a new level has none. */
interface Entry {
  key: number;
  text?: string;
  label: string;
  count: number;
}

const formId = useId();
const form = useTemplateRef('form');
const { data } = workspace.value;
const query = useQuery('listColumnLevels', () => ({ data, column: props.column }));
const outline = tableSummaryQuery.data.value?.columns.find(({ name }) => name === props.column);
const isCategory = outline?.kind === 'category';
const entries = ref<Entry[]>([]);

async function focusControl(index: number, selector: string): Promise<void> {
  await nextTick();
  const row = form.value?.querySelectorAll('tbody tr')[index];
  const control = row?.querySelector<HTMLElement>(`${selector}:enabled`) ?? row?.querySelector('input');
  control?.focus();
  if (control instanceof HTMLInputElement) control.select();
}

watch(query.data, (levels) => {
  entries.value = levels?.map(({ text, count }, key) => ({ key, text, label: text, count })) ?? [];
  void focusControl(0, 'input');
});

/** An empty label keeps the present name. */
const getLabel = ({ label, text = '' }: Entry): string => label.trim() || text;
const levels = computed((): Level[] => {
  const valuesByLabel = new Map<string, string[]>();
  for (const entry of entries.value.filter(getLabel))
    valuesByLabel.set(getLabel(entry), (valuesByLabel.get(getLabel(entry)) ?? []).concat(entry.text ?? []));
  return Array.from(valuesByLabel, ([label, values]) => ({ label, values }));
});
const isMerged = (entry: Entry): boolean =>
  entries.value.some((other) => other !== entry && getLabel(other) === getLabel(entry));
const orderNote = computed(() => {
  const { response, predictors } = workspace.value.model;
  if (response === props.column) return 'The model takes the response’s classes in this order.';
  const reference = predictors.find(({ column }) => column === props.column)?.reference;
  return reference === undefined
    ? 'The first is the reference, which a model compares the others with.'
    : `The model’s reference level stays ${reference}.`;
});

function moveEntry(index: number, step: number): void {
  entries.value.splice(index + step, 0, ...entries.value.splice(index, 1));
  void focusControl(index + step, step < 0 ? '.up' : '.down');
}

function addEntry(): void {
  entries.value.push({ key: entries.value.length, label: '', count: 0 });
  void focusControl(entries.value.length - 1, 'input');
}

function applyLevels(): void {
  const present = query.data.value!;
  const isUnchanged =
    isCategory &&
    levels.value.length === present.length &&
    levels.value.every(({ label, values }, index) => label === present[index].text && values[0] === label);
  if (!isUnchanged) {
    addEdit({ kind: 'levels', column: props.column, levels: levels.value });
    announceMessage(`${props.column} now has ${formatQuantity(levels.value.length, 'level')}.`);
  }
  emit('close');
}
</script>

<template>
  <AppDialog :title="`Levels of ${column}`" @close="emit('close')">
    <NoticeBox v-if="query.error.value" :notice="query.error.value" role="alert" />
    <template v-else>
      <p v-if="outline?.description">{{ outline.description }}</p>
      <p class="muted">
        {{ isCategory ? '' : 'Each value becomes a level of a category.' }} Levels with the same label are
        merged.
        {{ orderNote }}
      </p>
      <form :id="formId" ref="form" @submit.prevent="applyLevels">
        <table>
          <thead>
            <tr>
              <th scope="col">{{ isCategory ? 'Level' : 'Value' }}</th>
              <th scope="col" class="count">Rows</th>
              <th scope="col">Label</th>
              <th scope="col"><span class="visually-hidden">Order and merging</span></th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="(entry, index) in entries" :key="entry.key">
              <th scope="row" class="truncate" :title="entry.text">{{ entry.text ?? 'New' }}</th>
              <td class="count muted">{{ formatCount(entry.count) }}</td>
              <td>
                <input
                  v-model="entry.label"
                  autocomplete="off"
                  :aria-label="`Label of ${entry.text ?? 'the new level'}`"
                  :placeholder="entry.text"
                />
              </td>
              <td>
                <div class="row actions">
                  <AppButton
                    class="up"
                    variant="quiet"
                    small
                    :icon="ArrowUp"
                    :label="`Move ${getLabel(entry)} up`"
                    :disabled="index === 0"
                    @click="moveEntry(index, -1)"
                  />
                  <AppButton
                    class="down"
                    variant="quiet"
                    small
                    :icon="ArrowDown"
                    :label="`Move ${getLabel(entry)} down`"
                    :disabled="index === entries.length - 1"
                    @click="moveEntry(index, 1)"
                  />
                  <AppButton
                    variant="quiet"
                    small
                    :icon="Merge"
                    :label="`Merge ${getLabel(entry)} with the level above`"
                    :disabled="index === 0"
                    @click="entry.label = getLabel(entries[index - 1])"
                  />
                  <span class="small muted">{{ isMerged(entry) ? 'merged' : '' }}</span>
                </div>
              </td>
            </tr>
          </tbody>
        </table>
      </form>
    </template>
    <template #footer>
      <AppButton
        v-if="entries.length > 0 && !outline?.definition"
        class="add"
        :icon="Plus"
        :disabled="entries.length >= limits.levels"
        @click="addEntry"
        >Add level</AppButton
      >
      <AppButton @click="emit('close')">Cancel</AppButton>
      <AppButton variant="primary" type="submit" :form="formId" :disabled="entries.length === 0"
        >Apply</AppButton
      >
    </template>
  </AppDialog>
</template>

<style scoped>
table {
  width: 100%;
  border-collapse: collapse;
}

th,
td {
  padding: 2px var(--space-2);
  text-align: left;
}

tbody th {
  max-width: 9rem;
  font-weight: 400;
}

.count {
  text-align: right;
}

input {
  width: 100%;
}

.actions {
  gap: 2px;
  width: 9.5rem;
}

.add {
  margin-right: auto;
}
</style>
