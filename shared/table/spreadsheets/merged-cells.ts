import { SheetLines } from './sheet-lines';

/** The first column of a merged range. Rows count from 1, and columns from 0. */
export interface MergedRange {
  column: number;
  firstRow: number;
  lastRow: number;
}

const TAB = 9;
const LINE_FEED = 10;

/** From a reference such as "A2:B4". Null unless it spans several rows. */
export function parseMergedRange(reference: string): MergedRange | null {
  const match = /([A-Z]{1,3})(\d+):[A-Z]+(\d+)/.exec(reference);
  if (!match || match[2] === match[3]) return null;
  const column = [...match[1]].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0) - 1;
  return { column, firstRow: Number(match[2]), lastRow: Number(match[3]) };
}

/**
 * Repeats each range's value in its rows. `bytes` comes from `SheetLines`, since a sheet lists its ranges after
 * its cells. A row with no cell of its own stays blank: it only makes the row above it taller.
 */
export function fillMergedCells(bytes: Uint8Array, ranges: MergedRange[], fileName: string): Uint8Array {
  if (ranges.length === 0) return bytes;
  const lines = new SheetLines(fileName);
  const pendingRanges = ranges.toSorted((a, b) => b.firstRow - a.firstRow || b.column - a.column);
  const valueByColumn: { start: number; end: number; lastRow: number }[] = [];
  for (let [start, end, row, column] = [0, 0, 1, 0]; end < bytes.length; end++) {
    if (bytes[end] !== TAB && bytes[end] !== LINE_FEED) continue;
    for (let range; (range = pendingRanges.at(-1)); pendingRanges.pop()) {
      if (range.firstRow > row || (range.firstRow === row && range.column > column)) break;
      if (range.firstRow === row && range.column === column)
        valueByColumn[column] = { start, end, lastRow: range.lastRow };
    }
    const isBlankRow = column === 0 && start === end && bytes[end] === LINE_FEED;
    const value =
      !isBlankRow && valueByColumn[column]?.lastRow >= row ? valueByColumn[column] : { start, end };
    if (value.end > value.start) {
      lines.moveTo(row, column);
      lines.write(bytes, value.start, value.end, false);
    }
    start = end + 1;
    if (bytes[end] === TAB) column++;
    else [row, column] = [row + 1, 0];
  }
  return lines.finish();
}
