/** State that the plots of the runs share: one timeline, and one query for its selected step. */
import { createSharedComposable, refDebounced } from '@vueuse/core';
import { computed, type ComputedRef, shallowRef, watch, type WatchSource } from 'vue';
import type { PlotWindow } from '#shared/analysis/landscape/grid';
import { applyRunChange } from '#shared/documents/workspace/changes';
import type { QueryName } from '#shared/engine/protocol';
import type { PlotSettings } from '#shared/plots/plot-settings';
import { solvers } from '#shared/solvers/solvers';
import type { Query } from '../../state/engine/use-query';
import { useRunQuery } from '../../state/engine/use-run-query';
import { showsRuns } from '../../state/overview-layout';
import { runRequest, setPlots, updateWorkspace, workspace } from '../../state/workspace/workspace';

const STALE_TIMEOUT_MS = 400;

/** One setting, so that its dependents are not invalidated when another changes. */
export const usePlotSetting = <Key extends keyof PlotSettings>(key: Key): ComputedRef<PlotSettings[Key]> =>
  computed(() => workspace.value.plots[key]);

export const runsRequest = computed(() => ({
  ...runRequest.value,
  pinned: workspace.value.pinned,
  axisScales: workspace.value.exploration?.axisScales,
}));
export const showsResiduals = computed(
  () => workspace.value.plots.residuals ?? workspace.value.plots.step !== undefined,
);

/** Fixes the fit plot's ranges while its points are edited. */
export const fitWindow = shallowRef<PlotWindow | undefined>();

export const showsGradient = shallowRef(false);

export const useConvergence = createSharedComposable(() =>
  useRunQuery(
    'getConvergenceView',
    () => {
      const { costAxis, gradientAxis, iterationAxis } = workspace.value.plots;
      return { ...runsRequest.value, costAxis, gradientAxis, iterationAxis, gradient: showsGradient.value };
    },
    (view) => view.hasUnfinishedRun,
  ),
);

export const useRunsAtStep = createSharedComposable(() =>
  useRunQuery(
    'getRunsAtStep',
    () =>
      showsRuns.value
        ? {
            ...runsRequest.value,
            step: workspace.value.plots.step,
            window: fitWindow.value,
            residuals: showsResiduals.value,
          }
        : null,
    (view) => view.hasUnfinishedRun,
  ),
);

/** True while none of the sources has changed for `milliseconds`. */
export function useSettled(sources: WatchSource[], milliseconds: number): ComputedRef<boolean> {
  const changes = shallowRef(0);
  watch(sources, () => changes.value++, { flush: 'sync' });
  const settledCount = refDebounced(changes, milliseconds);
  return computed(() => settledCount.value === changes.value);
}

/** True once a response has been stale for `STALE_TIMEOUT_MS`. During a drag, new responses keep it false. */
export function useStale<Name extends QueryName>({
  pending,
  data: answer,
}: Query<Name>): ComputedRef<boolean> {
  const isSettled = useSettled([pending, answer], STALE_TIMEOUT_MS);
  return computed(() => pending.value && isSettled.value);
}

/** The last step is stored as undefined, so that the views stay at the end of a run that grows. */
export function showStep(step: number, lastStep: number): void {
  const next = step >= lastStep ? undefined : Math.max(0, Math.round(step));
  if (next !== workspace.value.plots.step) setPlots({ step: next }, { undoable: false });
}

/** Starts the active run from a θ in the data's units. A dragged θ is shown by going to step 0. */
export function setRunStart(start: number[], plots: PlotSettings): void {
  // A closed form has no start, so gradient descent replaces it.
  const { solver: selected } = workspace.value.run;
  const solver = solvers[selected].uses.includes('start') ? selected : 'gradient';
  updateWorkspace(
    (current) => applyRunChange({ ...current, plots: { ...current.plots, ...plots } }, { start, solver }),
    {
      gesture: 'start',
    },
  );
}
