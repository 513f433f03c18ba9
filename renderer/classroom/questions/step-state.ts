import { computed } from 'vue';
import { applySetup } from '#shared/documents/lesson/changes';
import type { StepState } from '#shared/engine/results/answer-quantity';
import { workspace } from '../../state/workspace/workspace';

/** The current step as it starts, which its questions are about, whatever is on screen. */
export const stepState = computed((previous?: StepState): StepState => {
  const { lesson } = workspace.value;
  if (!lesson) return previous!;
  const { data, model, run, statistics, deviation } = applySetup(
    workspace.value,
    lesson.steps[lesson.position].setup,
  );
  return { data, model, run, statistics, deviation };
});
