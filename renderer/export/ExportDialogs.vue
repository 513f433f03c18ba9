<script setup lang="ts">
import { ref, watch } from 'vue';
import StudentExportDialog from './StudentExportDialog.vue';
import { suggestFileName } from '../document/document-state';
import { platform } from '../platform/platform';
import { useCommand } from '../state/commands';
import { runQuery } from '../state/engine/engine-client';
import { notifyFileWritten, notifySuccess } from '../state/notifications';
import { documentId, hasWorkspace, workspace } from '../state/workspace/workspace';
import CodeDialog from './CodeDialog.vue';
import { chooseSaveTarget, saveFile } from './save-file';

const openDialog = ref<'code' | 'students' | null>(null);
watch(documentId, () => (openDialog.value = null));

function requestReport(): Promise<string> {
  const { data, model, run, pinned, plots, notes, statistics, comparison, testSources } = workspace.value;
  return runQuery('generateReport', {
    data,
    model,
    run,
    pinned,
    plots,
    exploration: workspace.value.exploration,
    notes,
    statistics,
    comparison,
    testSources,
  });
}

/** Generates the report first, so that a fit error is reported before the save dialog opens. */
async function exportHtml(): Promise<void> {
  const html = await requestReport();
  await saveFile(suggestFileName('report'), { name: 'Web page', extension: 'html' }, () => html);
}

async function exportPdf(): Promise<void> {
  const target = await platform.printToPdf(await requestReport(), suggestFileName('pdf'));
  if (target) notifySuccess(`Saved ${target.name}.`);
}

async function exportTable(): Promise<void> {
  const { data, model } = workspace.value;
  const target = await chooseSaveTarget(suggestFileName('table'), { name: 'CSV', extension: 'csv' });
  if (!target) return;
  const { hasFit } = await runQuery('saveDataTable', { data, model, target });
  notifyFileWritten(
    target,
    `Saved ${target.name}${hasFit ? ', with the fitted values' : ', without fitted values: the model has no fit'}.`,
  );
}

useCommand('export-table', exportTable, hasWorkspace);
useCommand('export-report', exportHtml, hasWorkspace);
useCommand('export-pdf', exportPdf, hasWorkspace);
useCommand('show-code', () => (openDialog.value = 'code'), hasWorkspace);
useCommand('export-students', () => (openDialog.value = 'students'), hasWorkspace);
</script>

<template>
  <CodeDialog v-if="openDialog === 'code'" @close="openDialog = null" />
  <StudentExportDialog v-if="openDialog === 'students'" @close="openDialog = null" />
</template>
