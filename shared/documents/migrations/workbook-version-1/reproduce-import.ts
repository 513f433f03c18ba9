import type { Files } from '../../../base/files';
import { formatList } from '../../../base/format';
import type { Notice } from '../../../base/notice';
import type { TaskContext } from '../../../base/task-context';
import { quoteExcerpt } from '../../../table/notices/message-parts';
import { compareLevels } from '../../../table/levels/sort-levels';
import type { Edit, ImportChange, ImportOptions, Source, StoredPlan } from '../../../table/data-spec';
import type { ImportPlan } from '../../../table/import-plan';
import { type ReadResult, tryReadTable } from '../../../table/try-read-table';
import { getImportPlan, type ImportMetadata } from '../../../table/import-metadata';
import { createRecordMap } from '../../../table/record-map';
import { RowIndex, type SourceRows } from '../../../table/edits/row-index';
import type { Column, Table } from '../../../table/table';
import { resolveAmbiguity, type ImportDifference, differenceRules } from './differences';
import { findDroppedRows, matchSummaryRows } from './totals';

/** The closest reproduction of version 1's import that the current reader allows. */
export interface Version1Import {
  importOptions: ImportOptions[];
  /** One for each source, or none if they cannot be read. */
  plans: StoredPlan[];
  rows: SourceRows;
  /** The indices in `rows` that version 1 removed, ascending. They are now excluded rows. */
  droppedRows: number[];
  /** The levels by column name, in version 1's order. */
  levels: Map<string, string[] | undefined>;
  /** The edits that restore version 1's alphabetical order of months and weekdays, and so its reference levels. */
  orderEdits: Edit[];
}

const MAX_AMBIGUITIES = 8;

/** By notice code, the import changes that no override can revert. */
const irreversibleChanges: Record<string, string> = {
  'times-in-seconds': 'times and durations are now numbers of seconds, and were labels or dates',
  'merged-cells': 'a merged cell now holds for each of its rows, where all but the first were missing',
};

function createMigrationNotices(
  table: Table,
  { file, source }: ImportMetadata,
  retainedDifferences: ImportDifference[],
  original: ImportOptions,
  missingNames: string[],
): Notice<ImportChange>[] {
  const changes = source > 0 ? [] : table.notices.flatMap(({ code }) => irreversibleChanges[code] ?? []);
  if (source === 0 && missingNames.length > 0)
    changes.push(
      `it has no column ${formatList(missingNames.slice(0, 5).map((name) => quoteExcerpt(name)))}, so check the model and any edited rows`,
    );
  const changedMessage = `${table.name} is read differently than when this workbook was saved: ${changes.join('; ')}.`;
  const retainedMessage = `${file.name} is read as it was when this workbook was saved, which may be wrong: ${retainedDifferences.map(({ description }) => description).join('; ')}.`;
  const fixes = [{ label: 'Read it as a new file', change: { source, options: original } }];
  const notices: Notice<ImportChange>[] = [];
  if (changes.length > 0)
    notices.push({ code: 'reading-changed', severity: 'warning', message: changedMessage });
  if (retainedDifferences.length > 0)
    notices.push({ code: 'reading-kept', severity: 'warning', message: retainedMessage, fixes });
  return notices;
}

/** The sources with the overrides found so far, and the result of reading them. */
class Reconstruction {
  readonly differences: ImportDifference[][];
  attempt!: ReadResult;

  /** `names` are the columns that the workbook references, which indicate how version 1 parsed the header. */
  constructor(
    private readonly files: Files,
    public sources: Source[],
    private readonly names: string[],
    private readonly context: TaskContext,
  ) {
    this.differences = sources.map(() => []);
  }

  listMissingNames({ columns }: Table): string[] {
    const columnNames = new Set(columns.map(({ name }) => name));
    return this.names.filter((name) => !columnNames.has(name));
  }

  getPlans(): ImportPlan[] {
    return this.attempt.metadataList.toSorted((a, b) => a.source - b.source).map(getImportPlan);
  }

  async rereadSources(): Promise<void> {
    this.attempt = await this.read(this.sources);
    if (!this.attempt.table || !this.differences.flat().some(({ adjustPlan }) => adjustPlan)) return;
    const plans = this.getPlans();
    plans.forEach((plan, index) => this.differences[index].forEach(({ adjustPlan }) => adjustPlan?.(plan)));
    this.attempt = await this.read(this.sources.map((source, index) => ({ ...source, plan: plans[index] })));
  }

  async apply(source: number, difference: ImportDifference): Promise<void> {
    this.differences[source].push(difference);
    this.sources = this.addOverrides(source, { ...difference.options, keepsAmbiguousRows: undefined });
    await this.rereadSources();
  }

  async tryOptions(source: number, options: ImportOptions): Promise<Table | undefined> {
    const { table } = await this.read(this.addOverrides(source, options));
    return table && this.listMissingNames(table).length === 0 ? table : undefined;
  }

  private addOverrides(index: number, options: ImportOptions): Source[] {
    const source = this.sources[index];
    return this.sources.with(index, { ...source, options: { ...source.options, ...options } });
  }

  /** Version 1 never reported an ambiguous row. */
  private read(sources: Source[]): Promise<ReadResult> {
    const lenient = sources.map((source) => ({
      ...source,
      options: { ...source.options, keepsAmbiguousRows: true },
    }));
    return tryReadTable(this.files, lenient, this.context);
  }
}

async function resolveAmbiguities(state: Reconstruction): Promise<void> {
  for (let count = 0; state.attempt.error && count < MAX_AMBIGUITIES; count++) {
    const { error: inputError, metadataList } = state.attempt;
    const source = (inputError.notice.fixes?.[0]?.change as ImportChange | undefined)?.source;
    const metadata = metadataList.find((candidate) => candidate.source === source);
    const resolution =
      metadata &&
      (await resolveAmbiguity(inputError, metadata, (options) => state.tryOptions(metadata.source, options)));
    if (!resolution) return;
    await state.apply(metadata.source, resolution);
  }
}

async function applyRules(state: Reconstruction): Promise<void> {
  for (const rule of differenceRules) {
    for (const position of state.sources.keys()) {
      const { table, metadataList } = state.attempt;
      if (!table) return;
      const metadata = metadataList[position];
      const start = position === 0 ? 0 : metadataList[0].columns.length;
      const difference = await rule({
        table,
        metadata,
        columns: table.columns.slice(start, start + metadata.columns.length),
        missingNames: state.listMissingNames(table),
        tryOptions: (options) => state.tryOptions(metadata.source, options),
      });
      if (difference) await state.apply(metadata.source, difference);
    }
  }
}

/** Excludes the rows that version 1 dropped, and no others. Returns them. */
async function excludeDroppedRows(state: Reconstruction, original: Source[]): Promise<number[]> {
  const { table, metadataList } = state.attempt;
  if (!table || !metadataList[0]?.text) return [];
  const index = new RowIndex(table, []);
  const isAfterSkippedLine = (row: number): boolean => index.getRecord(row) > index.getRecord(row - 1) + 1;
  const droppedRows = findDroppedRows(table, original[metadataList[0].source].options, isAfterSkippedLine);
  for (const metadata of metadataList) {
    // The y file's own totals, if any, are in the same rows as those of the x file.
    if (metadata.role === 'y' && droppedRows.length > 0) continue;
    const lines = droppedRows.map((row) => index.getRecord(row));
    for (const difference of matchSummaryRows(metadata, lines))
      await state.apply(metadata.source, difference);
  }
  return droppedRows;
}

/** The levels of `column`, without those that only `droppedRows` have. */
function listLevels({ kind, levels, values }: Column, droppedRows: number[]): string[] | undefined {
  const isOnlyDropped = (level: number): boolean =>
    droppedRows.some((row) => values[row] === level) &&
    values.every((value, row) => value !== level || droppedRows.includes(row));
  const kept = levels?.filter((_, level) => !isOnlyDropped(level));
  return kind === 'category' ? kept?.sort(compareLevels) : kept;
}

function createOrderEdits({ name, kind, levels }: Column): Edit[] {
  const sorted = kind === 'category' ? levels!.toSorted(compareLevels) : [];
  if (sorted.every((level, index) => level === levels![index])) return [];
  return [{ kind: 'levels', column: name, levels: sorted.map((label) => ({ label, values: [label] })) }];
}

export async function reproduceVersion1Import(
  files: Files,
  original: Source[],
  names: string[],
  context: TaskContext,
): Promise<Version1Import> {
  const state = new Reconstruction(files, original, names, context);
  await state.rereadSources();
  await resolveAmbiguities(state);
  await applyRules(state);
  const droppedRows = await excludeDroppedRows(state, original);
  const { table, metadataList } = state.attempt;
  if (!table) {
    // The workbook opens at its import settings. Assume that the rows are on consecutive lines.
    const rows = { rowCount: Infinity, records: createRecordMap(metadataList[0]?.text?.firstLine) };
    return {
      importOptions: original.map(({ options }) => options),
      plans: [],
      rows,
      droppedRows,
      levels: new Map(),
      orderEdits: [],
    };
  }
  const plans = state.getPlans().map((plan, source) => {
    const metadata = metadataList.find((candidate) => candidate.source === source)!;
    const notices = createMigrationNotices(
      table,
      metadata,
      state.differences[source],
      original[source].options,
      state.listMissingNames(table),
    );
    return { options: state.sources[source].options, plan, notices };
  });
  return {
    importOptions: plans.map(({ options }) => options),
    plans,
    rows: { rowCount: table.rowCount, records: table.records },
    droppedRows,
    levels: new Map(table.columns.map((column) => [column.name, listLevels(column, droppedRows)])),
    orderEdits: table.columns.flatMap(createOrderEdits),
  };
}
