<script setup lang="ts">
/** Says whose data is open, and exports it. */
import { Download } from '@lucide/vue';
import { computed } from 'vue';
import AppButton from '../../components/AppButton.vue';
import { chooseSaveTarget } from '../../export/save-file';
import { runQuery } from '../../state/engine/engine-client';
import { notifyFileWritten, runUserAction } from '../../state/notifications';
import { workspace } from '../../state/workspace/workspace';

const draw = computed(() => workspace.value.data.sources[0]?.draw);

async function exportData(): Promise<void> {
  const target = await chooseSaveTarget(`data-${draw.value!.studentId}`, { name: 'CSV', extension: 'csv' });
  if (!target) return;
  await runQuery('saveIncludedRows', { data: workspace.value.data, target });
  notifyFileWritten(target);
}
</script>

<template>
  <div v-if="draw" class="row note">
    <p class="muted small">
      This data is {{ draw.method === 'simulation' ? 'simulated' : 'resampled' }} for your ID.
    </p>
    <AppButton
      small
      :icon="Download"
      title="The rows in use, as CSV for Octave, Python or R"
      @click="runUserAction(exportData)"
    >
      Export my data…
    </AppButton>
  </div>
</template>

<style scoped>
.note {
  flex-wrap: wrap;
  justify-content: space-between;
}
</style>
