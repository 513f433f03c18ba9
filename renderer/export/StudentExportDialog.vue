<script setup lang="ts">
import { computed, shallowReactive } from 'vue';
import { applyCorrections } from '../classroom/lesson/corrections';
import AppButton from '../components/AppButton.vue';
import AppDialog from '../components/AppDialog.vue';
import CheckField from '../components/fields/CheckField.vue';
import NoticeBox from '../components/NoticeBox.vue';
import { platform } from '../platform/platform';
import { runQuery } from '../state/engine/engine-client';
import { runUserAction, notifyFileWritten } from '../state/notifications';
import { useQuery } from '../state/engine/use-query';
import { workspace } from '../state/workspace/workspace';
import { suggestFileName } from '../document/document-state';
import { workbookFilter } from '../document/workbook-file';
import QuestionNotices from './QuestionNotices.vue';

const emit = defineEmits<{ close: [] }>();

const { data: unusedColumns, error } = useQuery('listUnusedColumns', () => ({
  workspace: workspace.value,
}));
const extraColumns = shallowReactive(new Set<string>());
const areAllIncluded = computed({
  get: () => extraColumns.size === unusedColumns.value?.length,
  set: (isIncluded) => unusedColumns.value?.forEach((name) => setColumnIncluded(name, isIncluded)),
});

function setColumnIncluded(name: string, isIncluded?: boolean): void {
  extraColumns[isIncluded ? 'add' : 'delete'](name);
}

/** Writes a copy in `format`; the target of Save does not change. */
async function exportHandOut(format: 'page' | 'workbook'): Promise<void> {
  const request = { workspace: workspace.value, extraColumns: [...extraColumns] };
  emit('close');
  const target = await (format === 'page'
    ? platform.chooseTarget(suggestFileName('html'), [{ name: 'Web page', extensions: ['html'] }])
    : platform.chooseTarget(suggestFileName('slopewise').replace(/\.\w+$/, ' for students$&'), [
        workbookFilter,
      ]));
  if (!target) return;
  const edition = format === 'page' ? await platform.getWebEdition() : undefined;
  await runQuery('exportForStudents', { ...request, target, edition });
  // The marker builds this hand-out again from the steps.
  if (workspace.value === request.workspace && request.workspace.lesson?.id) await applyCorrections();
  notifyFileWritten(target, `Wrote ${target.name}, with the table inside.`);
}
</script>

<template>
  <AppDialog title="Export for students" @close="emit('close')">
    <div class="stack">
      <p>
        This writes one web page that holds the whole app and this workbook. Students open it with a double
        click, and need no network and nothing installed but a browser. If they have Slopewise, a workbook is
        enough.
      </p>
      <p>
        Students get the table as it is shown, excluded rows too. Deleted rows, overwritten values and the
        rest of your file stay with you.
        {{ workspace.testSources ? 'The same columns of the test set are included.' : '' }}
        {{ workspace.notes ? 'Your notes are included.' : '' }}
        {{ workspace.lesson ? 'The lesson will start at its first step.' : '' }}
      </p>
      <QuestionNotices />
      <NoticeBox v-if="error" :notice="{ ...error, fixes: undefined }" />
      <fieldset v-else-if="unusedColumns?.length">
        <legend>
          Columns that {{ workspace.lesson ? 'no step uses' : 'the model does not use' }} are left out unless
          ticked
        </legend>
        <CheckField
          v-if="unusedColumns.length > 3"
          v-model="areAllIncluded"
          label="All of these"
          class="muted"
        />
        <div class="columns">
          <CheckField
            v-for="name in unusedColumns"
            :key="name"
            :label="name"
            :model-value="extraColumns.has(name)"
            @update:model-value="setColumnIncluded(name, $event)"
          />
        </div>
      </fieldset>
    </div>
    <template #footer>
      <AppButton @click="emit('close')">Cancel</AppButton>
      <AppButton :disabled="!!error" @click="runUserAction(() => exportHandOut('workbook'))"
        >Workbook only</AppButton
      >
      <AppButton
        variant="primary"
        autofocus
        :disabled="!!error"
        @click="runUserAction(() => exportHandOut('page'))"
      >
        Export
      </AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
fieldset {
  margin: 0;
  padding: 0;
  border: 0;
}

legend {
  margin-bottom: var(--space-1);
  padding: 0;
  font-weight: 600;
}

.columns {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(11rem, 1fr));
  column-gap: var(--space-3);
}
</style>
