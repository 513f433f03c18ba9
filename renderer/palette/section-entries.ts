/** The entries of the lists of sections and methods that the views show. */
import { scriptLanguages, type LanguageName } from '#shared/documents/scripts/languages/names';
import { modelFile } from '../document/opening/open-files';
import { scriptLanguage } from '../export/script-language';
import { runCommand } from '../state/commands';
import { setExploration } from '../state/workspace/exploration';
import { hasWorkspace, setStatistics, showView, workspace } from '../state/workspace/workspace';
import { dataPage, dataPages, explorationTabs, showExploration } from '../views/data/data-page';
import { optimiserPanels, selectedPanel } from '../views/optimiser/panels/panel-state';
import { predictionMode, predictionModes } from '../views/predict/prediction-inputs';
import {
  effectKinds,
  intervalOptions,
  showStatisticsSection,
  statisticsSections,
  validationMethods,
} from '../views/statistics/sections';
import { hasTestSet } from '../views/statistics/validation-state';
import { NO_DATA_REASON, type PaletteEntry, requireWorkspace } from './palette-entry';
import { revealFeature } from './reveal-control';

interface Section<Value> {
  value: Value;
  label: string;
  getUnavailableReason?: PaletteEntry['getUnavailableReason'];
}

const createEntries = <Value extends string>(
  idPrefix: string,
  group: string,
  sections: readonly Section<Value>[],
  show: (value: Value) => unknown,
  labelSuffix = '',
): PaletteEntry[] =>
  sections.map(({ value, label, getUnavailableReason }) =>
    requireWorkspace({
      id: `${idPrefix}:${value}`,
      label: label + labelSuffix,
      group,
      getUnavailableReason,
      run: () => show(value),
    }),
  );

const languages = Object.entries(scriptLanguages).map(([value, { name }]) => ({
  value: value as LanguageName,
  label: name,
}));

export const listSectionEntries = (): PaletteEntry[] => [
  ...createEntries('statistics', 'Statistics', statisticsSections, showStatisticsSection),
  ...createEntries('effects', 'Statistics › Effects', effectKinds, (effects) => {
    setExploration({ effects }, { undoable: false });
    showStatisticsSection('effects');
  }),
  ...createEntries('validation', 'Statistics › Validation', validationMethods, async (method) => {
    showStatisticsSection('validation');
    // The section's own control asks for the test set.
    if (method === 'test-set' && !hasTestSet.value) (await revealFeature('Test set'))?.click();
    else setStatistics({ validation: { ...workspace.value.statistics.validation, method } });
  }),
  ...createEntries(
    'intervals',
    'Statistics › Coefficients',
    intervalOptions,
    (intervals) => (setStatistics({ intervals }), showStatisticsSection('coefficients')),
    ' intervals',
  ),
  ...createEntries('data', 'Data', dataPages, (page) => ((dataPage.value = page), showView('data'))),
  ...createEntries('explore', 'Data › Explore', explorationTabs, (section) => {
    setExploration({ section }, { undoable: false });
    showExploration();
  }),
  ...createEntries('optimiser', 'Optimiser', optimiserPanels, (panel) => {
    selectedPanel.value = panel;
    showView('optimiser');
  }),
  ...predictionModes.map(({ value, label }) => ({
    id: `predict:${value}`,
    label,
    group: 'Predict',
    getUnavailableReason: () => !hasWorkspace() && !modelFile.value && NO_DATA_REASON,
    async run() {
      predictionMode.value = value;
      showView('predict');
      await revealFeature(label);
    },
  })),
  ...createEntries(
    'code',
    'Show the code',
    languages,
    (language) => ((scriptLanguage.value = language), runCommand('show-code')),
    ' script',
  ),
];
