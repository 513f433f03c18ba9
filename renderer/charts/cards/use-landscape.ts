import { computed, type ComputedRef, shallowRef, watch } from 'vue';
import type { PlotWindow } from '#shared/analysis/landscape/grid';
import type { CostSurface } from '#shared/plots/landscape/cost-surface';
import { useBusy } from '../../state/busy';
import { type Query, useQuery } from '../../state/engine/use-query';
import { useRunQuery } from '../../state/engine/use-run-query';
import { isGestureActive } from '../../state/workspace/gesture';
import { workspace } from '../../state/workspace/workspace';
import { runsRequest } from './run-views';

/** A landscape's paths, and the most refined cost surface so far: the same object for as long as only the runs change. */
export function useLandscape(getSettings: () => { scaled: boolean; range?: PlotWindow; aspect?: number }): {
  query: Query<'getLandscapeView'>;
  costSurface: ComputedRef<CostSurface | null>;
} {
  const query = useRunQuery(
    'getLandscapeView',
    () => {
      const { pair, plane, decibels = false } = workspace.value.plots;
      return { ...runsRequest.value, ...getSettings(), pair, plane, decibels };
    },
    (view) => view.landscape.hasUnfinishedRun,
  );
  const surfaceKey = computed(() => {
    if (!query.data.value) return null;
    const { data, model, scaled, decibels } = query.dataRequest.value!;
    return JSON.stringify({ data, model, scaled, decibels, plan: query.data.value.landscape.plan });
  });

  const best = shallowRef<{ costSurface: CostSurface; detail: number } | null>(null);
  watch(
    surfaceKey,
    () => (best.value = query.data.value && { costSurface: query.data.value.costSurface, detail: 0 }),
    {
      flush: 'sync',
    },
  );
  useBusy(() => isGestureActive.value && best.value?.costSurface.refinable === true);
  const refinement = useQuery('getRefinedCostSurface', () =>
    best.value?.costSurface.refinable && !isGestureActive.value
      ? { ...JSON.parse(surfaceKey.value!), detail: best.value.detail + 1 }
      : null,
  );
  watch(refinement.data, (costSurface) => {
    if (!costSurface) return;
    const { detail, ...request } = refinement.dataRequest.value!;
    if (JSON.stringify(request) === surfaceKey.value) best.value = { costSurface, detail };
  });
  return { query, costSurface: computed(() => best.value?.costSurface ?? null) };
}
