/**
 * The input columns of the prediction output. Cells are copied from the source text, which preserves 000123 and
 * 1.10.
 */
import type { Files } from '../../base/files';
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { singleThread } from '../../base/threads';
import { formatCellText } from '../../table/cells/format-cell-text';
import type { Edit } from '../../table/data-spec';
import { reopenText } from '../../table/read-source';
import type { ImportMetadata } from '../../table/import-metadata';
import { RowIndex } from '../../table/edits/row-index';
import { createLabelMapper } from '../../table/levels/recode';
import type { Column, Table } from '../../table/table';
import { decodeText } from '../../table/text/encoding';
import { formatCsvField } from '../tables/csv';
import { copyRecords } from './record-copier';
import type { PackedTexts } from './row-printer';
import { TextBuffer } from './text-buffer';

/** The sources and edits that produced a table. */
export interface TableOrigin {
  files: Files;
  /** The table before `edits`. */
  original: Table;
  edits: readonly Edit[];
}

type ValueCells = Float64Array | string[];

/** Returns one or more columns for `count` rows from `start`, which may lie in `buffer`. Calls must be in row order. */
type CellReader = (start: number, count: number, buffer: TextBuffer) => ValueCells | Promise<PackedTexts>;

const CSV_FIELD_PATTERN = /(?<=^|,)(?:"(?:[^"]|"")*"|[^,]*)/g;

/** For a column that has no text, as in a .mat file. */
export function createValueReader(column: Column): (start: number, count: number) => ValueCells {
  const levelFields = column.kind === 'category' && column.levels!.map(formatCsvField);
  if (levelFields)
    return (start, count) =>
      Array.from(column.values.subarray(start, start + count), (value) => levelFields[value] ?? '');
  return (start, count) =>
    column.levels || column.kind === 'date'
      ? Array.from({ length: count }, (_, offset) => formatCsvField(formatCellText(column, start + offset)))
      : column.values.subarray(start, start + count);
}

async function createSourceReader(
  metadata: ImportMetadata,
  firstColumn: number,
  table: Table,
  { files, original, edits }: TableOrigin,
  context: TaskContext,
): Promise<CellReader> {
  const fields = metadata.columns.map(({ field }) => field);
  const blocks = copyRecords(await reopenText(files, metadata, context), metadata.text!, fields);
  const rowIndex = new RowIndex(original, edits);
  const editedRows = new Set(
    edits.flatMap((edit) => (edit.kind === 'set' ? rowIndex.findSourceRow(edit.record) : [])),
  );
  const labelMappers = fields.map((_, index) =>
    createLabelMapper(edits.length > 0 ? (table.columns[firstColumn + index].recoding ?? []) : []),
  );
  let block: Uint8Array = new Uint8Array(0);
  let [offset, nextSourceRow] = [0, 0];

  /** `sourceBytes` is null for an added row. */
  function formatEditedRow(row: number, sourceRow: number, sourceBytes: Uint8Array | null): Uint8Array {
    const sourceFields = sourceBytes && decodeText(sourceBytes).match(CSV_FIELD_PATTERN)!;
    const cells = fields.map((_, index) => {
      const text = formatCellText(table.columns[firstColumn + index], row);
      const isUnchanged =
        sourceFields &&
        text === labelMappers[index](formatCellText(original.columns[firstColumn + index], sourceRow));
      return isUnchanged ? sourceFields[index] : formatCsvField(text);
    });
    return new TextEncoder().encode(cells.join(','));
  }

  /** The end of the row at `offset` in `block`. */
  const findRowEnd = (): number =>
    offset + 4 + (block[offset] | (block[offset + 1] << 8) | (block[offset + 2] << 16));

  return async (start, count, buffer): Promise<PackedTexts> => {
    const offsets = new Float64Array(count);
    let [length, runStart] = [0, offset];
    /** Unedited rows are copied from a block in runs. */
    function endRun(nextOffset: number): void {
      if (offset > runStart) buffer.append(block.subarray(runStart, offset));
      runStart = offset = nextOffset;
    }
    for (let row = start; row < start + count; row++) {
      const sourceRow = edits.length > 0 ? rowIndex.getSourceRow(row) : row;
      const isAdded = sourceRow >= original.rowCount;
      for (; !isAdded && nextSourceRow <= sourceRow; nextSourceRow++) {
        if (offset === block.length) {
          endRun(0);
          const { value } = await blocks.next();
          if (!value)
            throw new InputError('file-changed', `${metadata.file.name} has changed. Open it again.`);
          block = value;
        }
        if (nextSourceRow < sourceRow) endRun(findRowEnd());
      }
      offsets[row - start] = length;
      const end = isAdded ? offset : findRowEnd();
      if (isAdded || (editedRows.size > 0 && editedRows.has(sourceRow))) {
        const text = formatEditedRow(row, sourceRow, isAdded ? null : block.subarray(offset + 4, end));
        endRun(end);
        buffer.append(new Uint8Array(Uint32Array.of(text.length).buffer));
        buffer.append(text);
        length += 4 + text.length;
      } else {
        length += end - offset;
        offset = end;
      }
    }
    endRun(offset);
    return { bytes: buffer.flush(), offsets };
  };
}

/** Readers that together give every column of `table`, in order. */
export async function createCellReaders(
  table: Table,
  origin: TableOrigin,
  context: TaskContext,
): Promise<CellReader[]> {
  const readers: CellReader[] = [];
  let columnCount = 0;
  for (const metadata of origin.original.metadataList ?? []) {
    const columns = table.columns.slice(columnCount, columnCount + metadata.columns.length);
    if (!metadata.text || metadata.untransposedColumns || origin.original.draw)
      readers.push(...columns.map(createValueReader));
    else readers.push(await createSourceReader(metadata, columnCount, table, origin, context));
    columnCount += columns.length;
  }
  return [...readers, ...table.columns.slice(columnCount).map(createValueReader)];
}

const unquoteCsvField = (field: string): string =>
  field.startsWith('"') ? field.slice(1, -1).replaceAll('""', '"') : field;

/** The cells of `count` rows from `start`, by row, as the prediction output has them but without CSV quoting. */
export async function readCopiedRows(
  table: Table,
  origin: TableOrigin,
  { start, count }: { start: number; count: number },
  context: TaskContext,
): Promise<string[][]> {
  const rows = Array.from({ length: count }, (): string[] => []);
  for (const readCells of await createCellReaders(table, origin, context)) {
    const cells = await readCells(start, count, new TextBuffer(singleThread));
    rows.forEach((row, index) => {
      const text =
        'bytes' in cells
          ? decodeText(cells.bytes.subarray(cells.offsets[index] + 4, cells.offsets[index + 1]))
          : Array.isArray(cells)
            ? cells[index]
            : formatCsvField(cells[index]);
      row.push(...text.match(CSV_FIELD_PATTERN)!.map(unquoteCsvField));
    });
  }
  return rows;
}
