import { formatQuantity } from '../../base/format';
import { InputError } from '../../base/notice';
import { formatSourceLocation } from '../notices/message-parts';
import { deduplicateNames } from '../names';
import { createLineError } from '../notices/read-errors';
import type { ImportMetadata } from '../import-metadata';
import { checkSize } from '../notices/size-limits';
import type { TablePart } from '../table';
import { createAmbiguousCommaError } from '../text/text-errors';

/** Lines such as "12,5" are two columns in a table, but in a y file they are as likely one. */
function checkCommas([x, y]: TablePart[], metadataList: ImportMetadata[]): void {
  const yHasCommas = metadataList[1].columns.some(
    ({ convention }) => convention?.type === 'number' && convention.decimal === 'comma',
  );
  const metadata = y.mayBeOneColumn
    ? metadataList[1]
    : x.mayBeOneColumn && yHasCommas
      ? metadataList[0]
      : null;
  if (metadata) throw createAmbiguousCommaError(metadata);
}

/** The offsets from `firstLine` of the blank lines among the first rows of a single-column file. */
function findBlankLines({ text, firstLines = [], columns }: ImportMetadata): number[] {
  if (!text || columns.length > 1) return [];
  const lines = firstLines.slice(text.firstLine - 1, text.lastLine ?? undefined).map((line) => line.trim());
  return lines.slice(0, lines.findLastIndex(Boolean) + 1).flatMap((line, index) => (line ? [] : index));
}

/** A spreadsheet saves the empty cell of a single column as a blank line. To skip it would shift the rows below. */
function checkBlankLines(metadataList: ImportMetadata[]): void {
  const blankLines = metadataList.map(findBlankLines);
  const index = blankLines[0].findIndex((offset, position) => offset !== blankLines[1][position]);
  if (blankLines[0].length !== blankLines[1].length || index < 0) return;
  const [xLine, yLine] = metadataList.map(({ text }, file) => text!.firstLine + blankLines[file][index]);
  const detail = ` is blank, and so is ${formatSourceLocation(metadataList[1], yLine)}. If they are missing values, type NA on each, so that the rows stay paired. If not, delete them.`;
  throw createLineError(metadataList[0], xLine, 'blank-or-missing', detail);
}

export function joinPair([x, y]: TablePart[], metadataList: ImportMetadata[]): TablePart {
  const [xName, yName] = metadataList.map(({ file }) => file.name);
  if (x.rowCount !== y.rowCount) {
    const shorter = metadataList[Number(y.rowCount < x.rowCount)];
    const hint =
      findBlankLines(shorter).length > 0
        ? ` The blank lines in ${shorter.file.name} are skipped: type NA for a missing value.`
        : '';
    const message = `${xName} has ${formatQuantity(x.rowCount, 'row')} but ${yName} has ${formatQuantity(y.rowCount, 'row')}. An x file and its y file need one row each for every case.${hint}`;
    throw new InputError('lengths-differ', message);
  }
  if (!metadataList.every(({ plan }) => plan)) {
    checkCommas([x, y], metadataList);
    checkBlankLines(metadataList);
  }
  const columns = [...x.columns, ...y.columns];
  checkSize(`${xName} + ${yName}`, x.rowCount, columns.length);
  const names = deduplicateNames(columns.map(({ name }) => name));
  const response = Math.max(
    0,
    y.columns.findIndex(({ kind }) => kind !== 'label'),
  );
  return {
    rowCount: x.rowCount,
    columns: columns.map((column, index) => ({ ...column, name: names[index] })),
    hasHeader: x.hasHeader,
    records: x.records,
    exclusionReasons: { ...y.exclusionReasons, ...x.exclusionReasons },
    pairedResponse: names[x.columns.length + response],
    notices: [...x.notices, ...y.notices],
  };
}
