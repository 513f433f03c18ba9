<script setup lang="ts">
import { ChevronLeft, ChevronRight, Download, FolderOpen } from '@lucide/vue';
import { computed, provide, shallowRef, watch } from 'vue';
import { formatQuantity, formatCount, formatList } from '#shared/base/format';
import type { ModelSource } from '#shared/engine/results/prediction';
import type { ImportChange } from '#shared/table/data-spec';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import NoticeBox from '../../components/NoticeBox.vue';
import QueryResult from '../../components/QueryResult.vue';
import { chooseSaveTarget } from '../../export/save-file';
import { platform } from '../../platform/platform';
import { applyFixKey } from '../../state/fix-key';
import { applyImportChange } from '../../state/import-change';
import { runQuery } from '../../state/engine/engine-client';
import { runUserAction, notifyFileWritten } from '../../state/notifications';
import { useQuery } from '../../state/engine/use-query';
import MeasureList from '../statistics/MeasureList.vue';
import { caseSources } from './prediction-inputs';
import PredictionTable from './PredictionTable.vue';

const PAGE_SIZE = 50;
const MAX_LISTED_COLUMNS = 8;
const MAX_LISTED_PARTS = 4;

const props = defineProps<{ source: ModelSource; columns: string[] }>();

const start = shallowRef(0);
watch(caseSources, () => (start.value = 0));

const request = computed(() => {
  const { source } = props;
  if (caseSources.value === 'open-data') return 'data' in source ? { source } : null;
  return caseSources.value && { source, cases: caseSources.value };
});
const query = useQuery(
  'predictFile',
  () => request.value && { ...request.value, start: start.value, count: PAGE_SIZE },
);
const page = query.data;
const score = useQuery('scoreFile', () => request.value);
const openParts = useQuery('listOtherTables', () =>
  'data' in props.source ? { data: props.source.data } : null,
);

/** Other sheets or variables in the cases' file or, if it has none, in the open data's file. */
const parts = computed(() => {
  const siblingParts = score.data.value?.parts ?? [];
  return (siblingParts.length > 0 ? siblingParts : (openParts.data.value ?? [])).slice(0, MAX_LISTED_PARTS);
});

const title = computed(() => {
  if (!page.value) return 'A file of cases';
  const { sheet, variables } = Array.isArray(caseSources.value) ? caseSources.value[0].options : {};
  const part = sheet ?? (variables && formatList(variables));
  return `Predictions for ${part ? `${part} in ` : ''}${page.value.name}`;
});

const requiredColumns = computed(() =>
  props.columns.length > MAX_LISTED_COLUMNS
    ? `the model’s ${props.columns.length} predictors`
    : formatList(props.columns) || 'any column',
);

provide(applyFixKey, (change) => {
  if (Array.isArray(caseSources.value))
    caseSources.value = applyImportChange(caseSources.value, change as ImportChange);
});

async function chooseCaseFiles(): Promise<void> {
  const files = await platform.chooseFiles([{ name: 'All files', extensions: ['*'] }]);
  if (files.length > 0) caseSources.value = files.slice(0, 2).map((file) => ({ file, options: {} }));
}

async function savePredictionFile(): Promise<void> {
  const currentRequest = request.value!;
  const stem = `${page.value!.name.replace(/\.\w+\b/g, '')} predictions`;
  const target = await chooseSaveTarget(stem, { name: 'CSV', extension: 'csv' });
  if (!target) return;
  await runQuery('savePredictions', { ...currentRequest, target });
  notifyFileWritten(target, `Saved the predictions as ${target.name}.`);
}
</script>

<template>
  <AppCard :title class="file">
    <template v-if="request" #actions>
      <AppButton v-for="part in parts" :key="part.label" @click="caseSources = [part.source]">
        Use {{ part.label }}
      </AppButton>
      <AppButton :icon="FolderOpen" @click="runUserAction(chooseCaseFiles)">Choose another file…</AppButton>
      <AppButton v-if="page" variant="primary" :icon="Download" @click="runUserAction(savePredictionFile)"
        >Save as CSV…</AppButton
      >
    </template>
    <div v-if="!request" class="empty stack">
      <p>Choose or drop a table with {{ requiredColumns }}, one case a row.</p>
      <p class="muted">
        Columns are matched by name, or by position where the file has no header. A row with a missing value,
        an unseen category or a combination that cannot be estimated is marked, and the rest are predicted. If
        the table has the response too, the predictions are scored against it.
      </p>
      <div class="row">
        <AppButton variant="primary" :icon="FolderOpen" @click="runUserAction(chooseCaseFiles)"
          >Choose a file…</AppButton
        >
        <AppButton v-if="'data' in source" @click="caseSources = 'open-data'">Use the open data</AppButton>
        <AppButton v-for="part in parts" :key="part.label" @click="caseSources = [part.source]">
          Use {{ part.label }}
        </AppButton>
      </div>
    </div>
    <QueryResult v-else :query>
      <template v-if="page">
        <MeasureList v-if="score.data.value?.measures.length" :measures="score.data.value.measures" />
        <NoticeBox
          v-for="(notice, index) in [...page.notices, ...(score.data.value?.notices ?? [])]"
          :key="index"
          :notice
        />
        <PredictionTable :page />
        <div class="pages row">
          <span class="muted small" role="status">
            {{ formatCount(page.start + 1) }} to {{ formatCount(page.start + page.rows.length) }} of
            {{ formatQuantity(page.rowCount, 'row') }}
          </span>
          <template v-if="page.rowCount > PAGE_SIZE">
            <AppButton
              small
              :icon="ChevronLeft"
              label="Earlier rows"
              :disabled="page.start === 0"
              @click="start = page.start - PAGE_SIZE"
            />
            <AppButton
              small
              :icon="ChevronRight"
              label="Later rows"
              :disabled="page.start + PAGE_SIZE >= page.rowCount"
              @click="start = page.start + PAGE_SIZE"
            />
          </template>
        </div>
      </template>
    </QueryResult>
  </AppCard>
</template>

<style scoped>
.file.card {
  flex: 1;
  gap: var(--space-2);
  min-height: 22rem;
}

.empty {
  align-items: center;
  gap: var(--space-3);
  max-width: 42rem;
  margin: auto;
  padding-bottom: var(--space-6);
  text-align: center;

  .row {
    flex-wrap: wrap;
    justify-content: center;
  }

  p:first-child {
    font-size: var(--text-large);
    font-weight: 500;
  }
}

.pages {
  justify-content: end;
  margin-top: auto;
}
</style>
