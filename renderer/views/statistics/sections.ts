/** The sections of the Statistics view and their methods, which the view and the palette list. */
import type { StatisticsSettings } from '#shared/analysis/statistics-settings';
import { getImageWidth } from '#shared/design/image-width';
import { getFamily } from '#shared/families/registry';
import { fitSummaryQuery } from '../../state/engine/shared-queries';
import { setStatistics, showView, workspace } from '../../state/workspace/workspace';

export type SectionName = NonNullable<StatisticsSettings['section']>;

function checkClasses(): string | false {
  const { hasClasses, classLoss } = getFamily(workspace.value.model);
  return !hasClasses && !classLoss && 'It needs a model of classes, such as a logistic one.';
}

function checkImages(): string | false {
  const fit = fitSummaryQuery.data.value;
  return (
    checkClasses() || (!(fit && getImageWidth(fit)) && 'It needs predictors that are the pixels of an image.')
  );
}

export const statisticsSections: {
  value: SectionName;
  label: string;
  getUnavailableReason?(): string | false;
}[] = [
  { value: 'coefficients', label: 'Coefficients' },
  {
    value: 'parameters',
    label: 'Parameters',
    getUnavailableReason: () =>
      !workspace.value.model.equation && 'It needs a curve that is fitted by its equation.',
  },
  { value: 'effects', label: 'Effects' },
  { value: 'tests', label: 'Tests' },
  { value: 'diagnostics', label: 'Diagnostics' },
  { value: 'classification', label: 'Classification', getUnavailableReason: checkClasses },
  { value: 'images', label: 'Images', getUnavailableReason: checkImages },
  { value: 'validation', label: 'Validation' },
  { value: 'compare', label: 'Compare' },
  { value: 'tables', label: 'Tables' },
];

export const effectKinds = [
  { value: 'effects', label: 'Effect plots' },
  { value: 'added-variables', label: 'Added-variable plots' },
  { value: 'residuals', label: 'Residuals by predictor' },
] as const;

export const validationMethods = [
  { value: 'k-fold', label: 'k-fold' },
  { value: 'hold-out', label: 'Hold-out' },
  { value: 'leave-one-out', label: 'Leave one out' },
  { value: 'test-set', label: 'Test set' },
] as const;

export const intervalOptions = [
  { value: 'wald', label: 'Wald' },
  { value: 'profile', label: 'Profile' },
  { value: 'bootstrap', label: 'Bootstrap' },
] as const;

export function showStatisticsSection(section: SectionName): void {
  setStatistics({ section }, { undoable: false });
  showView('statistics');
}
