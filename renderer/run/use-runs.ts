import { computed, type ComputedRef } from 'vue';
import type { RunSummary } from '#shared/analysis/run/summary';
import { hasQuadraticPenalty } from '#shared/penalties/registry';
import { isUnfinished } from '#shared/solvers/run';
import { runSummaryQuery } from '../state/engine/shared-queries';
import type { QueryStatus } from '../state/engine/use-query';
import { useRunQuery } from '../state/engine/use-run-query';
import { showsRuns } from '../state/overview-layout';
import { modelRequest, workspace } from '../state/workspace/workspace';

export interface SlottedRunSummary extends RunSummary {
  /** 0 for the active run, which the controls edit. */
  slot: number;
}

/** The active run, then the pinned runs, omitting those not yet computed. */
export function useRuns(): { runs: ComputedRef<SlottedRunSummary[]>; status: QueryStatus } {
  const pins = useRunQuery(
    'getPinnedSummaries',
    () => {
      const { pinned } = workspace.value;
      if (pinned.length === 0 || !showsRuns.value) return null;
      return { ...modelRequest.value, pinned };
    },
    (summaries) => summaries.some(isUnfinished),
  );
  const runs = computed(() => {
    const activeRun = runSummaryQuery.data.value;
    return [...(activeRun ? [{ ...activeRun, slot: 0 }] : []), ...(pins.data.value ?? [])];
  });
  const pending = computed(() => runSummaryQuery.pending.value || pins.pending.value);
  const error = computed(() => runSummaryQuery.error.value ?? pins.error.value);
  return { runs, status: { pending, error } };
}

/** Ridge and the lasso penalise θ in the run's coordinates, so a run whose scaling differs from the model's has another optimum. */
export function hasOwnPenalty({ settings }: SlottedRunSummary): boolean {
  const { model } = workspace.value;
  return hasQuadraticPenalty(model) && settings.scale !== model.ridgeOnScaled;
}
