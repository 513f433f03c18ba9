import { limits } from '../../base/limits';
import { instantiateModule } from '../../numeric/web-assembly';
import type { Separator } from '../import-metadata';
import type { InvalidCell } from '../table';
import { decodeText } from '../text/encoding';
import module from './scanner.wasm';

type Globals = Record<
  | 'decimalMarks'
  | 'numberFormats'
  | 'cut'
  | 'hasPercentAfterNumber'
  | 'input'
  | 'cells'
  | 'stride'
  | 'rowCount'
  | 'recordStart'
  | 'recordLine'
  | 'minimum'
  | 'maximum'
  | 'entries'
  | 'entryCount'
  | 'pool'
  | 'poolEnd',
  { value: number }
>;

interface ScannerExports extends Globals {
  reserve(length: number, width: number, rowCapacity: number, misalignment: number): void;
  splitRecords(length: number, separator: number, comments: boolean): void;
  scanRows(...settings: (number | boolean)[]): number;
  flushLongNumbers(): void;
  resolveTexts(column: number): void;
  computeRange(column: number): void;
}

export interface Dialect {
  separator: Separator;
  comments: boolean;
}

export interface RowShape extends Dialect {
  /** Whether to stop at a comment line that may as well be a row. */
  stopsAtRowLikeComment?: boolean;
  /** Fields that every row must have. */
  required: number;
  /** For each column its decimal mark, or '' where it holds no bare numbers. */
  decimalMarks: string[];
  /** For each column, how its numbers may be written besides bare. */
  numberFormats?: (NumberFormat | undefined)[];
}

export interface NumberFormat {
  decimalMark: string;
  affix: string;
  affixKind: (typeof affixKinds)[number];
}

/** A field truncated by a comment. */
export interface TruncatedField {
  column: number;
  line: number;
  text: string;
  mark: string;
}

/** A row, or a comment line with no fields. Lines count from 0, and `end` is that of its last line. */
export interface RawRecord {
  line: number;
  start: number;
  end: number;
  fields: string[];
}

/** The value that all copies of a text in a column stand for, or null where the text is invalid there. */
export type TextReader = (text: string, column: number, count: number, firstLine: number) => number | null;

/** The invalid cells that are located in each column. Any further ones are only counted. */
export const MAX_INVALID_CELLS = 5000;

export interface ScannedRows {
  stop: (typeof stops)[number];
  /** The start of the record at which the scan stopped, in bytes and in lines. */
  offset: number;
  line: number;
  rowCount: number;
  cut?: TruncatedField;
  /** Whether some comment began with a % after a digit and a space. */
  hasPercentAfterNumber: boolean;
  /** Valid until the next scan. */
  columns: { values: Float64Array; minimum: number; maximum: number; invalidCells: InvalidCell[] }[];
  /** The line of each row, valid as long. */
  rowLines: Int32Array;
}

export const separatorCharacters: Record<Separator, string> = {
  whitespace: ' ',
  tab: '\t',
  comma: ',',
  semicolon: ';',
  pipe: '|',
};

const stops = [
  'end',
  'open-quote',
  'broken-quote',
  'ragged',
  'long-line',
  'row-like-comment',
  'binary',
] as const;
const affixKinds = ['unit', 'currency', 'percent'] as const;
const ENTRY_WORDS = 6;
const FORMAT_BYTES = 8;
/** As in scanner.assembly.ts. */
const TEXT_TAG = 0xfffc0000;

function powerOfTen(power: number): bigint {
  const magnitude = 10n ** BigInt(Math.abs(power));
  const bits = BigInt(magnitude.toString(2).length);
  return BigInt.asIntN(64, power < 0 ? (1n << (bits + 63n)) / magnitude : (magnitude << 64n) >> bits);
}

let instance: ReturnType<typeof instantiateModule<ScannerExports>> | undefined;

const parseDigits = (head: bigint, tail: number, power: number): number =>
  Number(`${head}${String(tail).padStart(8, '0')}e${power}`);

/** Copies the bytes in, with a final line break if they end within a line. */
function loadInput(
  bytes: Uint8Array,
  width: number,
  required: number,
): { kernel: NonNullable<typeof instance>; length: number } {
  const kernel = (instance ??= instantiateModule<ScannerExports>(module, {
    'decimal.assembly': { powerOfTen },
    'long-numbers.assembly': { parseDigits },
  }));
  const length = bytes.length + ([undefined, 10, 13].includes(bytes.at(-1)) ? 0 : 1);
  // V8 copies shared memory byte by byte unless both sides are aligned alike.
  kernel.reserve(length, width, Math.ceil(length / (required + 1)) + 1, bytes.byteOffset % 8);
  const input = new Uint8Array(kernel.memory.buffer, kernel.input.value, length + 32);
  input.set(bytes);
  input.fill(0, length).fill(10, bytes.length, length);
  return { kernel, length };
}

function decodeTextPool({ memory, pool, poolEnd }: NonNullable<typeof instance>): string[] {
  return decodeText(new Uint8Array(memory.buffer, pool.value, poolEnd.value - pool.value)).split('\0');
}

export function splitRecords(bytes: Uint8Array, { separator, comments }: Dialect): RawRecord[] {
  const { kernel, length } = loadInput(bytes, 0, 0);
  kernel.splitRecords(length, separatorCharacters[separator].charCodeAt(0), comments);
  const texts = decodeTextPool(kernel).map((text) => text.trim());
  const entries = new Int32Array(
    kernel.memory.buffer,
    kernel.entries.value,
    ENTRY_WORDS * kernel.rowCount.value,
  );
  const records: RawRecord[] = [];
  for (let wordIndex = 0, next = 0; wordIndex < entries.length; wordIndex += ENTRY_WORDS) {
    const fields = texts.slice(next, (next += entries[wordIndex + 3]));
    records.push({
      line: entries[wordIndex],
      start: entries[wordIndex + 1],
      end: entries[wordIndex + 2],
      fields,
    });
  }
  return records;
}

function writeNumberFormats({ memory, numberFormats }: NonNullable<typeof instance>, shape: RowShape): void {
  const bytes = new Uint8Array(
    memory.buffer,
    numberFormats.value,
    FORMAT_BYTES * shape.decimalMarks.length,
  ).fill(0);
  shape.numberFormats?.forEach((format, column) => {
    if (!format) return;
    const wordIndex = FORMAT_BYTES * column;
    bytes[wordIndex] = format.decimalMark.charCodeAt(0);
    bytes[wordIndex + 1] = affixKinds.indexOf(format.affixKind);
    const affix = format.affix ? new TextEncoder().encode(format.affix) : [];
    if (affix.length > 0 && affix.length <= 4) bytes.set([affix.length, ...affix], wordIndex + 3);
  });
}

function readFirstTruncation({ memory, cut }: NonNullable<typeof instance>): TruncatedField | undefined {
  const [column, line, start, mark, end] = new Int32Array(memory.buffer, cut.value, 5);
  if (mark === 0) return undefined;
  const bytes = new Uint8Array(memory.buffer);
  return {
    column,
    line,
    text: decodeText(bytes.subarray(start, end)),
    mark: String.fromCharCode(bytes[mark]),
  };
}

export function scanRows(bytes: Uint8Array, shape: RowShape, readText: TextReader): ScannedRows {
  const width = shape.decimalMarks.length;
  const { kernel, length } = loadInput(bytes, width, shape.required);
  const { buffer } = kernel.memory;
  new Uint8Array(buffer, kernel.decimalMarks.value).set(shape.decimalMarks.map((mark) => mark.charCodeAt(0)));
  writeNumberFormats(kernel, shape);
  const separator = separatorCharacters[shape.separator].charCodeAt(0);
  const { comments, stopsAtRowLikeComment = false, required } = shape;
  const stop = kernel.scanRows(
    length,
    separator,
    comments,
    stopsAtRowLikeComment,
    required,
    width,
    limits.lineBytes,
  );
  kernel.flushLongNumbers();
  const line = kernel.recordLine.value;

  const count = kernel.entryCount.value;
  const entries = new Int32Array(buffer, kernel.entries.value, ENTRY_WORDS * count);
  const entryValues = new Float64Array(buffer, kernel.entries.value, (ENTRY_WORDS / 2) * count);
  const texts = count > 0 ? decodeTextPool(kernel) : [];
  const [hasTexts, hasInvalid] = [new Uint8Array(width), new Uint8Array(width)];
  const isInvalid = new Uint8Array(count);
  for (
    let index = 0, wordIndex = 0;
    index < count && entries[wordIndex + 2] < line;
    index++, wordIndex += ENTRY_WORDS
  ) {
    const value = readText(
      texts[index].trim(),
      entries[wordIndex],
      entries[wordIndex + 1],
      entries[wordIndex + 2],
    );
    hasTexts[entries[wordIndex]] = 1;
    if (value === null) hasInvalid[entries[wordIndex]] = isInvalid[index] = 1;
    entryValues[wordIndex / 2 + 2] = value ?? NaN;
  }

  const rowCount = kernel.rowCount.value;
  const [cells, stride] = [kernel.cells.value, kernel.stride.value];
  const rowLines = new Int32Array(buffer, cells + width * stride, rowCount);
  const columns = shape.decimalMarks.map((_, column) => {
    const invalidCells: InvalidCell[] = [];
    const words = hasInvalid[column] ? new Uint32Array(buffer, cells + column * stride, 2 * rowCount) : [];
    for (let row = 0; 2 * row < words.length && invalidCells.length < MAX_INVALID_CELLS; row++) {
      if (words[2 * row + 1] === TEXT_TAG && isInvalid[words[2 * row]])
        invalidCells.push({ row, line: rowLines[row], text: texts[words[2 * row]].trim() });
    }
    if (hasTexts[column]) kernel.resolveTexts(column);
    kernel.computeRange(column);
    const values = new Float64Array(buffer, cells + column * stride, rowCount);
    return { values, minimum: kernel.minimum.value, maximum: kernel.maximum.value, invalidCells };
  });
  const offset = Math.min(kernel.recordStart.value - kernel.input.value, bytes.length);
  const comment = {
    cut: readFirstTruncation(kernel),
    hasPercentAfterNumber: kernel.hasPercentAfterNumber.value !== 0,
  };
  return { stop: stops[stop], offset, line, rowCount, columns, rowLines, ...comment };
}
