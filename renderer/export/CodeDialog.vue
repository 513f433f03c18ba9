<script lang="ts">
import { ref } from 'vue';

/** Module scope, so that the selection persists after the dialog closes. */
const selectedSubject = ref<'run' | 'best-fit' | 'library' | 'analyses'>('run');
</script>

<script setup lang="ts">
import { Copy, Save } from '@lucide/vue';
import { computed, watch } from 'vue';
import { createIdentifier } from '#shared/documents/scripts/data/identifiers';
import { getCopyName } from '#shared/documents/scripts/data/relative-path';
import { type LanguageName, scriptLanguages } from '#shared/documents/scripts/languages/names';
import type { Script } from '#shared/documents/scripts/script';
import { solvers } from '#shared/solvers/solvers';
import { suggestFileName } from '../document/document-state';
import AppButton from '../components/AppButton.vue';
import AppDialog from '../components/AppDialog.vue';
import NoticeBox from '../components/NoticeBox.vue';
import QueryResult from '../components/QueryResult.vue';
import SegmentedControl from '../components/fields/SegmentedControl.vue';
import { platform } from '../platform/platform';
import { runQuery } from '../state/engine/engine-client';
import { runUserAction, notifySuccess, notifyFileWritten } from '../state/notifications';
import { useQuery } from '../state/engine/use-query';
import { showsRuns } from '../state/overview-layout';
import { modelRequest, runRequest, workspace } from '../state/workspace/workspace';
import { chooseSaveTarget } from './save-file';
import { scriptLanguage as language } from './script-language';

defineEmits<{ close: [] }>();

/** MATLAB requires a script's name to be a valid identifier. */
const stem = createIdentifier(`fit ${suggestFileName('m').slice(0, -2)}`);
/** The path of the data copy that was saved for the current model. */
const copyPath = ref<string>();
watch(modelRequest, () => (copyPath.value = undefined));

const languageOptions = Object.entries(scriptLanguages).map(([value, { name }]) => ({
  value: value as LanguageName,
  label: name,
}));
const subjectOptions = computed(() => {
  const { library } = scriptLanguages[language.value];
  return [
    ...(showsRuns.value ? [{ value: 'run' as const, label: solvers[workspace.value.run.solver].label }] : []),
    { value: 'best-fit' as const, label: 'Best fit' },
    ...(library ? [{ value: 'library' as const, label: library }] : []),
    ...(language.value === 'r' ? [{ value: 'analyses' as const, label: 'Tests and comparisons' }] : []),
  ];
});
const subject = computed({
  get: () => subjectOptions.value.find(({ value }) => value === selectedSubject.value)?.value ?? 'best-fit',
  set: (value) => (selectedSubject.value = value),
});

const request = computed(() => ({
  ...(subject.value === 'run' ? runRequest.value : modelRequest.value),
  callsLibrary: subject.value === 'library',
  ...(subject.value === 'analyses' && {
    includesAnalyses: true,
    statistics: workspace.value.statistics,
    comparison: workspace.value.comparison,
  }),
  language: language.value,
  copyPath: copyPath.value,
}));
const query = useQuery('generateAnalysisScript', () => request.value);
const { data: script, error } = query;
const isReady = computed(() => script.value !== null && !query.pending.value);

/** Alternating code and comment segments; comments have odd indices. */
const segments = computed(() => script.value?.code.split(/(^ *[#%] .*)/m) ?? []);

const dataCopyNotice = {
  code: 'needs-copy',
  severity: 'info',
  message:
    'A short script cannot read this data as it stands, so this one reads a plain copy of the rows. Save that too.',
} as const;

async function copyScript(): Promise<void> {
  await navigator.clipboard.writeText(script.value!.code);
  notifySuccess('Copied the code.');
}

/** Regenerates the script for the target, since it refers to its data by a relative path. */
async function saveScript(): Promise<void> {
  const target = await chooseSaveTarget(stem, scriptLanguages[language.value]);
  if (!target) return;
  const createScript = (): Promise<Script> =>
    runQuery('generateAnalysisScript', { ...request.value, scriptPath: target.path });
  let generated = await createScript();
  if (generated.fingerprint && !copyPath.value) {
    await saveDataCopy(generated.fingerprint);
    if (!copyPath.value) return;
    generated = await createScript();
  }
  await platform.write(target, new TextEncoder().encode(generated.code));
  notifyFileWritten(
    target,
    `Saved ${target.name}${generated.dataFrom === 'inline' ? ', with the rows in it' : ''}.`,
  );
}

async function saveDataCopy(fingerprint: string): Promise<void> {
  const target = await platform.chooseTarget(getCopyName(fingerprint), [
    { name: 'CSV', extensions: ['csv'] },
  ]);
  if (!target) return;
  await runQuery('saveScriptData', { ...modelRequest.value, target });
  copyPath.value = target.path ?? target.name;
  notifyFileWritten(target);
}
</script>

<template>
  <AppDialog title="The code" wide @close="$emit('close')">
    <div class="code-panel stack">
      <div class="choices row">
        <SegmentedControl v-model="language" label="Language" :options="languageOptions" />
        <SegmentedControl v-model="subject" label="What the script repeats" :options="subjectOptions" />
      </div>
      <NoticeBox v-if="script?.fingerprint" :notice="dataCopyNotice">
        <AppButton small @click="runUserAction(() => saveDataCopy(script!.fingerprint!))"
          >Save the data…</AppButton
        >
      </NoticeBox>
      <!-- The dialog covers the notice bar, so the error is repeated here. -->
      <NoticeBox v-if="error && error.code !== 'cancelled'" :notice="error" />
      <QueryResult v-else :query class="listing">
        <pre role="region" aria-label="Script" tabindex="0"><span
          v-for="(segment, index) in segments"
          :key="index"
          :class="{ comment: index % 2 }"
        >{{ segment }}</span></pre>
      </QueryResult>
    </div>
    <template #footer>
      <div class="actions row">
        <AppButton :icon="Copy" :disabled="!isReady" @click="runUserAction(copyScript)">Copy</AppButton>
        <AppButton :icon="Save" variant="primary" :disabled="!isReady" @click="runUserAction(saveScript)"
          >Save…</AppButton
        >
      </div>
    </template>
  </AppDialog>
</template>

<style scoped>
.code-panel {
  flex: 1;
  min-height: 0;
}

.choices {
  flex-wrap: wrap;
  justify-content: space-between;
}

.choices > * {
  flex: none;
  white-space: nowrap;
}

.listing {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 6rem;
}

pre {
  flex: 1;
  margin: 0;
  padding: var(--space-3) var(--space-4);
  overflow: auto;
  border-radius: var(--radius);
  background: var(--surface-sunken);
  font: var(--text-body) / 1.5 var(--font-code);
  user-select: text;
}

/* On the left, where a message in the corner of the window does not cover them. */
.actions {
  flex: 1;
}

.comment {
  color: var(--good);
}
</style>
