import type { Files } from '../base/files';
import { InputError } from '../base/notice';
import type { TaskContext } from '../base/task-context';
import { findCellProblem, listColumnProblems } from './notices/cell-problems';
import type { Source } from './data-spec';
import { joinPair } from './pair/join-pair';
import { isAllocationFailure, SourceError } from './notices/read-errors';
import { readSource } from './read-source';
import type { ImportMetadata, SourceRole } from './import-metadata';
import { findRow, createRecordMap } from './record-map';
import { orientPair } from './pair/orient-pair';
import type { Table, TablePart } from './table';

/** 1 if `name` suggests the y file, −1 if the x file, else 0: ex2y.dat, X_train.csv, labels.txt. */
function scoreResponseName(name: string, other: string): number {
  const [stem, otherStem] = [name, other].map((file) => file.toLowerCase().replace(/\.[^.]*$/, ''));
  const differences = [...stem].filter((letter, index) => letter !== otherStem[index]);
  if (stem.length === otherStem.length && differences.length === 1)
    return { y: 1, x: -1 }[differences[0]] ?? 0;
  if (/(^|[^a-z])(y|labels?|targets?|responses?|outputs?)([^a-z]|$)/.test(stem)) return 1;
  return /(^|[^a-z])(x|features|predictors|inputs?)([^a-z]|$)/.test(stem) ? -1 : 0;
}

/** Attributes an input error or an allocation failure to the source that was being read. */
function attributeError(error: unknown, { file, source }: ImportMetadata): unknown {
  if (error instanceof InputError)
    return error instanceof SourceError ? error : new SourceError(error.notice, source);
  const message = `There is not enough memory to read ${file.name}. Close other programs, or open a part of it.`;
  return isAllocationFailure(error) ? new SourceError({ code: 'out-of-memory', message }, source) : error;
}

/** Excludes the summary rows of `metadata`. An invalid cell in an excluded row is no problem. */
function excludeSummaryRows(part: TablePart, metadata: ImportMetadata): TablePart {
  const { records = createRecordMap(), rowCount } = part;
  const reasons = new Map(
    metadata.summaryRows?.map(({ line, reason }) => [findRow(records, line, rowCount), reason]),
  );
  reasons.delete(-1);
  if (reasons.size === 0) return part;
  const columns = part.columns.map((column, index) => {
    const cells = column.invalidCells?.filter(({ row }) => !reasons.has(row));
    return cells ? { ...column, problem: findCellProblem(metadata, metadata.columns[index], cells) } : column;
  });
  return { ...part, columns, exclusionReasons: Object.fromEntries(reasons) };
}

const countDataColumns = ({ columns }: TablePart): number =>
  columns.filter(({ kind }) => kind !== 'label').length;

/**
 * Reads one table, or an x file with its y file. `metadataList` is filled in during the read, so that after an
 * input error it holds what was detected.
 */
export async function readTable(
  files: Files,
  sources: Source[],
  context: TaskContext,
  metadataList: ImportMetadata[] = [],
): Promise<Table> {
  async function readParts(order: number[], roles: SourceRole[]): Promise<TablePart[]> {
    metadataList.length = 0;
    metadataList.push(
      ...order.map((source, index): ImportMetadata => ({
        ...sources[source],
        source,
        role: roles[index],
        format: 'text',
        columns: [],
      })),
    );
    const parts: TablePart[] = [];
    for (const metadata of metadataList) {
      const part = await readSource(files, metadata, context).catch((error) =>
        Promise.reject(attributeError(error, metadata)),
      );
      parts.push(excludeSummaryRows(part, metadata));
    }
    return parts.length === 2 ? orientPair(parts, metadataList, context) : parts;
  }

  async function readPair(): Promise<TablePart> {
    const plannedX = sources.findIndex(({ plan }) => plan?.role === 'x');
    if (plannedX >= 0) return joinPair(await readParts([plannedX, 1 - plannedX], ['x', 'y']), metadataList);
    const [first, second] = sources.map(({ file }) => file.name);
    const responseScore = scoreResponseName(first, second) - scoreResponseName(second, first);
    let parts = await readParts(responseScore > 0 ? [1, 0] : [0, 1], ['x', 'y']);
    // Where the names are inconclusive, the file with one column is y.
    if (
      responseScore === 0 &&
      countDataColumns(parts[0]) === 1 &&
      countDataColumns(parts[1]) > 1 &&
      !parts[1].mayBeOneColumn
    )
      parts = await readParts([1, 0], ['x', 'y']);
    return joinPair(parts, metadataList);
  }

  if (sources.length === 0) {
    const empty = { kind: 'number' as const, values: new Float64Array(0), missingCount: 0 };
    const columns = ['x', 'y'].map((name) => ({ name, ...empty }));
    return {
      name: 'Untitled',
      rowCount: 0,
      columns,
      hasHeader: true,
      excludedRows: [],
      notices: [],
      metadataList,
    };
  }
  const part = sources.length === 1 ? (await readParts([0], ['table']))[0] : await readPair();
  const name = metadataList.map(({ file }) => file.name).join(' + ');
  const excludedRows = Object.keys(part.exclusionReasons ?? {}).map(Number);
  return {
    ...part,
    name,
    excludedRows,
    notices: [...listColumnProblems(part.columns), ...part.notices],
    metadataList,
  };
}
