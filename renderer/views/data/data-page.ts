import { shallowRef } from 'vue';
import { showView, workspace } from '../../state/workspace/workspace';

type DataPage = 'table' | 'explore' | 'import';

export const dataPages: { value: DataPage; label: string; getUnavailableReason?(): string | false }[] = [
  { value: 'table', label: 'Table' },
  { value: 'explore', label: 'Explore' },
  {
    value: 'import',
    label: 'How it was read',
    getUnavailableReason: () =>
      workspace.value.data.sources.length === 0 && 'These points come from no file.',
  },
];
export const dataPage = shallowRef<DataPage>('table');

export const explorationTabs = [
  { value: 'scatterplots', label: 'Scatterplots', requirement: 'two numeric columns' },
  { value: 'correlations', label: 'Correlations', requirement: 'two numeric columns' },
  { value: 'box-plots', label: 'Box plots', requirement: 'a numeric column' },
  {
    value: 'cross-tabulation',
    label: 'Cross-tabulation',
    requirement: 'two columns of categories, or of a few repeated numbers',
  },
] as const;

export function showExploration(): void {
  dataPage.value = 'explore';
  showView('data');
}
