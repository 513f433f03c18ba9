<script setup lang="ts">
import { computed } from 'vue';
import { isDeepEqual } from '#shared/base/deep-equal';
import { createWorkspace } from '#shared/documents/workspace/changes';
import type { Simulation } from '#shared/table/generated-data';
import PlotView from '../charts/PlotView.vue';
import AppButton from '../components/AppButton.vue';
import AppDialog from '../components/AppDialog.vue';
import SegmentedControl from '../components/fields/SegmentedControl.vue';
import NoticeBox from '../components/NoticeBox.vue';
import { markUnsaved } from '../document/document-state';
import { confirmDiscard } from '../document/workbook-file';
import { runQuery } from '../state/engine/engine-client';
import { useQuery } from '../state/engine/use-query';
import { runUserAction } from '../state/notifications';
import { replaceWorkspace, updateWorkspace } from '../state/workspace/workspace';
import RedrawPanel from './RedrawPanel.vue';
import { openSimulation, simulation, simulationPage } from './simulation-state';
import SimulationForm from './SimulationForm.vue';

const pages = [
  { value: 'sample', label: 'One sample' },
  { value: 'redraws', label: 'Many samples' },
] as const;

const {
  data: plot,
  error,
  pending,
} = useQuery('previewSimulation', () => ({ simulation: simulation.value }));
const inputError = computed(() => (error.value?.code === 'cancelled' ? null : error.value));

const listColumnNames = ({ predictors, equation }: Simulation): string[] => [
  ...predictors.map(({ name }) => name),
  equation.split(/[=~]/)[0].trim(),
];
const hasOpenColumns = computed(
  () =>
    !!openSimulation.value &&
    isDeepEqual(listColumnNames(openSimulation.value), listColumnNames(simulation.value)),
);

async function openAsData(): Promise<void> {
  const { data, model } = await runQuery('storeSimulation', { simulation: simulation.value });
  if (!(await confirmDiscard())) return;
  replaceWorkspace(createWorkspace(data, model));
  markUnsaved();
}

/** Keeps the import options, edits, model, notes and lesson. */
async function replaceRows(): Promise<void> {
  const [source] = (await runQuery('storeSimulation', { simulation: simulation.value })).data.sources;
  updateWorkspace(({ data, ...current }) => ({
    ...current,
    data: { ...data, sources: [{ ...source, options: data.sources[0].options }] },
  }));
  simulationPage.value = null;
}
</script>

<template>
  <AppDialog title="Simulate data" wide @close="simulationPage = null">
    <div class="columns">
      <SimulationForm :error="inputError" />
      <section class="results stack" aria-label="Preview">
        <SegmentedControl v-model="simulationPage" class="pages" label="Show" :options="pages" />
        <NoticeBox v-if="inputError" :notice="inputError" role="alert" />
        <RedrawPanel v-else-if="simulationPage === 'redraws'" />
        <div v-else class="plot">
          <PlotView :plot :is-stale="pending" />
        </div>
      </section>
    </div>
    <template #footer>
      <AppButton @click="simulationPage = null">Cancel</AppButton>
      <AppButton
        v-if="hasOpenColumns"
        :disabled="!!inputError"
        title="Keep the model, edits, notes and lesson"
        @click="runUserAction(replaceRows)"
      >
        Replace the open rows
      </AppButton>
      <AppButton variant="primary" :disabled="!!inputError" @click="runUserAction(openAsData)"
        >Open as data</AppButton
      >
    </template>
  </AppDialog>
</template>

<style scoped>
.columns {
  display: grid;
  flex: 1;
  grid-template-columns: 22rem minmax(0, 1fr);
  gap: var(--space-4);
  min-height: 0;

  > * {
    padding: var(--space-1);
    overflow: auto;
  }
}

.pages {
  align-self: start;
}

.plot {
  position: relative;
  flex: 1;
  min-height: 16rem;

  > * {
    position: absolute;
    inset: 0;
  }
}

@media (width < 760px) {
  .columns {
    flex: none;
    grid-template-columns: minmax(0, 1fr);
  }
}
</style>
