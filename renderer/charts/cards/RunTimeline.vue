<script setup lang="ts">
import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Pause, Play } from '@lucide/vue';
import { computed } from 'vue';
import { formatCount, formatNumber } from '#shared/base/format';
import AppButton from '../../components/AppButton.vue';
import ColorSwatch from '../ColorSwatch.vue';
import { usePlotSetting, showStep, useConvergence, useStale, useSettled, useRunsAtStep } from './run-views';
import { usePlayback } from './use-playback';

const MAX_VISIBLE_THETAS = 3;
/** The characters that fit the readout, beyond which a number would be truncated. */
const MAX_THETA_LENGTH = 24;
const ANNOUNCE_DELAY_MS = 400;

const convergence = useConvergence();
const atStep = useRunsAtStep();
const isStale = useStale(atStep);
const requestedStep = usePlotSetting('step');

const lastStep = computed(() => convergence.data.value?.lastStep ?? 0);
const step = computed(() => Math.min(requestedStep.value ?? Infinity, lastStep.value));
const stepLabel = computed(() => `Step ${formatCount(step.value)} of ${formatCount(lastStep.value)}`);
const runState = computed(() => (isStale.value ? undefined : atStep.data.value?.runStates[0]));
const theta = computed(() => {
  const values = runState.value?.theta ?? [];
  const formatted = values.slice(0, MAX_VISIBLE_THETAS).map((value) => formatNumber(value));
  while (formatted.join(', ').length > MAX_THETA_LENGTH) formatted.pop();
  return [...formatted, ...(values.length > formatted.length ? ['…'] : [])].join(', ');
});

const { isPlaying, togglePlayback: toggle } = usePlayback(lastStep);
const isSettled = useSettled([runState], ANNOUNCE_DELAY_MS);
/** Announced once a manual change of the step or θ has settled. */
const stepAnnouncement = computed(() =>
  runState.value && requestedStep.value !== undefined && isSettled.value && !isPlaying.value
    ? `At step ${formatCount(runState.value.step)}, J is ${formatNumber(runState.value.cost)} and θ is ${theta.value}.`
    : '',
);
const goToStep = (to: number): void => showStep(to, lastStep.value);
</script>

<template>
  <section class="timeline row" aria-label="Timeline">
    <fieldset class="row" :disabled="lastStep === 0">
      <AppButton small variant="quiet" :icon="ChevronFirst" label="Go to the start" @click="goToStep(0)" />
      <AppButton small variant="quiet" :icon="ChevronLeft" label="Step back" @click="goToStep(step - 1)" />
      <AppButton
        small
        variant="primary"
        :icon="isPlaying ? Pause : Play"
        :label="isPlaying ? 'Pause' : 'Play'"
        @click="toggle"
      />
      <AppButton
        small
        variant="quiet"
        :icon="ChevronRight"
        label="Step forward"
        @click="goToStep(step + 1)"
      />
      <AppButton
        small
        variant="quiet"
        :icon="ChevronLast"
        label="Go to the end"
        @click="goToStep(lastStep)"
      />
    </fieldset>
    <input
      type="range"
      aria-label="Step shown"
      min="0"
      :max="lastStep"
      :value="step"
      :aria-valuetext="stepLabel"
      :disabled="lastStep === 0"
      @input="goToStep(($event.target as HTMLInputElement).valueAsNumber)"
    />
    <p class="readout row">
      <span class="step" data-reading="step">{{ stepLabel }}</span>
      <template v-if="runState">
        <ColorSwatch color-role="run0" />
        <span class="cost"
          ><span class="muted">J</span> <b data-reading="cost">{{ formatNumber(runState.cost, 5) }}</b></span
        >
        <span class="truncate"
          ><span class="muted">θ</span> <b data-reading="theta">{{ theta }}</b></span
        >
      </template>
    </p>
    <span class="visually-hidden" aria-live="polite">{{ stepAnnouncement }}</span>
  </section>
</template>

<style scoped>
.timeline {
  flex-wrap: wrap;
  gap: var(--space-1) var(--space-3);
  padding: var(--space-1) var(--space-3) var(--space-1) var(--space-2);
  border: 1px solid var(--border);
  border-radius: var(--radius-large);
  background: var(--surface);
}

fieldset {
  gap: 2px;
  margin: 0;
  padding: 0;
  border: 0;
}

input {
  flex: 1 1 8rem;
}

/* Its size is fixed, so that changing digits shift nothing else. */
.readout {
  flex: 0 1 33rem;
  min-width: 0;
  height: 1.86rem;
  contain: strict;
  white-space: nowrap;
}

.step {
  min-width: 10rem;
}

.cost {
  min-width: 6.4rem;
}

b {
  font-weight: 550;
}
</style>
