/** The edits that paste into, or clear, a rectangle of cells. Each function throws before it changes anything. */
import { formatCount, formatQuantity } from '../../base/format';
import { InputError } from '../../base/notice';
import type { Edit, EditedCell } from '../data-spec';
import { quoteExcerpt } from '../notices/message-parts';
import type { Column } from '../table';
import { type CellFormat, describeCellFormat, parseCell } from './parse-cell';

/** Inclusive bounds. Rows are positions in the grid's order, and −1 is the header. */
export interface CellRange {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

export interface EditableGrid {
  columns: (CellFormat & Pick<Column, 'name' | 'definition'>)[];
  rowCount: number;
  getRecord(position: number): number;
}

/** Every request carries the edits. */
const MAX_EDITED_CELLS = 20_000;
/** A field is quoted only if its closing quote ends it, since a spreadsheet copies 5" as it is. */
const FIELD = /(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n)/gy;

export function checkEditSize(count: number, noun: 'cell' | 'row'): void {
  if (count <= MAX_EDITED_CELLS) return;
  const alternative =
    noun === 'row' ? 'Filter the rows instead.' : 'Compute a column, or change the file and open it again.';
  throw new InputError(
    'edit-too-large',
    `One edit can change ${formatQuantity(MAX_EDITED_CELLS, noun)}, and this one has ${formatCount(count)}. ${alternative}`,
  );
}

/** Splits tab-separated text as spreadsheets copy it. */
function splitClipboardText(text: string): string[][] {
  const rows: string[][] = [[]];
  for (const [, quoted, bare, separator] of text
    .replace(/\r\n?/g, '\n')
    .replace(/\n?$/, '\n')
    .matchAll(FIELD)) {
    // Removes the apostrophe with which a copy keeps text from being a formula.
    rows.at(-1)!.push(
      (quoted?.replaceAll('""', '"') ?? bare)
        .replace(/^'(?=[-=+@])/, '')
        .replace(/\s+/g, ' ')
        .trim(),
    );
    if (separator === '\n') rows.push([]);
  }
  return rows.slice(0, -1);
}

const createEdit = (grid: EditableGrid, position: number, cells: EditedCell[]): Edit =>
  position < grid.rowCount
    ? { kind: 'set', record: grid.getRecord(position), cells }
    : { kind: 'add', cells };

/** One copied cell fills `range`; more are written from its first cell, and add rows past the table's end. */
export function createPasteEdits(
  grid: EditableGrid,
  range: CellRange,
  text: string,
): { edits: Edit[]; range: CellRange } {
  const refuse = (cause: string): InputError =>
    new InputError('paste-refused', `Nothing was pasted: ${cause}.`);
  const [top, { left }] = [Math.max(0, range.top), range];
  let rows = splitClipboardText(text);
  if (rows.length > 1 && rows[0].every((name, index) => name === grid.columns[left + index]?.name))
    rows.shift();
  else if (rows.length === 1 && rows[0].length === 1) {
    const [height, width] = [Math.max(1, range.bottom - top + 1), range.right - left + 1];
    checkEditSize(height * width, 'cell');
    rows = Array(height).fill(Array(width).fill(rows[0][0]));
  }
  const width = rows.reduce((max, cells) => Math.max(max, cells.length), 0);
  checkEditSize(rows.length * width, 'cell');
  const columns = grid.columns.slice(left, left + width);
  if (columns.length < width)
    throw refuse(
      `the copied cells have ${width} columns, and the table has ${columns.length} from ${columns[0].name} on`,
    );
  const computed = columns.find(({ definition }) => definition);
  if (computed) throw refuse(`${computed.name} is computed, so its cells cannot be changed`);

  const edits = rows.map((texts, offset) =>
    createEdit(
      grid,
      top + offset,
      texts.map((cellText, index) => {
        const [column, value] = [columns[index], parseCell(cellText, columns[index])];
        if (value !== undefined) return { column: column.name, value };
        const location = rows[0] === rows.at(-1) ? '' : `, in line ${offset + 1} of the copied cells,`;
        throw refuse(
          `${quoteExcerpt(cellText)}${location} does not suit ${column.name}, which needs ${describeCellFormat(column)}`,
        );
      }),
    ),
  );
  return { edits, range: { top, left, bottom: top + rows.length - 1, right: left + width - 1 } };
}

/** Makes the cells of `range` missing, except those of computed columns. */
export function createClearEdits(grid: EditableGrid, { top, bottom, left, right }: CellRange): Edit[] {
  const cells = grid.columns
    .slice(left, right + 1)
    .flatMap(({ name, definition }) => (definition ? [] : { column: name, value: null }));
  if (cells.length === 0)
    throw new InputError('computed-cell', 'The cells of a computed column cannot be changed.');
  const first = Math.max(0, top);
  checkEditSize((bottom - first + 1) * cells.length, 'cell');
  return Array.from({ length: bottom - first + 1 }, (_, offset) => createEdit(grid, first + offset, cells));
}
