<script setup lang="ts">
import { Save } from '@lucide/vue';
import { useEventListener } from '@vueuse/core';
import { computed } from 'vue';
import type { FileRef } from '#shared/base/files';
import { formatQuantity } from '#shared/base/format';
import AppButton from '../../components/AppButton.vue';
import NoticeBox from '../../components/NoticeBox.vue';
import QueryResult from '../../components/QueryResult.vue';
import SegmentedControl from '../../components/fields/SegmentedControl.vue';
import { platform } from '../../platform/platform';
import { runCommand } from '../../state/commands';
import { runUserAction } from '../../state/notifications';
import { useQuery } from '../../state/engine/use-query';
import CasePrediction from './CasePrediction.vue';
import FilePrediction from './FilePrediction.vue';
import {
  predictionMode,
  predictionModes as modes,
  currentModelSource,
  receiveDroppedFiles,
} from './prediction-inputs';
import InversePrediction from './InversePrediction.vue';

/** Without a file, the model is the best fit of the open data. */
const props = defineProps<{ modelFile?: FileRef }>();

const source = computed(() => (props.modelFile ? { file: props.modelFile } : currentModelSource.value));
const query = useQuery('inspectModel', () => source.value);
const model = query.data;

// The capture phase runs before the window's own handler, which would replace the model with the file.
useEventListener(
  'drop',
  (event) => {
    const droppedFiles = [...(event.dataTransfer?.files ?? [])];
    if (droppedFiles.length === 0 || !model.value) return;
    event.preventDefault();
    void runUserAction(async () => receiveDroppedFiles(await platform.acceptDropped(droppedFiles)));
  },
  { capture: true },
);
</script>

<template>
  <QueryResult :query class="predict">
    <template v-if="model">
      <div class="heading row">
        <SegmentedControl
          v-model="predictionMode"
          label="Predict for"
          :options="model.solvableColumns.length > 0 ? modes : modes.slice(0, 2)"
        />
        <p class="equation">{{ model.equation }}</p>
        <p v-if="modelFile" class="muted small">
          Fitted to {{ formatQuantity(model.training.rowsUsed, 'row') }} of {{ model.training.name }}
        </p>
        <AppButton v-else :icon="Save" @click="runCommand('save-model')">Save model…</AppButton>
      </div>
      <NoticeBox v-for="notice in model.notices" :key="notice.code" :notice />
      <div class="content stack">
        <FilePrediction v-if="predictionMode === 'file'" :source :columns="model.columns" />
        <InversePrediction
          v-else-if="predictionMode === 'inverse' && model.solvableColumns.length > 0"
          :source
          :model
        />
        <CasePrediction v-else :source />
      </div>
    </template>
  </QueryResult>
</template>

<style scoped>
.predict.result {
  gap: var(--space-2);
}

.heading {
  flex-wrap: wrap;
  justify-content: space-between;
  column-gap: var(--space-4);
}

.equation {
  flex: 1 1 12rem;
  min-width: 0;
  font-weight: 600;
  overflow-wrap: break-word;

  @container view (width < 60rem) {
    flex-basis: 100%;
    order: 1;
  }
}

.content {
  position: relative;
  flex: 1;
  min-height: 0;
  overflow-y: auto;
}
</style>
