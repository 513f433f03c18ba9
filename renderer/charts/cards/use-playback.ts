import { useRafFn } from '@vueuse/core';
import { type Ref, watch } from 'vue';
import { documentId, workspace } from '../../state/workspace/workspace';
import { showStep } from './run-views';

/** Slow enough for the first steps to be counted. */
const INITIAL_STEPS_PER_SECOND = 4;
const MAX_DURATION_SECONDS = 9;

/** Plays the timeline, accelerating so that even a very long run takes only a few seconds. */
export function usePlayback(lastStep: Readonly<Ref<number>>): {
  isPlaying: Readonly<Ref<boolean>>;
  togglePlayback(): void;
} {
  let position = 0;
  const getSelectedStep = (): number | undefined => workspace.value.plots.step;

  const { isActive, pause, resume } = useRafFn(
    ({ delta }) => {
      // Any other change of the step stops the playback.
      if (getSelectedStep() !== Math.floor(position)) return pause();
      const growth = Math.log1p(lastStep.value / INITIAL_STEPS_PER_SECOND) / MAX_DURATION_SECONDS;
      position += ((INITIAL_STEPS_PER_SECOND + growth * position) * Math.min(delta, 100)) / 1000;
      showStep(Math.floor(position), lastStep.value);
      if (position >= lastStep.value) pause();
    },
    { immediate: false },
  );
  watch(documentId, pause);

  function togglePlayback(): void {
    if (isActive.value) return pause();
    position = (getSelectedStep() ?? Infinity) < lastStep.value ? getSelectedStep()! : 0;
    showStep(position, lastStep.value);
    resume();
  }
  return { isPlaying: isActive, togglePlayback };
}
