import type { Job } from '../../base/threads';
import { growMemory, instantiateModule } from '../../numeric/web-assembly';
import base64 from './row-printer.wasm';

/** Strings stored at `offsets` in `bytes`, each as a 32-bit length followed by UTF-8. */
export interface PackedTexts {
  bytes: Uint8Array;
  offsets: Float64Array;
}

/** Each text stands in the rows from its start to the next. Few strings then cross to another thread. */
export interface TextRuns {
  texts: string[];
  starts: number[];
}

export function findTextRuns(rowCount: number, getText: (row: number) => string): TextRuns {
  const runs: TextRuns = { texts: [], starts: [] };
  for (let row = 0, previous; row < rowCount; row++) {
    const text = getText(row);
    if (text === previous) continue;
    runs.texts.push((previous = text));
    runs.starts.push(row);
  }
  return runs;
}

/** One column of a block of rows. */
export interface OutputField {
  /** Printed around each cell. */
  before?: string;
  after?: string;
  /** Replaces `before`, the cell and `after` for a NaN. Defaults to `before + after`. */
  missingText?: string;
  /** Numbers are printed as `String` would print them, and texts as they are. */
  cells: Float64Array | string[] | PackedTexts | TextRuns;
}

interface Kernel {
  printRows(address: number, fields: number, fieldCount: number, rowCount: number): number;
}

/** Lower addresses contain the module's static data. */
const FIRST_ADDRESS = 4096;
const FIELD_BYTES = 40;
const MAX_NUMBER_LENGTH = 25;
/** The kernel stores full SIMD vectors, so it writes past the end of its output. */
const PADDING_BYTES = 64;

/** Serialises blocks of rows to UTF-8. Creating a string per cell would be several times slower. */
class RowPrinter {
  private readonly encoder = new TextEncoder();
  private readonly kernel = instantiateModule<Kernel>(base64, {
    host: { printRareNumber: (address: number, value: number) => this.write(address, String(value)) },
  });
  private bytes = new Uint8Array(this.kernel.memory.buffer);
  private view = new DataView(this.kernel.memory.buffer);
  private end = FIRST_ADDRESS;

  /** The result is valid until the next call. */
  print(fields: OutputField[], rowCount: number): Uint8Array {
    const columnsAddress = FIRST_ADDRESS + FIELD_BYTES * fields.length;
    this.end = columnsAddress + 8 * rowCount * fields.length;
    this.reserve(0);
    let maxOutputBytes = 0;
    fields.forEach(({ before = '', after = '', missingText = before + after, cells }, index) => {
      const column = columnsAddress + 8 * rowCount * index;
      const isText = !(cells instanceof Float64Array);
      const addresses = [
        column,
        this.store(before),
        this.store(after),
        this.store(missingText),
        Number(isText),
      ];
      addresses.forEach((address, slot) =>
        this.view.setUint32(FIRST_ADDRESS + FIELD_BYTES * index + 4 * slot, address, true),
      );
      maxOutputBytes +=
        rowCount * (3 * (before.length + after.length + missingText.length) + MAX_NUMBER_LENGTH);
      if (Array.isArray(cells))
        maxOutputBytes += this.storeRuns(
          column,
          findTextRuns(rowCount, (row) => cells[row]),
          rowCount,
        );
      else if ('starts' in cells) maxOutputBytes += this.storeRuns(column, cells, rowCount);
      else if ('bytes' in cells) maxOutputBytes += this.storePackedColumn(column, cells);
      else new Float64Array(this.bytes.buffer, column, rowCount).set(cells.subarray(0, rowCount));
    });
    this.alignEnd();
    this.reserve(maxOutputBytes);
    return this.bytes.subarray(
      this.end,
      this.kernel.printRows(this.end, FIRST_ADDRESS, fields.length, rowCount),
    );
  }

  /** Returns an upper bound on the output size of the texts, in bytes. */
  private storeRuns(column: number, { texts, starts }: TextRuns, rowCount: number): number {
    let length = 0;
    texts.forEach((text, run) => {
      const address = this.store(text);
      const end = starts[run + 1] ?? rowCount;
      for (let row = starts[run]; row < end; row++) this.view.setFloat64(column + 8 * row, address, true);
      length += 3 * text.length * (end - starts[run]);
    });
    return length;
  }

  /** V8 copies to and from shared memory byte by byte unless both sides are aligned alike. */
  private alignEnd(): void {
    this.end += -this.end & 7;
  }

  private storePackedColumn(column: number, { bytes, offsets }: PackedTexts): number {
    this.alignEnd();
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.end);
    const addresses = new Float64Array(this.bytes.buffer, column, offsets.length);
    for (let row = 0; row < offsets.length; row++) addresses[row] = this.end + offsets[row];
    this.end += bytes.length;
    return bytes.length;
  }

  private store(text: string): number {
    const address = this.end;
    this.reserve(4 + 3 * text.length);
    this.end = this.write(address + 4, text);
    this.view.setUint32(address, this.end - address - 4, true);
    return address;
  }

  private write(address: number, text: string): number {
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code >= 128) return address + this.encoder.encodeInto(text, this.bytes.subarray(address)).written;
      this.bytes[address + index] = code;
    }
    return address + text.length;
  }

  private reserve(byteCount: number): void {
    if (this.end + byteCount + PADDING_BYTES <= this.bytes.length) return;
    growMemory(this.kernel.memory, 2 * (this.end + byteCount + PADDING_BYTES));
    this.bytes = new Uint8Array(this.kernel.memory.buffer);
    this.view = new DataView(this.kernel.memory.buffer);
  }
}

let printer: RowPrinter | undefined;

/** If the output fits in `sharedBuffer`, it is returned there, which avoids copying it between threads. */
export const printRows: Job<
  { fields: OutputField[]; rowCount: number; sharedBuffer?: Uint8Array },
  Uint8Array
> = {
  name: 'print-rows',
  run({ fields, rowCount, sharedBuffer }) {
    const bytes = (printer ??= new RowPrinter()).print(fields, rowCount);
    if (!sharedBuffer || bytes.length > sharedBuffer.length) return bytes.slice();
    sharedBuffer.set(bytes);
    return sharedBuffer.subarray(0, bytes.length);
  },
};
