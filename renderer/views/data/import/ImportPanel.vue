<script setup lang="ts">
import { computed, provide, shallowRef, watch } from 'vue';
import { isDeepEqual } from '#shared/base/deep-equal';
import { formatQuantity } from '#shared/base/format';
import type { ImportChange, ImportOptions, Source } from '#shared/table/data-spec';
import AppButton from '../../../components/AppButton.vue';
import NoticeBox from '../../../components/NoticeBox.vue';
import QueryResult from '../../../components/QueryResult.vue';
import SegmentedControl from '../../../components/fields/SegmentedControl.vue';
import { applyFixKey } from '../../../state/fix-key';
import { applyImportChange } from '../../../state/import-change';
import { useQuery } from '../../../state/engine/use-query';
import ImportPreview from './ImportPreview.vue';
import ImportSettings from './ImportSettings.vue';
import RawLines from './RawLines.vue';

/** The detected import plan or the import error, with an override for every detected setting. */
defineProps<{ /** Set where the notice bar already displays them. */ withoutNotices?: boolean }>();
const sources = defineModel<Source[]>('sources', { required: true });

const query = useQuery('getImportReport', () => ({ data: { sources: sources.value, edits: [] } }));
const report = query.data;
const selectedIndex = shallowRef(0);
const metadata = computed(() => report.value?.sources[selectedIndex.value] ?? report.value?.sources[0]);
const fileOptions = computed(
  () =>
    report.value?.sources.map(({ file, role }, value) => ({ value, label: `${role}: ${file.name}` })) ?? [],
);

function updateSource(importChange: ImportChange): void {
  sources.value = applyImportChange(sources.value, importChange);
}
provide(applyFixKey, (fixChange) => updateSource(fixChange as ImportChange));

const options = computed({
  get: () => sources.value[metadata.value!.source]?.options ?? {},
  set: (next: ImportOptions) => updateSource({ source: metadata.value!.source, options: next }),
});
/** The options after a reset, which keeps the selected sheet or variables. */
const defaultOptions = computed(() => ({ sheet: options.value.sheet, variables: options.value.variables }));
const isOverridden = computed(() => !isDeepEqual(options.value, defaultOptions.value));

const errorLocation = computed(() => report.value?.errorLocation);
watch(errorLocation, (location) => location && (selectedIndex.value = location.sourceIndex));

const missingSummary = computed(
  () => metadata.value?.statements.find(({ option }) => option === 'missingCodes')?.text,
);
</script>

<template>
  <QueryResult :query class="import">
    <div v-if="report && metadata" class="panel stack">
      <template v-if="!withoutNotices">
        <NoticeBox v-if="report.error" :notice="report.error" role="alert" />
        <NoticeBox v-for="notice in report.table?.notices.slice(0, 3)" :key="notice.message" :notice />
      </template>
      <SegmentedControl
        v-if="fileOptions.length > 1"
        v-model="selectedIndex"
        class="files"
        label="File"
        :options="fileOptions"
      />
      <ImportSettings v-model="options" :metadata />
      <div class="panes">
        <section v-if="metadata.firstLines" class="stack">
          <h3 class="row">
            In the file <span class="muted truncate">{{ metadata.file.name }}</span>
          </h3>
          <RawLines
            class="pane"
            :metadata
            :error-line="errorLocation?.sourceIndex === selectedIndex ? errorLocation.line : undefined"
          />
        </section>
        <section class="stack">
          <div class="row">
            <h3>As read</h3>
            <span v-if="report.table" class="muted truncate">
              {{ formatQuantity(report.table.rowCount, 'row') }},
              {{ formatQuantity(metadata.columns.length, 'column')
              }}{{ missingSummary ? `. Missing: ${missingSummary}` : '' }}
            </span>
            <AppButton v-if="isOverridden" class="reset" small @click="options = defaultOptions"
              >Reset to auto</AppButton
            >
          </div>
          <ImportPreview v-if="report.table" v-model="options" class="pane" :metadata :rows="metadata.rows" />
          <p v-else class="pane placeholder muted">The table will appear here once it can be read.</p>
        </section>
      </div>
    </div>
  </QueryResult>
</template>

<style scoped>
.import,
.panel {
  flex: 1;
  min-height: 0;
}

.panel {
  gap: var(--space-3);
  margin: calc(-1 * var(--space-1));
  padding: var(--space-1);
  overflow: auto;
}

.files {
  align-self: flex-start;
}

.panes {
  display: grid;
  flex: 1;
  grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
  gap: var(--space-3);
}

section {
  gap: var(--space-1);
  min-width: 0;

  > .row {
    min-height: 1.86rem;
    white-space: nowrap;
  }
}

h3 span {
  font-weight: 400;
}

.reset {
  flex: none;
  margin-left: auto;
}

.pane {
  flex: 1 1 0;
  min-height: 10rem;
  overflow: auto;
  border: 1px solid var(--border);
  border-radius: var(--radius);
}

.placeholder {
  display: grid;
  place-items: center;
  padding: var(--space-4);
}
</style>
