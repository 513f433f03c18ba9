/** The data elements of MATLAB's Level 5 MAT-file format, which versions 5 to 7 write. */
import type { TaskContext } from '../../base/task-context';
import type { VariableShape } from '../import-metadata';
import { decodeText } from '../text/encoding';
import { ByteStream } from '../byte-stream';
import type { UnsupportedVariable } from './variables';

const DOUBLE = 9;
const COMPLEX_FLAG = 0x800;
const LOGICAL_FLAG = 0x200;
const [SPARSE_CLASS, LAST_NUMERIC_CLASS, OPAQUE_CLASS] = [5, 15, 17];
const CLASS_NAMES: Record<number, string> = { 1: 'a cell array', 2: 'a struct', 4: 'text', 16: 'a function' };
const [UINT8, INT32] = [2, 5];
const BLOCK_VALUES = 1 << 17;

/** By data type: its size in bytes, and how to read one. */
const numberTypes: Record<
  number,
  [number, (view: DataView, offset: number, isLittleEndian: boolean) => number]
> = {
  1: [1, (view, offset) => view.getInt8(offset)],
  2: [1, (view, offset) => view.getUint8(offset)],
  3: [2, (view, offset, isLittleEndian) => view.getInt16(offset, isLittleEndian)],
  4: [2, (view, offset, isLittleEndian) => view.getUint16(offset, isLittleEndian)],
  5: [4, (view, offset, isLittleEndian) => view.getInt32(offset, isLittleEndian)],
  6: [4, (view, offset, isLittleEndian) => view.getUint32(offset, isLittleEndian)],
  7: [4, (view, offset, isLittleEndian) => view.getFloat32(offset, isLittleEndian)],
  9: [8, (view, offset, isLittleEndian) => view.getFloat64(offset, isLittleEndian)],
  12: [8, (view, offset, isLittleEndian) => Number(view.getBigInt64(offset, isLittleEndian))],
  13: [8, (view, offset, isLittleEndian) => Number(view.getBigUint64(offset, isLittleEndian))],
};

interface Tag {
  type: number;
  length: number;
  /** What follows the data, to reach a multiple of eight bytes. */
  padding: number;
}

export type ArrayHeader = VariableShape & { isSparse: boolean; isLogical: boolean };

const createDataView = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Anything malformed throws a RangeError. */
export class ElementReader extends ByteStream {
  constructor(
    chunks: AsyncGenerator<Uint8Array>,
    private readonly isLittleEndian: boolean,
  ) {
    super(chunks);
  }

  /** Data of up to four bytes shares its tag's eight. */
  async readTag(): Promise<Tag> {
    const first = await this.readWord();
    if (first >>> 16) return { type: first & 0xffff, length: first >>> 16, padding: 4 - (first >>> 16) };
    const length = await this.readWord();
    return { type: first, length, padding: -length & 7 };
  }

  async readHeader(): Promise<ArrayHeader | UnsupportedVariable> {
    const flags = createDataView(await this.readShortElement()).getUint32(0, this.isLittleEndian);
    const arrayClass = flags & 0xff;
    // A table, string or categorical array has no dimensions before its name.
    const dimensions = arrayClass === OPAQUE_CLASS ? null : createDataView(await this.readShortElement());
    const name = decodeText(await this.readShortElement());
    if (!dimensions || arrayClass < SPARSE_CLASS || arrayClass > LAST_NUMERIC_CLASS)
      return { name, type: CLASS_NAMES[arrayClass] ?? 'a table or another object' };
    if (flags & COMPLEX_FLAG) return { name, type: 'a complex matrix' };
    if (dimensions.byteLength > 8) return { name, type: 'an array of more than two dimensions' };
    const [rows, columns] = [0, 4].map((offset) => dimensions.getUint32(offset, this.isLittleEndian));
    return {
      name,
      rows,
      columns,
      isSparse: arrayClass === SPARSE_CLASS,
      isLogical: !!(flags & LOGICAL_FLAG),
    };
  }

  /** The values that follow the header, in column-major order. */
  async readMatrix(header: ArrayHeader, label: string, context: TaskContext): Promise<Float64Array> {
    const { rows, columns, isLogical } = header;
    const firstTag = await this.readTag();
    // Octave marks a sparse logical matrix as a full one. Its row indices tell them apart.
    const isSparse = header.isSparse || (isLogical && firstTag.type === INT32);
    const readElement = async (
      { type, length, padding }: Tag,
      minCount: number,
      maxCount = minCount,
    ): Promise<Float64Array> => {
      const count = length / numberTypes[type]?.[0];
      if (!(Number.isInteger(count) && count >= minCount && count <= maxCount))
        throw new RangeError(`${header.name} has an element of ${count} values, not ${minCount}`);
      const values = await this.readValues(type, count, label, context);
      if (isSparse) await this.fill(new Uint8Array(padding));
      return values;
    };
    if (!isSparse) return readElement(firstTag, rows * columns);

    // Compressed sparse columns.
    const rowIndices = await readElement(firstTag, 0, rows * columns);
    const columnStarts = await readElement(await this.readTag(), columns + 1);
    // MATLAB stores the nonzeros of a logical matrix as bytes, whatever type it declares.
    const tag = { ...(await this.readTag()), ...(isLogical && { type: UINT8 }) };
    const nonzeros = await readElement(tag, columnStarts[columns], 8 * rows * columns);
    const values = new Float64Array(context.threads.allocate(8 * rows * columns));
    for (let column = 0; column < columns; column++) {
      if (columnStarts[column] > columnStarts[column + 1]) throw new RangeError('column starts must ascend');
      for (let index = columnStarts[column]; index < columnStarts[column + 1]; index++) {
        if (!(rowIndices[index] >= 0 && rowIndices[index] < rows))
          throw new RangeError('row index out of range');
        values[column * rows + rowIndices[index]] = isLogical ? 1 : nonzeros[index];
      }
    }
    return values;
  }

  /** MATLAB stores a matrix in the narrowest `type` that holds its values. */
  async readValues(type: number, count: number, label: string, context: TaskContext): Promise<Float64Array> {
    const [elementBytes, read] = numberTypes[type];
    const values = new Float64Array(context.threads.allocate(8 * count));
    const block = new Uint8Array(elementBytes * Math.min(count, BLOCK_VALUES));
    for (let start = 0; start < count; start += BLOCK_VALUES) {
      const blockLength = Math.min(BLOCK_VALUES, count - start);
      if (type === DOUBLE && this.isLittleEndian)
        await this.fill(new Uint8Array(values.buffer, 8 * start, 8 * blockLength));
      else {
        const view = createDataView(await this.fill(block.subarray(0, elementBytes * blockLength)));
        for (let index = 0; index < blockLength; index++)
          values[start + index] = read(view, elementBytes * index, this.isLittleEndian);
      }
      await context.checkpoint(label, start / count);
    }
    return values;
  }

  private async readWord(): Promise<number> {
    return createDataView(await this.fill(new Uint8Array(4))).getUint32(0, this.isLittleEndian);
  }

  private async readShortElement(): Promise<Uint8Array> {
    const { length, padding } = await this.readTag();
    if (length > 1024 || padding < 0)
      throw new RangeError(`a header element has the invalid length ${length}`);
    return (await this.fill(new Uint8Array(length + padding))).subarray(0, length);
  }
}
