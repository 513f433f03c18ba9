import { computed, shallowRef } from 'vue';
import { isUnfinished } from '#shared/solvers/run';
import { useQuery } from './use-query';
import { useRunQuery } from './use-run-query';
import { showsRuns } from '../overview-layout';
import { modelRequest, openWorkspace, runRequest, workspace } from '../workspace/workspace';

/** True while a new document's fit plot is being computed, which its run would delay. */
export const isAwaitingFitPlot = shallowRef(false);

/** Queries shared by several views. */
export const tableSummaryQuery = useQuery(
  'getTableSummary',
  () => openWorkspace.value && { data: workspace.value.data },
);
export const fitSummaryQuery = useQuery('getFitSummary', () => openWorkspace.value && modelRequest.value);
export const runSummaryQuery = useRunQuery(
  'getRunSummary',
  () => (showsRuns.value && !isAwaitingFitPlot.value ? runRequest.value : null),
  isUnfinished,
);

/** The error of the table query or, failing that, of the fit query. */
export const dataError = computed(() => tableSummaryQuery.error.value ?? fitSummaryQuery.error.value);
/** On a canvas without sources, the no-rows error is displayed as a prompt to draw points. */
export const isEmptyCanvas = computed(
  () => dataError.value?.code === 'no-rows' && workspace.value.data.sources.length === 0,
);
