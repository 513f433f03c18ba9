import { limits } from '../../base/limits';
import { checkSize, checkUnpackedSize } from '../notices/size-limits';

const TAB = 9;
const LINE_FEED = 10;
const POINT = 46;
const ZERO = 48;

/** Writes a sheet as UTF-8, with a line for each row and tabs between the cells. */
export class SheetLines {
  private bytes = new Uint8Array(1 << 16);
  private length = 0;
  private line = 1;
  private tabs = 0;
  private rowCount = 0;
  private width = 0;
  private minWidth = Infinity;
  private readonly asciiBuffer = new Uint8Array(256);

  constructor(private readonly fileName: string) {}

  /** Cells must come in order. */
  moveTo(row: number, column: number): void {
    if (this.line < row || this.rowCount === 0) {
      if (this.rowCount++ > 0) this.minWidth = Math.min(this.minWidth, this.tabs + 1);
      this.tabs = 0;
    }
    if (column >= this.width) this.width = column + 1;
    if (this.rowCount * this.width > limits.cells || this.width > limits.columns)
      checkSize(`${this.fileName}, row ${row}`, this.rowCount, this.width);
    this.reserve(row - this.line + column);
    for (; this.line < row; this.line++) this.bytes[this.length++] = LINE_FEED;
    for (; this.tabs < column; this.tabs++) this.bytes[this.length++] = TAB;
  }

  write(source: Uint8Array, start: number, end: number, isNumber: boolean): void {
    this.reserve(end - start + 1);
    const { bytes } = this;
    let { length } = this;
    for (let offset = start; offset < end; offset++) bytes[length++] = source[offset];
    // With a fourth decimal, 1.234 cannot be taken for a text that separates its thousands.
    const hasThreeDecimals =
      end - start > 3 && source[end - 4] === POINT && source[end - 3] < 58 && source[end - 2] < 58;
    if (isNumber && hasThreeDecimals) bytes[length++] = ZERO;
    this.length = length;
  }

  writeText(text: string, isNumber: boolean): void {
    const { asciiBuffer } = this;
    let count = 0;
    // For short ASCII text, the overhead of calling the encoder exceeds the cost of this loop.
    for (; count < text.length && count < asciiBuffer.length && text.charCodeAt(count) < 128; count++)
      asciiBuffer[count] = text.charCodeAt(count);
    if (count === text.length) return this.write(asciiBuffer, 0, count, isNumber);
    const encoded = new TextEncoder().encode(text);
    this.write(encoded, 0, encoded.length, isNumber);
  }

  /** Pads the rows, which in a sheet end at their last cell, to equal width. */
  finish(): Uint8Array {
    this.reserve(1);
    this.bytes[this.length++] = LINE_FEED;
    const { bytes, width } = this;
    if (Math.min(this.minWidth, this.tabs + 1) >= width) return bytes.subarray(0, this.length);

    const padded = new Uint8Array(this.length + this.rowCount * width);
    let [length, lineStart, fields] = [0, 0, 1];
    for (let offset = 0; offset < this.length; offset++) {
      if (bytes[offset] === TAB) fields++;
      else if (bytes[offset] === LINE_FEED) {
        if (length > lineStart) for (; fields < width; fields++) padded[length++] = TAB;
        lineStart = length + 1;
        fields = 1;
      }
      padded[length++] = bytes[offset];
    }
    return padded.subarray(0, length);
  }

  private reserve(count: number): void {
    if (this.length + count <= this.bytes.length) return;
    checkUnpackedSize(this.fileName, this.length + count);
    const larger = new Uint8Array(Math.min(2 * (this.length + count), limits.unpackedBytes));
    larger.set(this.bytes.subarray(0, this.length));
    this.bytes = larger;
  }
}
