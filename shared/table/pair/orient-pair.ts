/** MATLAB's x = [1 2 3 4] is a row, and is saved as one line. */
import { InputError, type Notice } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { formatCellText } from '../cells/format-cell-text';
import { quoteExcerpt } from '../notices/message-parts';
import type { ImportChange } from '../data-spec';
import { buildMatrixColumn } from '../matrices/matrix-column';
import { createDefaultNames } from '../names';
import type { ImportMetadata } from '../import-metadata';
import { checkSize } from '../notices/size-limits';
import { checkColumnProblem, type Column, type TablePart } from '../table';

export function transposeColumns(columns: Float64Array[], context: TaskContext): Float64Array[] {
  return Array.from(columns[0], (_, row) => {
    const values = new Float64Array(context.threads.allocate(8 * columns.length));
    for (let index = 0; index < values.length; index++) values[index] = columns[index][row];
    return values;
  });
}

const isNumeric = ({ kind, problem }: Column): boolean => kind === 'number' && !problem;

const canTranspose = ({ columns, hasHeader }: TablePart): boolean =>
  !hasHeader && columns.length > 1 && columns.filter(isNumeric).length > columns.length / 2;

const isRowVector = (part: TablePart): boolean => part.rowCount === 1 && canTranspose(part);

function checkNumeric({ columns, rowCount }: TablePart, { file }: ImportMetadata): void {
  const nonNumeric = columns.find((column) => !isNumeric(column));
  if (!nonNumeric) return;
  checkColumnProblem(nonNumeric);
  const texts = Array.from({ length: rowCount }, (_, row) => formatCellText(nonNumeric, row));
  const message = `${file.name} has its cases side by side, and case ${columns.indexOf(nonNumeric) + 1} (${quoteExcerpt(texts.join(' '))}) holds something other than a number. Correct it, or type NA for a missing value.`;
  throw new InputError('stray-value', message);
}

function transposePart(part: TablePart, metadata: ImportMetadata, context: TaskContext): TablePart {
  checkNumeric(part, metadata);
  checkSize(metadata.file.name, part.columns.length, part.rowCount);
  const names = createDefaultNames(part.rowCount, metadata.role);
  const lines = transposeColumns(
    part.columns.map(({ values }) => values),
    context,
  );
  const built = lines.map((values, index) => buildMatrixColumn(names[index], values, metadata));
  metadata.untransposedColumns = metadata.columns;
  metadata.columns = names.map((name) => ({ ...metadata.columns[0], name }));
  const transposedNotice: Notice<ImportChange> = {
    code: 'read-along-lines',
    severity: 'info',
    message: `${metadata.file.name} has its cases side by side, so each line was read as a column.`,
  };
  return {
    rowCount: part.columns.length,
    columns: built.map(([column]) => column),
    hasHeader: false,
    notices: [transposedNotice, ...part.notices, ...built.flatMap(([, notices]) => notices)],
  };
}

/** Transposes an x file or a y file that has one case a column. A y of one value is one case, and leaves x as it is. */
export function orientPair(
  [x, y]: TablePart[],
  metadataList: ImportMetadata[],
  context: TaskContext,
): TablePart[] {
  if (metadataList.every(({ plan }) => plan))
    return [x, y].map((part, index) =>
      metadataList[index].plan!.isTransposed ? transposePart(part, metadataList[index], context) : part,
    );
  const caseCount = isRowVector(y) ? y.columns.length : y.rowCount;
  const isOrientedAsY =
    isRowVector(y) && x.rowCount !== caseCount && x.columns.length === caseCount && canTranspose(x);
  return [
    isOrientedAsY || (caseCount > 1 && isRowVector(x)) ? transposePart(x, metadataList[0], context) : x,
    isRowVector(y) ? transposePart(y, metadataList[1], context) : y,
  ];
}
