/** What Octave's `save` writes by default: each variable's values under comments that describe it. */
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { quoteExcerpt } from '../notices/message-parts';
import { createLineError } from '../notices/read-errors';
import type { ImportMetadata } from '../import-metadata';
import type { TablePart } from '../table';
import { decodeText, readRange, type TextBytes } from '../text/encoding';
import { createScanError } from '../text/text-errors';
import { getPreviewLines } from '../text/detection/head';
import { scanBody, type TextPosition } from '../text/scan-body';
import { readVariables, splitColumns, type StoredVariable, type MatrixVariable } from './variables';

interface Block {
  properties: Map<string, string>;
  start: TextPosition;
  end: number;
}

const CHUNK_BYTES = 1 << 22;
const PROPERTY = /^# (name|type|rows|columns|ndims|nnz): (.*)/;
const NUMERIC =
  /^(global )?(float |bool |u?int\d+ |sparse |sparse bool )?(matrix|scalar|bool|(double_)?range)$/;

async function findBlocks(text: TextBytes, metadata: ImportMetadata, context: TaskContext): Promise<Block[]> {
  const blocks: Block[] = [];
  for (let position = 0, line = 1; position < text.size;) {
    const bytes = await readRange(text, position, CHUNK_BYTES);
    let offset = 0;
    for (let end = bytes.indexOf(10); end >= 0; offset = end + 1, end = bytes.indexOf(10, offset), line++) {
      const [, key, value] =
        (bytes[offset] === 35 && PROPERTY.exec(decodeText(bytes.subarray(offset, end)))) || [];
      if (!key) continue;
      const start = { position: position + end + 1, line: line + 1 };
      const block = blocks.at(-1);
      if (key === 'name') {
        if (block) block.end = position + offset;
        blocks.push({ properties: new Map([[key, value.trim()]]), start, end: text.size });
      } else if (block) {
        block.start = start;
        block.properties.set(key, value.trim());
      }
    }
    position += offset || CHUNK_BYTES;
    await context.checkpoint(`Reading ${metadata.file.name}`, position / text.size);
  }
  return blocks;
}

async function describeBlock(
  fullText: TextBytes,
  { properties, start, end }: Block,
  metadata: ImportMetadata,
  context: TaskContext,
): Promise<StoredVariable> {
  const [name, type] = [properties.get('name')!, properties.get('type') ?? ''];
  if (!NUMERIC.test(type)) return { name, type: `of type ${quoteExcerpt(type)}` };
  if ((properties.get('ndims') ?? '2') !== '2') return { name, type: 'an array of more than two dimensions' };
  const text = { ...fullText, size: end };
  const createVariable = (rows: number, columns: number, load: MatrixVariable['load']): StoredVariable =>
    [rows, columns].every((count) => Number.isInteger(count) && count >= 0)
      ? { name, rows, columns, load, isSparse: properties.has('nnz') }
      : { name, type: 'a matrix without a valid size' };
  const createDamagedError = (): InputError =>
    createLineError(
      metadata,
      start.line,
      'damaged-file',
      `: ${name} does not have the numbers that its comments declare.`,
    );

  async function scanMatrix(from: TextPosition, rows: number, fieldCount: number): Promise<Float64Array[]> {
    const conventions = Array(fieldCount).fill({
      type: 'number',
      decimal: 'point',
      affix: '',
      grouped: false,
    });
    const dialect = { separator: 'whitespace' as const, comments: true };
    const plan = { ...dialect, required: fieldCount, conventions, missingCodes: [], keepsInfinities: true };
    const scanned = await scanBody(text, from, plan, metadata, context);
    if (scanned.stop !== 'end')
      throw await createScanError(text, scanned, metadata, { ...dialect, fieldCount, headerLine: null });
    if (scanned.rowCount === rows && scanned.columns.every(({ invalidCount }) => invalidCount === 0))
      return scanned.columns.map(({ values }) => values);
    throw createDamagedError();
  }

  if (type.endsWith('range')) {
    const [base, limit, step] = (await scanMatrix(start, 1, 3)).map(([value]) => value);
    const count = Math.floor(((limit - base) / step) * (1 + 4 * Number.EPSILON)) + 1;
    return createVariable(1, count, async () => {
      const values = new Float64Array(context.threads.allocate(8 * count));
      for (let index = 0; index < count; index++) values[index] = base + index * step;
      return [values];
    });
  }
  if (!properties.has('ndims')) {
    const [rows, columns] = ['rows', 'columns'].map((key) => Number(properties.get(key) ?? 1));
    if (!properties.has('nnz')) return createVariable(rows, columns, () => scanMatrix(start, rows, columns));
    // A sparse matrix has a line for each nonzero: its row, column and value.
    return createVariable(rows, columns, async () => {
      const values = new Float64Array(context.threads.allocate(8 * rows * columns));
      const nonzeroCount = Number(properties.get('nnz'));
      const [rowNumbers, columnNumbers, nonzeros] =
        nonzeroCount > 0 ? await scanMatrix(start, nonzeroCount, 3) : [];
      nonzeros?.forEach((value, index) => {
        const offset = (columnNumbers[index] - 1) * rows + rowNumbers[index] - 1;
        if (values[offset] === undefined) throw createDamagedError();
        values[offset] = value;
      });
      return splitColumns(values, rows);
    });
  }
  // Logical and integer matrices have their shape on a line of its own, and then one value a line.
  const [shape] = decodeText(await readRange(text, start.position, 64)).split('\n');
  const [rows, columns] = shape.trim().split(/\s+/).map(Number);
  const from = { position: start.position + shape.length + 1, line: start.line + 1 };
  return createVariable(rows, columns, async () =>
    splitColumns((await scanMatrix(from, rows * columns, 1))[0], rows),
  );
}

export async function readOctave(
  text: TextBytes,
  metadata: ImportMetadata,
  context: TaskContext,
): Promise<TablePart> {
  metadata.firstLines = getPreviewLines(await readRange(text, 0, 16_384));
  const variables: StoredVariable[] = [];
  for (const block of await findBlocks(text, metadata, context)) {
    // The elements of a cell array are blocks too, named <cell-element>.
    if (/^\w+$/.test(block.properties.get('name')!))
      variables.push(await describeBlock(text, block, metadata, context));
  }
  return readVariables(variables, metadata, context);
}
