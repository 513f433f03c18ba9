import { formatIsoDate, SERIAL_OF_1970 } from '../../cells/date';
import type { ZipArchive } from '../zip-archive';
import { fillMergedCells, parseMergedRange } from '../merged-cells';
import { SheetCells } from './sheet-cells';
import { SheetLines } from '../sheet-lines';
import {
  formatColumnLetters,
  formatDurationField,
  formatTextField,
  type Sheet,
  type SheetText,
} from '../sheet-text';
import { openXlsxWorkbook, type XlsxWorkbook } from './workbook';
import { iterateElements, extractString, unescapeXml } from '../xml';

const DAYS_FROM_1900_TO_1904 = 1462;
const SECONDS_PER_DAY = 86_400;

function formatNumberField(
  value: string,
  style: number,
  { formats, countsFrom1904, isForExport }: XlsxWorkbook,
): string {
  const format = formats[style];
  if (format === 'time') return formatDurationField(SECONDS_PER_DAY * Number(value), isForExport);
  if (format === 'date')
    return formatIsoDate(Number(value) - SERIAL_OF_1970 + (countsFrom1904 ? DAYS_FROM_1900_TO_1904 : 0));
  return isForExport ? String(Number(value)) : value;
}

function formatField(value: string, type: string, style: number, workbook: XlsxWorkbook): string {
  if (value === '') return '';
  if (type === 'n') return formatNumberField(value, style, workbook);
  if (type === 'b') return value === '1' || value === 'true' ? 'TRUE' : 'FALSE';
  return formatTextField(
    type === 's' ? workbook.sharedStrings[Number(value)] : type === 'inlineStr' ? value : unescapeXml(value),
  );
}

/** The value of a cell that is not in the usual form, from its inner XML. */
function extractCellValue(content: string, type: string): string {
  if (type === 'inlineStr') return extractString(content.replace(/^<is>|<\/is>$/g, ''));
  const [value] = iterateElements(content, 'v');
  return value?.content.trim() ?? '';
}

/** Returns whether the cell has a value. */
function writeCell(
  cell: SheetCells,
  lines: SheetLines,
  sheet: Omit<SheetText, 'bytes'>,
  workbook: XlsxWorkbook,
): boolean {
  const { type, style, isBare, row, column } = cell;
  const isPlainNumber = isBare && type === 'n' && (workbook.formats[style] ?? 'number') === 'number';
  if (isPlainNumber && cell.end > cell.start && !workbook.isForExport) {
    lines.moveTo(row, column);
    lines.write(cell.xml, cell.start, cell.end, true);
    return true;
  }
  if (cell.end === cell.start) return false;
  const content = cell.getText();
  const value = isBare ? content : extractCellValue(content, type);
  if (value === '' && type === 'n' && /<(\w+:)?f[\s>]/.test(content))
    sheet.uncalculated ??= formatColumnLetters(column) + row;
  const field = formatField(value, type, style, workbook);
  if (field === '') return false;
  if (type === 'n' && workbook.formats[style] === 'time')
    sheet.firstTimeCell ??= formatColumnLetters(column) + row;
  lines.moveTo(row, column);
  lines.writeText(field, type === 'n' && !workbook.isForExport);
  return true;
}

/** Streams through the sheet, so that its XML, ten times the size of its table, is never all in memory. */
async function convertSheetToText(
  archive: ZipArchive,
  path: string,
  workbook: XlsxWorkbook,
  fileName: string,
): Promise<SheetText> {
  const sheet: Omit<SheetText, 'bytes'> = { numberRows: 0, hiddenRows: [] };
  const cells = new SheetCells();
  const lines = new SheetLines(fileName);
  let lastNumberRow = 0;

  function parseChunk(chunk?: Uint8Array): void {
    if (!cells.push(chunk)) return;
    while (cells.next()) {
      if (!writeCell(cells, lines, sheet, workbook)) continue;
      if (cells.isRowHidden && sheet.hiddenRows.at(-1) !== cells.row) sheet.hiddenRows.push(cells.row);
      if (cells.type !== 'n' || lastNumberRow === cells.row) continue;
      lastNumberRow = cells.row;
      sheet.numberRows++;
    }
  }
  for await (const chunk of archive.readByteChunks(path)) parseChunk(chunk);
  parseChunk();
  if (cells.isUnfinished) throw new RangeError(`${path} ends inside a tag or cell`);
  const ranges = cells.mergeTags.flatMap((tag) => parseMergedRange(tag) ?? []);
  return {
    ...sheet,
    hasMergedRows: ranges.length > 0,
    bytes: fillMergedCells(lines.finish(), ranges, fileName),
  };
}

/** Null where the archive is no Excel workbook. */
export async function listXlsxSheets(archive: ZipArchive, fileName: string): Promise<Sheet[] | null> {
  const workbook = await openXlsxWorkbook(archive);
  return (
    workbook &&
    workbook.sheets.map(({ name, path, isHidden }) => ({
      name,
      isHidden,
      convertToText: (isForExport) =>
        convertSheetToText(archive, path, { ...workbook, isForExport }, fileName),
    }))
  );
}
