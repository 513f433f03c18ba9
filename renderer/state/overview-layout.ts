import { computed } from 'vue';
import type { OverviewLayout } from '#shared/platform/platform';
import { platform } from '../platform/platform';
import { useCommand } from './commands';
import { hasWorkspace, setPlots, showView, workspace } from './workspace/workspace';

export const isAnalysisLayout = computed(() => hasWorkspace() && workspace.value.plots.layout === 'analysis');

/** Under the Analysis layout only the Optimiser view shows runs, so no other view starts one. */
export const showsRuns = computed(
  () => hasWorkspace() && (!isAnalysisLayout.value || workspace.value.view === 'optimiser'),
);

export function showRunControls(): void {
  if (!showsRuns.value) showView('optimiser');
}

/** The layout also becomes that of the data files that are opened later. A workbook has its own. */
export function selectLayout(layout: OverviewLayout): void {
  platform.setOverviewLayout(layout);
  setPlots({ layout: layout === 'analysis' ? layout : undefined });
  showView('overview');
}

export function useLayoutCommands(): void {
  useCommand(
    'analysis-layout',
    () => selectLayout('analysis'),
    () => hasWorkspace() && !isAnalysisLayout.value,
  );
  useCommand(
    'optimiser-layout',
    () => selectLayout('optimiser'),
    () => isAnalysisLayout.value,
  );
}
