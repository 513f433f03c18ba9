<script setup lang="ts">
import { computed, watch } from 'vue';
import { formatQuantity } from '#shared/base/format';
import { createGradebook, describeGradebook, formatGradebookCsv } from '#shared/documents/marking/gradebook';
import AppButton from '../components/AppButton.vue';
import AppCard from '../components/AppCard.vue';
import QueryResult from '../components/QueryResult.vue';
import TabList from '../components/TabList.vue';
import { chooseSaveTarget, saveFile } from '../export/save-file';
import { runQuery } from '../state/engine/engine-client';
import { useQuery } from '../state/engine/use-query';
import { notifyFileWritten, runUserAction } from '../state/notifications';
import { workspace } from '../state/workspace/workspace';
import {
  chooseReturnedFiles,
  clearReturnedFiles,
  markedResult,
  markingSection,
  returnedFiles,
} from './marking-state';
import RejectedFiles from './RejectedFiles.vue';
import StudentsSection from './StudentsSection.vue';
import WrongAnswers from './WrongAnswers.vue';

const request = computed(() => {
  const { data, lesson } = workspace.value;
  return { data, lesson, files: returnedFiles.value };
});
const isCurrent = computed(() => markedResult.value?.requestJson === JSON.stringify(request.value));
const query = useQuery('markSubmissions', () =>
  isCurrent.value || returnedFiles.value.length === 0 ? null : request.value,
);
watch(query.data, (marked) => {
  if (marked) markedResult.value = { requestJson: JSON.stringify(query.dataRequest.value), marked };
});

const marking = computed(() => workspace.value.marking);
const gradebook = computed(
  () => markedResult.value && createGradebook(markedResult.value.marked, marking.value),
);
const canExport = computed(() => isCurrent.value && gradebook.value!.rows.length > 0);
const manualCount = computed(() => marking.value?.manualMarks?.length ?? 0);
const sections = computed(() => [
  { value: 'students' as const, label: 'Students' },
  { value: 'wrong' as const, label: 'Wrong answers' },
  { value: 'rejected' as const, label: `Not counted (${gradebook.value?.rejectedFiles.length})` },
]);
const components = { students: StudentsSection, wrong: WrongAnswers, rejected: RejectedFiles };

const getFileStem = (suffix: string): string => `${gradebook.value!.title} ${suffix}`;

const exportMarks = (): Promise<void> =>
  saveFile(getFileStem('marks'), { name: 'CSV', extension: 'csv' }, () =>
    formatGradebookCsv(gradebook.value!),
  );

async function exportFeedback(): Promise<void> {
  const content = { gradebook: gradebook.value!, lesson: workspace.value.lesson! };
  const target = await chooseSaveTarget(getFileStem('feedback'), { name: 'Zip file', extension: 'zip' });
  if (!target) return;
  await runQuery('saveFeedbackPages', { ...content, target });
  notifyFileWritten(target, `Saved ${target.name}, with a page for each student.`);
}
</script>

<template>
  <AppCard class="marking" title="Marking">
    <template v-if="returnedFiles.length > 0" #actions>
      <AppButton small @click="runUserAction(chooseReturnedFiles)">Add files…</AppButton>
      <AppButton small @click="clearReturnedFiles">Clear the files</AppButton>
      <AppButton small :disabled="!canExport" @click="runUserAction(exportMarks)">Export marks…</AppButton>
      <AppButton small :disabled="!canExport" @click="runUserAction(exportFeedback)"
        >Export feedback…</AppButton
      >
    </template>
    <div v-if="returnedFiles.length === 0" class="empty stack">
      <p>Drop the files that students handed in here: singly, in a folder or in a zip file.</p>
      <p v-if="manualCount > 0" class="muted">
        This workbook holds {{ formatQuantity(manualCount, 'mark') }} of your own, which will apply again.
      </p>
      <AppButton variant="primary" @click="runUserAction(chooseReturnedFiles)">Choose files…</AppButton>
    </div>
    <QueryResult v-else :query>
      <template v-if="gradebook">
        <div class="sections row">
          <TabList v-model="markingSection" label="Marking" :tabs="sections" />
          <p class="muted" role="status">{{ describeGradebook(gradebook) }}</p>
        </div>
        <component :is="components[markingSection]" :gradebook />
      </template>
    </QueryResult>
  </AppCard>
</template>

<style scoped>
.marking {
  flex: 1;
  gap: var(--space-2);
}

.empty {
  align-items: center;
  margin: auto;
  text-align: center;
}

.sections {
  flex-wrap: wrap;
  justify-content: space-between;
  border-bottom: 1px solid var(--border);
}
</style>
