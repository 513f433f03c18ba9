import { limits } from '../../../base/limits';
import { checkSize } from '../../notices/size-limits';
import { fillMergedCells, type MergedRange } from '../merged-cells';
import { SheetLines } from '../sheet-lines';
import { formatColumnLetters, formatDurationField, formatTextField, type SheetText } from '../sheet-text';
import { iterateElements, unescapeXml } from '../xml';

/** That of LibreOffice's "very large spreadsheets". */
const LAST_ROW = 16_777_216;
const CELL_TAG = /<table:(?:covered-)?table-cell((?:[^<>"]|"[^<"]*")*)>/g;
const DURATION = /^(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$/;

interface Cell {
  column: number;
  repeatCount: number;
  field: string;
  isNumber: boolean;
}

/** `marker` is the attribute's name followed by `="`, the form that every OpenDocument writer uses. */
function findAttribute(attributes: string, marker: string): string | undefined {
  const start = attributes.indexOf(marker) + marker.length;
  return start < marker.length ? undefined : attributes.slice(start, attributes.indexOf('"', start));
}

function parseCount(attributes: string, marker: string): number {
  const count = Number(findAttribute(attributes, marker) ?? 1);
  if (!Number.isInteger(count) || count < 1)
    throw new RangeError(`${marker}${count}" is no positive integer`);
  return count;
}

function parseDuration(text: string): number {
  const [, sign, ...parts] = DURATION.exec(text)!;
  const seconds = [86_400, 3600, 60, 1].reduce(
    (sum, unit, index) => sum + unit * Number(parts[index] ?? 0),
    0,
  );
  return sign ? -seconds : seconds;
}

/** A cell's paragraphs, without its comment and drawings. */
const extractText = (content: string): string =>
  unescapeXml(
    content
      .replace(/<(office:annotation|draw:[\w-]+)\b(?:[^<>]*\/>|[^]*?<\/\1>)/g, '')
      .replace(/<\/text:p>|<text:(?:s|tab|line-break)\b[^<>]*>/g, ' ')
      .replace(/<[^<>]*>/g, '')
      .trim(),
  );

/** Converts the rows in `chunks`, each of which ends between two rows. */
export async function convertOdsSheet(
  chunks: AsyncIterable<string>,
  fileName: string,
  isForExport: boolean,
): Promise<SheetText> {
  const sheet: Omit<SheetText, 'bytes'> = { numberRows: 0, hiddenRows: [] };
  const lines = new SheetLines(fileName);
  const ranges: MergedRange[] = [];
  let row = 1;

  function formatField(
    type: string | undefined,
    attributes: string,
    content: string,
    column: number,
  ): string {
    if (type === 'float' || type === 'percentage' || type === 'currency') {
      const value = findAttribute(attributes, 'office:value="') ?? '';
      return isForExport && value ? String(Number(value)) : value;
    }
    if (type === 'date') return findAttribute(attributes, 'date-value="') ?? '';
    if (type === 'boolean') return findAttribute(attributes, 'boolean-value="') === 'true' ? 'TRUE' : 'FALSE';
    if (type === 'time') {
      sheet.firstTimeCell ??= formatColumnLetters(column) + row;
      return formatDurationField(parseDuration(findAttribute(attributes, 'time-value="')!), isForExport);
    }
    if (!type && content === '' && attributes.includes('table:formula="'))
      sheet.uncalculated ??= formatColumnLetters(column) + row;
    return content && formatTextField(extractText(content));
  }

  function parseCells(xml: string): Cell[] {
    const cells: Cell[] = [];
    const parts = xml.split(CELL_TAG);
    for (let [index, column] = [1, 0]; index < parts.length; index += 2) {
      const attributes = parts[index];
      const repeatCount = parseCount(attributes, 'number-columns-repeated="');
      const type = findAttribute(attributes, 'office:value-type="');
      const field = formatField(type, attributes, attributes.endsWith('/') ? '' : parts[index + 1], column);
      if (field !== '') {
        cells.push({
          column,
          repeatCount,
          field,
          isNumber: type !== undefined && type !== 'string' && type !== 'boolean',
        });
        const spanCount = parseCount(attributes, 'number-rows-spanned="');
        if (spanCount > 1) ranges.push({ column, firstRow: row, lastRow: row + spanCount - 1 });
      }
      column += repeatCount;
    }
    return cells;
  }

  function writeRows(cells: Cell[], rowCount: number, isHidden: boolean): void {
    const { column: lastColumn, repeatCount: lastCount } = cells.at(-1)!;
    if (rowCount > 1 || lastColumn + lastCount > limits.columns)
      checkSize(`${fileName}, row ${row}`, rowCount, lastColumn + lastCount);
    if (row + rowCount - 1 > LAST_ROW) throw new RangeError(`row ${row + rowCount - 1} is out of range`);
    if (cells.some(({ isNumber }) => isNumber)) sheet.numberRows += rowCount;
    for (let line = row; line < row + rowCount; line++) {
      if (isHidden) sheet.hiddenRows.push(line);
      for (const { column, repeatCount, field, isNumber } of cells)
        for (let offset = 0; offset < repeatCount; offset++) {
          lines.moveTo(line, column + offset);
          lines.writeText(field, isNumber && !isForExport);
        }
    }
  }

  for await (const chunk of chunks)
    for (const { attributes, content } of iterateElements(chunk, 'table-row')) {
      const rowCount = parseCount(attributes, 'number-rows-repeated="');
      const cells = parseCells(content);
      if (cells.length > 0) writeRows(cells, rowCount, /visibility="(collapse|filter)"/.test(attributes));
      row += rowCount;
    }
  return {
    ...sheet,
    hasMergedRows: ranges.length > 0,
    bytes: fillMergedCells(lines.finish(), ranges, fileName),
  };
}
