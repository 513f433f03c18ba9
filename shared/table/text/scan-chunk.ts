import type { Job } from '../../base/threads';
import { readNumberAs } from '../cells/convention';
import type { Convention } from '../import-plan';
import { readDate } from '../cells/date';
import { isMissingText } from '../cells/missing';
import { isCurrency, isInfinityText } from '../cells/number';
import { appendRecord, type RecordMap } from '../record-map';
import {
  scanRows,
  type TruncatedField,
  type NumberFormat,
  type RowShape,
  type ScannedRows,
} from '../scanner/scanner';
import type { InvalidCell } from '../table';
import { findPercentPhrase } from '../cells/percent-phrase';
import { decodeText } from './encoding';
import { splitLines } from './records';
import { packTexts } from './text-list';

export interface ScanPlan extends Omit<RowShape, 'decimalMarks' | 'numberFormats'> {
  conventions: Convention[];
  /** For each column, the texts that are missing values. Codes that are numbers are applied after the scan. */
  missingCodes: string[][];
  /** Whether only `missingCodes` are missing, and not the usual markers such as NA. */
  hasAllMissingCodes?: boolean;
  /** Otherwise infinities are invalid values. */
  keepsInfinities?: boolean;
  /** Whether many cells are dates or texts that do not repeat, which take many times as long as others. */
  isSlow?: boolean;
}

export type ChunkInput = { bytes: Uint8Array; cells: Float64Array; plan: ScanPlan };

export interface LocatedText {
  text: string;
  line: number;
}

/** Counts and examples of a column's cells that are not bare numbers. */
export interface ColumnFindings {
  missingCount: number;
  missingTexts: string[];
  invalidCount: number;
  /** The first `MAX_INVALID_CELLS` of the `invalidCount`. */
  invalidCells: InvalidCell[];
  /** The first number with separators between its thousands. */
  grouped?: LocatedText;
  /** The first text with bytes that did not decode. */
  undecoded?: LocatedText;
  /** The first cell truncated by a comment. A % takes precedence over a #. */
  cut?: TruncatedField;
  /** The first cell such as "50 % off", whose % was read as a comment mark. */
  cutPercentage?: LocatedText;
}

export interface ScannedChunk extends Omit<
  ScannedRows,
  'columns' | 'cut' | 'hasPercentAfterNumber' | 'rowLines'
> {
  records: RecordMap;
  /** Only where the rows did not fit the `cells` that were given. */
  cells?: Float64Array;
  /** Each column's minimum and maximum, interleaved. */
  ranges: Float64Array;
  findings: Map<number, ColumnFindings>;
  /** What the values of each text column index, packed. */
  texts: Map<number, Uint8Array>;
}

export const createFindings = (): ColumnFindings => ({
  missingCount: 0,
  missingTexts: [],
  invalidCount: 0,
  invalidCells: [],
});

function getBareDecimalMark(convention: Convention): string {
  if (convention.type !== 'number' || convention.affix === '%') return '';
  return convention.decimal === 'point' ? '.' : ',';
}

function getNumberFormat(convention: Convention): NumberFormat | undefined {
  if (convention.type !== 'number') return undefined;
  const { decimal, affix } = convention;
  const affixKind = affix === '%' ? 'percent' : affix && isCurrency(affix) ? 'currency' : 'unit';
  return { decimalMark: decimal === 'point' ? '.' : ',', affix, affixKind };
}

/** Scans complete lines into `cells` in column-major order. `cells` may overlap `bytes`. Lines count from 0. */
function scanChunk({ bytes, cells, plan }: ChunkInput): ScannedChunk {
  const findings = new Map<number, ColumnFindings>();
  const texts: string[][] = [];
  const getFindings = (column: number): ColumnFindings =>
    findings.get(column) ?? findings.set(column, createFindings()).get(column)!;

  function readText(text: string, column: number, count: number, line: number): number | null {
    const found = getFindings(column);
    const convention = plan.conventions[column];
    const number = convention.type === 'number' ? readNumberAs(text, convention) : null;
    if (number?.grouped) found.grouped ??= { text, line };
    if (number) return number.value;
    const isMarker = !plan.hasAllMissingCodes && isMissingText(text, convention.type === 'text');
    if (isMarker || plan.missingCodes[column]?.includes(text)) {
      found.missingCount += count;
      found.missingTexts.push(text);
      return NaN;
    }
    if (text.includes('\ufffd')) found.undecoded ??= { text, line };
    if (convention.type === 'text') return (texts[column] ??= []).push(text) - 1;
    const days = convention.type === 'date' ? readDate(text, convention.order) : null;
    if (days !== null) return days;
    if (plan.keepsInfinities && isInfinityText(text)) return Infinity;
    found.invalidCount += count;
    return null;
  }

  const { conventions } = plan;
  const shape = {
    ...plan,
    decimalMarks: conventions.map(getBareDecimalMark),
    numberFormats: conventions.map(getNumberFormat),
  };
  let scanned = scanRows(bytes, shape, readText);
  if (scanned.stop !== 'end') {
    // The record that stopped the scan has left its first cells in the counts.
    findings.clear();
    texts.length = 0;
    scanned = {
      ...scanRows(bytes.subarray(0, scanned.offset), shape, readText),
      stop: scanned.stop,
      line: scanned.line,
    };
  }

  const { columns, cut, hasPercentAfterNumber, rowLines, ...outcome } = scanned;
  const records: RecordMap = { rows: [], records: [] };
  const isConsecutive = rowLines.at(-1)! - rowLines[0] === rowLines.length - 1;
  (isConsecutive ? rowLines.subarray(0, 1) : rowLines).forEach((line, row) =>
    appendRecord(records, row, line),
  );
  if (cut) getFindings(cut.column).cut = cut;
  if (hasPercentAfterNumber) {
    const phrases = splitLines(decodeText(bytes.slice(0, outcome.offset))).map(findPercentPhrase);
    const line = phrases.findIndex(Boolean);
    if (line >= 0) getFindings(plan.required - 1).cutPercentage = { text: phrases[line]!, line };
  }
  const cellCount = columns.length * outcome.rowCount;
  const target = cellCount <= cells.length ? cells : new Float64Array(cellCount);
  const ranges = new Float64Array(2 * columns.length);
  columns.forEach(({ values, minimum, maximum, invalidCells }, column) => {
    if (invalidCells.length > 0) getFindings(column).invalidCells = invalidCells;
    target.set(values, column * outcome.rowCount);
    ranges[2 * column] = minimum;
    ranges[2 * column + 1] = maximum;
  });
  const packed = new Map<number, Uint8Array>();
  texts.forEach((found, column) => packed.set(column, packTexts(found)));
  return {
    ...outcome,
    records,
    cells: target === cells ? undefined : target,
    ranges,
    findings,
    texts: packed,
  };
}

export const scanChunkJob = { name: 'scan-chunk', run: scanChunk } satisfies Job<never, ScannedChunk>;
