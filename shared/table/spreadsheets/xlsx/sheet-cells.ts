/** Finds the cells in a sheet's XML. It works on bytes, since most cells are numbers that are only copied. */
import { decodeText } from '../../text/encoding';

const LAST_ROW = 1_048_576;
const [SPACE, SLASH, COLON, OPEN, EQUALS, CLOSE, C, M, N, O, R, S, T, V, W] = new TextEncoder().encode(
  ' /:<=>cmnorstvw',
);

/** A cursor over the cells of a sheet. */
export class SheetCells {
  /** Counting from 1, and from 0. */
  row = 0;
  column = -1;
  style = 0;
  type = 'n';
  /** Whether the cell holds only a <v>. Its text then lies from `start` to `end`; otherwise all its content does. */
  isBare = false;
  start = 0;
  end = 0;
  xml: Uint8Array = new Uint8Array(0);
  /** Whether the current row is hidden, by the user or by a filter. */
  isRowHidden = false;
  /** The attributes of each <mergeCell> so far. */
  readonly mergeTags: string[] = [];
  private hasHiddenAttribute = false;
  private position = 0;
  private pendingChunks: Uint8Array[] = [];
  private pendingBytes = 0;
  /** The r attribute of the latest tag: its letters and its digits as numbers, or 0. */
  private letters = 0;
  private digits = 0;

  /** Appends a chunk, or flushes without one. A long cell is rescanned only once its buffer doubles, for linear time. */
  push(chunk?: Uint8Array): boolean {
    if (chunk) this.pendingBytes += this.pendingChunks[this.pendingChunks.push(chunk) - 1].length;
    const rest = this.xml.subarray(this.position);
    if (chunk && this.pendingBytes < rest.length) return false;
    this.xml = new Uint8Array(rest.length + this.pendingBytes);
    let length = 0;
    for (const part of [rest, ...this.pendingChunks]) {
      this.xml.set(part, length);
      length += part.length;
    }
    [this.position, this.pendingChunks, this.pendingBytes] = [0, [], 0];
    return true;
  }

  /** Whether a tag or a cell has begun and not ended. */
  get isUnfinished(): boolean {
    return this.position < this.xml.length;
  }

  /** Moves to the next complete cell, if there is one. */
  next(): boolean {
    const { xml } = this;
    for (let offset = this.position; ;) {
      while (offset < xml.length && xml[offset] !== OPEN) offset++;
      this.position = offset;
      let name = ++offset;
      for (
        ;
        offset < xml.length && xml[offset] > SPACE && xml[offset] !== CLOSE && xml[offset] !== SLASH;
        offset++
      ) {
        if (xml[offset] === COLON) name = offset + 1;
      }
      if (offset >= xml.length) return false;
      const isCell = offset === name + 1 && xml[name] === C;
      const isRow = offset === name + 3 && xml[name] === R && xml[name + 1] === O && xml[name + 2] === W;
      if (!isCell && !isRow && !(xml[name] === M && this.getText(name, offset) === 'mergeCell')) continue;

      offset = this.readAttributes(offset);
      if (offset < 0) return false;
      if (isCell) return this.readCell(offset);
      if (!isRow) {
        this.mergeTags.push(this.getText(name, offset));
        continue;
      }
      this.isRowHidden = this.hasHiddenAttribute;
      const row = this.digits || this.row + 1;
      if (row < this.row || row > LAST_ROW) throw new RangeError(`row ${row} is out of order or range`);
      if (row > this.row) this.column = -1;
      this.row = row;
    }
  }

  /** Returns the end of the tag, or −1 if it is beyond the buffer. */
  private readAttributes(offset: number): number {
    const { xml } = this;
    this.letters = this.digits = this.style = 0;
    this.type = 'n';
    this.hasHiddenAttribute = false;
    for (; offset < xml.length; offset++) {
      if (xml[offset] === CLOSE) return offset + 1;
      if (xml[offset] !== EQUALS) continue;
      const name = xml[offset - 2] <= SPACE ? xml[offset - 1] : 0;
      const quote = xml[offset + 1];
      const start = (offset += 2);
      let letters = 0;
      let digits = 0;
      for (; offset < xml.length && xml[offset] !== quote; offset++) {
        if (xml[offset] > 64) letters = 26 * letters + xml[offset] - 64;
        else digits = 10 * digits + xml[offset] - 48;
      }
      if (name === R) {
        this.letters = letters;
        this.digits = digits;
      } else if (name === S) this.style = digits;
      else if (name === T)
        this.type = offset === start + 1 ? String.fromCharCode(xml[start]) : this.getText(start, offset);
      else if (xml[start - 3] === N && this.getText(start - 8, start - 2) === 'hidden')
        this.hasHiddenAttribute = xml[start] === T || digits === 1;
    }
    return -1;
  }

  private readCell(start: number): boolean {
    const { xml } = this;
    let end = start;
    let next = start;
    this.isBare = false;
    if (xml[start - 2] !== SLASH) {
      let tagCount = 0;
      let lastTag = start;
      for (; ; end++) {
        if (end + 3 >= xml.length) return false;
        if (xml[end] !== OPEN) continue;
        for (next = end + 2; next < xml.length && xml[next] !== CLOSE;) next++;
        if (next++ === xml.length) return false;
        if (xml[end + 1] === SLASH && xml[next - 2] === C && (next === end + 4 || xml[next - 3] === COLON))
          break;
        tagCount++;
        lastTag = end;
        end = next - 1;
      }
      this.isBare = tagCount === 2 && xml[start] === OPEN && xml[start + 1] === V && xml[start + 2] === CLOSE;
      if (this.isBare) {
        start += 3;
        end = lastTag;
      }
    }
    const column = this.letters > 0 ? this.letters - 1 : this.column + 1;
    if (column <= this.column || this.row === 0)
      throw new RangeError(`column ${column} of row ${this.row} is out of order`);
    this.column = column;
    this.start = start;
    this.end = end;
    this.position = next;
    return true;
  }

  getText(start = this.start, end = this.end): string {
    // For short ASCII text, the overhead of calling the decoder exceeds the cost of this loop.
    let text = '';
    for (let offset = start; offset < end; offset++) {
      if (this.xml[offset] > 127 || end - start > 12) return decodeText(this.xml.subarray(start, end));
      text += String.fromCharCode(this.xml[offset]);
    }
    return text;
  }
}
