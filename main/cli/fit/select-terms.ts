import type { SelectionSettings } from '#shared/analysis/comparison/comparison-settings';
import { SELECTION_CAVEAT } from '#shared/analysis/comparison/selection-options';
import { formatCount } from '#shared/base/format';
import type { Notice } from '#shared/base/notice';
import { createSelectionTable } from '#shared/documents/tables/comparison';
import { getSelection } from '#shared/engine/queries/statistics/comparison';
import { getDesign } from '#shared/engine/results/fit';
import type { ModelSpec } from '#shared/model/model-spec';
import type { DataSpec } from '#shared/table/data-spec';
import { context, session } from '../engine';
import { formatResultTable } from '../terminal/result-table';
import type { Assessment } from './assessment';

/** The model that `--select` finds, with its steps. */
export async function selectTerms(
  data: DataSpec,
  settings: SelectionSettings,
): Promise<{ model: ModelSpec; assessment: Assessment; notices: Notice[] }> {
  const selection = await getSelection(session, { data, ...settings }, context);
  const { method, criterion, steps, selectedIndex, rowCount } = selection;
  const { model } = steps[selectedIndex];
  const table = createSelectionTable(selection);
  const finalRowCount = (await getDesign(session, { data, model }, context)).rowCount;
  const message = `The search used the ${formatCount(rowCount)} rows that have every candidate. The selected model needs fewer columns, and is fitted to ${formatCount(finalRowCount)}.`;
  const stepsJson = steps.map(({ terms, change, parameterCount, deviance, criterion: value }) => ({
    ...{ terms, change, parameterCount, deviance },
    [criterion]: value,
  }));
  return {
    model,
    assessment: {
      json: { selection: { method, criterion, rowsUsed: rowCount, selectedIndex, steps: stepsJson } },
      text: formatResultTable({ ...table, notes: table.notes.filter((note) => note !== SELECTION_CAVEAT) }),
    },
    notices: [
      { code: 'after-selection', severity: 'info', message: SELECTION_CAVEAT },
      ...(finalRowCount > rowCount ? [{ code: 'selection-rows', severity: 'info' as const, message }] : []),
    ],
  };
}
