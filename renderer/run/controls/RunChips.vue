<script setup lang="ts">
import { Pin, X } from '@lucide/vue';
import { useTemplateRef, nextTick } from 'vue';
import { describeSettings } from '#shared/analysis/run/describe-settings';
import { getRunLetter } from '#shared/plots/palette';
import { solvers } from '#shared/solvers/solvers';
import AppButton from '../../components/AppButton.vue';
import { workspace } from '../../state/workspace/workspace';
import { canPin, pinRun, unpinRun } from '../pins';
import RunName from '../RunName.vue';

const pinButton = useTemplateRef('pinButton');

async function removePin(slot: number): Promise<void> {
  unpinRun(slot);
  await nextTick();
  pinButton.value?.$el.focus();
}
</script>

<template>
  <div class="chips" role="group" aria-label="Pinned runs">
    <AppButton
      v-for="{ slot, run } in workspace.pinned"
      :key="slot"
      small
      :label="`Unpin run ${getRunLetter(slot)}: ${solvers[run.solver].label}, ${describeSettings(run)}`"
      @click="removePin(slot)"
    >
      <RunName :slot-index="slot" /><X class="muted" aria-hidden="true" />
    </AppButton>
    <AppButton ref="pinButton" small :icon="Pin" :disabled="!canPin" @click="pinRun">Pin this run</AppButton>
  </div>
</template>

<style scoped>
.chips {
  display: flex;
  flex-wrap: wrap;
  gap: var(--space-1);

  > .button.small[aria-label] {
    gap: 0.1em;
    padding: 0 var(--space-1);
  }
}
</style>
