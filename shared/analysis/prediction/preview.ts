import { formatNumber } from '../../base/format';
import { matchColumn } from '../../design/columns';
import { formatCellText } from '../../table/cells/format-cell-text';
import { formatConfidenceLevel, formatInterval } from '../inference/format-statistics';
import { getAvailableIntervals } from './intervals';
import type { Predictions } from './predict-table';

export interface PreviewColumn {
  heading: string;
  role: 'input' | 'value' | 'result' | 'note';
}

export interface PredictionPreview {
  start: number;
  columns: PreviewColumn[];
  rows: string[][];
}

const MAX_INPUT_COLUMNS = 6;

/**
 * Formats `count` rows of the predictions from `start`, preceded by the first input columns. `copiedRows` holds
 * the source text of those rows; if it is null, parsed values are shown.
 */
export function createPredictionPreview(
  predictions: Predictions,
  { start, count }: { start: number; count: number },
  copiedRows: string[][] | null,
): PredictionPreview {
  const { model, table, inputs, getPrediction, getNote, getClass, classPredictions } = predictions;
  const { classes, spec } = model.recipe;
  const availableIntervals = getAvailableIntervals(model);
  const level = formatConfidenceLevel(model.confidenceLevel);
  const rows = Array.from({ length: count }, (_, offset) => start + offset);

  const columns: (PreviewColumn & { formatCell(row: number): string })[] = [];
  const addColumn = (
    heading: string,
    role: PreviewColumn['role'],
    formatCell: (row: number) => string,
  ): void => void columns.push({ heading, role, formatCell });
  const label = table.columns.filter(({ kind }) => kind === 'label').slice(0, 1);
  const inputColumns = [...new Set([...label, ...inputs])].slice(0, MAX_INPUT_COLUMNS);
  for (const column of inputColumns.concat(matchColumn(table, spec.response) ?? [])) {
    const index = table.columns.findIndex(({ name }) => name === column.name);
    addColumn(column.name, 'input', (row) => copiedRows?.[row - start][index] ?? formatCellText(column, row));
  }
  if (classPredictions) {
    addColumn('Class', 'value', (row) => (getPrediction(row) ? getClass(row) : ''));
    model.recipe.classLevels!.forEach((name, k) =>
      addColumn(`P(${name})`, 'result', (row) =>
        formatNumber(getPrediction(row) && classPredictions.getProbabilities(row)[k]),
      ),
    );
  } else {
    addColumn(classes ? 'Probability' : `Predicted ${spec.response}`, 'value', (row) =>
      formatNumber(getPrediction(row)?.value, 6),
    );
  }
  if (availableIntervals.confidence)
    addColumn(`${level} confidence`, 'result', (row) =>
      formatInterval(getPrediction(row)?.confidenceInterval ?? null),
    );
  if (availableIntervals.prediction)
    addColumn(`${level} prediction`, 'result', (row) =>
      formatInterval(getPrediction(row)?.predictionInterval ?? null),
    );
  if (classes)
    addColumn(
      model.threshold === undefined ? 'Class' : `Class at ${formatNumber(model.threshold)}`,
      'result',
      (row) => (getPrediction(row) ? getClass(row) : ''),
    );
  if (rows.some(getNote)) addColumn('Note', 'note', getNote);

  return {
    start,
    columns: columns.map(({ heading, role }) => ({ heading, role })),
    rows: rows.map((row) => columns.map(({ formatCell }) => formatCell(row))),
  };
}
