import type { Threads } from '../../base/threads';
import { isSummaryLabel } from '../cells/summary-label';
import { appendRecord, type RecordMap } from '../record-map';
import { MAX_INVALID_CELLS } from '../scanner/scanner';
import { createFindings, type LocatedText, type ColumnFindings, type ScannedChunk } from './scan-chunk';
import { TextList, unpackTexts } from './text-list';

export interface ScannedColumn extends ColumnFindings {
  values: Float64Array;
  /** What the values of a text column index. */
  texts: string[];
  /** The indices of the `texts` that name a total or a mean. */
  summaryLabels: Set<number>;
  minimum: number;
  maximum: number;
}

/** Past this many distinct texts a column is free text, and finding repeats would cost more than it saves. */
const MAX_DISTINCT_TEXTS = 5000;

/** Columns share buffers of about this size. Many small ones would be zeroed eagerly, and be slow to transfer. */
const BUFFER_BYTES = 2 ** 28;

interface TextDictionary {
  list: TextList;
  codes: Map<string, number>;
}

/** Concatenates scanned chunks, in file order, into columns. */
export class ColumnStore {
  rowCount = 0;
  readonly records: RecordMap = { rows: [], records: [] };
  private capacity = 0;
  private readonly columns: Omit<ScannedColumn, 'texts'>[];
  private readonly texts: TextDictionary[];

  constructor(
    width: number,
    private readonly threads: Threads,
    /** Which columns to keep, where not all. */
    private readonly selectedFields?: boolean[],
  ) {
    this.columns = Array.from({ length: width }, () => ({
      ...createFindings(),
      values: new Float64Array(0),
      summaryLabels: new Set(),
      minimum: Infinity,
      maximum: -Infinity,
    }));
    this.texts = this.columns.map(() => ({ list: new TextList(), codes: new Map() }));
  }

  /** `expectedRows` may be an overestimate: pages that are never written are not committed. */
  append(chunk: ScannedChunk, cells: Float64Array, firstLine: number, expectedRows: number): void {
    const { rowCount } = chunk;
    if (this.rowCount + rowCount > this.capacity)
      this.grow(Math.max(expectedRows, Math.ceil(1.25 * this.rowCount) + rowCount));
    this.columns.forEach((column, index) => {
      if (this.selectedFields && !this.selectedFields[index]) return;
      const values = cells.subarray(index * rowCount, (index + 1) * rowCount);
      const findings = chunk.findings.get(index);
      if (findings) addFindings(column, findings, firstLine, this.rowCount);
      const texts = chunk.texts.get(index);
      if (texts) remapTextIndices(values, unpackTexts(texts), this.texts[index], column.summaryLabels);
      column.values.set(values, this.rowCount);
      column.minimum = Math.min(column.minimum, chunk.ranges[2 * index]);
      column.maximum = Math.max(column.maximum, chunk.ranges[2 * index + 1]);
    });
    const { rows, records } = chunk.records;
    rows.forEach((row, run) => appendRecord(this.records, this.rowCount + row, firstLine + records[run]));
    this.rowCount += rowCount;
  }

  finish(): ScannedColumn[] {
    return this.columns.map((column, index) => ({
      ...column,
      values: column.values.subarray(0, this.rowCount),
      texts: this.texts[index].list.toArray(MAX_DISTINCT_TEXTS),
    }));
  }

  private grow(capacity: number): void {
    const kept = this.columns.filter((_, index) => this.selectedFields?.[index] ?? true);
    const perBuffer = Math.ceil(BUFFER_BYTES / (8 * capacity));
    for (let first = 0; first < kept.length; first += perBuffer) {
      const group = kept.slice(first, first + perBuffer);
      const buffer = this.threads.allocate(8 * capacity * group.length);
      group.forEach((column, index) => {
        const larger = new Float64Array(buffer, 8 * capacity * index, capacity);
        larger.set(column.values.subarray(0, this.rowCount));
        column.values = larger;
      });
    }
    this.capacity = capacity;
  }
}

function addFindings(
  column: ColumnFindings,
  found: ColumnFindings,
  firstLine: number,
  firstRow: number,
): void {
  column.missingCount += found.missingCount;
  column.invalidCount += found.invalidCount;
  const locateInFile = ({ text, line }: LocatedText): LocatedText => ({ text, line: firstLine + line });
  column.grouped ??= found.grouped && locateInFile(found.grouped);
  column.cutPercentage ??= found.cutPercentage && locateInFile(found.cutPercentage);
  column.undecoded ??= found.undecoded && locateInFile(found.undecoded);
  if (found.cut && (!column.cut || (column.cut.mark === '#' && found.cut.mark === '%')))
    column.cut = { ...found.cut, ...locateInFile(found.cut) };
  for (const text of found.missingTexts)
    if (!column.missingTexts.includes(text)) column.missingTexts.push(text);
  for (const cell of found.invalidCells.slice(0, MAX_INVALID_CELLS - column.invalidCells.length))
    column.invalidCells.push({ row: firstRow + cell.row, ...locateInFile(cell) });
}

/** Remaps `values` from indices of `chunkTexts` to indices of the column's texts. */
function remapTextIndices(
  values: Float64Array,
  chunkTexts: string[],
  { list, codes }: TextDictionary,
  summaryLabels: Set<number>,
): void {
  function addText(text: string): number {
    if (isSummaryLabel(text)) summaryLabels.add(list.length);
    return list.add(text);
  }
  const known = new Int32Array(chunkTexts.length).fill(-1);
  for (let row = 0; row < values.length; row++) {
    const index = values[row];
    if (Number.isNaN(index)) continue;
    if (list.length >= MAX_DISTINCT_TEXTS) {
      values[row] = addText(chunkTexts[index]);
      continue;
    }
    if (known[index] < 0) {
      const text = chunkTexts[index];
      if (!codes.has(text)) codes.set(text, addText(text));
      known[index] = codes.get(text)!;
    }
    values[row] = known[index];
  }
}
