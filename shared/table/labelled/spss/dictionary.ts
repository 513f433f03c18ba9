/** The records before the data of an SPSS system file, as PSPP's "System File Format" lays them out. */
import { concatBytes } from '../../../base/concat-bytes';
import { type BinaryReader, createView } from '../binary-reader';

/** Texts stay bytes, since the encoding is declared after them. */
export interface VariableRecord {
  /** The index of its first 8-byte element in a row. */
  element: number;
  /** 0 for a number. */
  width: number;
  name: Uint8Array;
  description?: Uint8Array;
  formatType: number;
  /** Whether the first two of `missingValues` are a range. */
  hasMissingRange: boolean;
  missingValues: Uint8Array[];
  valueLabels: [value: Uint8Array, label: Uint8Array][];
}

export interface Dictionary {
  compression: number;
  bias: number;
  /** Negative where the writer did not know it. */
  rowCount: number;
  elementCount: number;
  weightElement: number;
  variables: VariableRecord[];
  /** The content of the extension records, by subtype. */
  extensions: Map<number, Uint8Array>;
}

const HEADER_BYTES = 176;
const [VARIABLE, VALUE_LABELS, LABELLED_VARIABLES, DOCUMENT, EXTENSION, END] = [2, 3, 4, 6, 7, 999];

async function readVariable(reader: BinaryReader, element: number): Promise<VariableRecord> {
  const [width, hasDescription, missingCount, format] = await reader.readIntegers(5);
  if (width < -1 || width > 255 || Math.abs(missingCount) > 3)
    throw new RangeError(`element ${element} is malformed`);
  const name = await reader.readBytes(8);
  const length = hasDescription ? await reader.readInteger() : 0;
  const description = (await reader.readBytes(length + (-length & 3))).subarray(0, length);
  const missingValues = [];
  while (missingValues.length < Math.abs(missingCount)) missingValues.push(await reader.readBytes(8));
  const formatType = (format >> 16) & 0xff;
  return {
    element,
    width,
    name,
    description,
    formatType,
    hasMissingRange: missingCount < 0,
    missingValues,
    valueLabels: [],
  };
}

async function readValueLabels(reader: BinaryReader, elements: VariableRecord[]): Promise<void> {
  const labels: VariableRecord['valueLabels'] = [];
  for (let count = await reader.readInteger(); count > 0; count--) {
    const [value, length] = [await reader.readBytes(8), await reader.readInteger(1)];
    labels.push([value, (await reader.readBytes(length + (-(length + 1) & 7))).subarray(0, length)]);
  }
  if ((await reader.readInteger()) !== LABELLED_VARIABLES)
    throw new RangeError('value labels name no variables');
  for (const index of await reader.readIntegers(await reader.readInteger()))
    elements[index - 1].valueLabels = labels;
}

/** Leaves `reader` at the data, with the file's byte order. */
export async function readDictionary(reader: BinaryReader): Promise<Dictionary> {
  const header = createView(await reader.readBytes(HEADER_BYTES));
  const isLittleEndian = (reader.isLittleEndian = [2, 3].includes(header.getInt32(64, true)));
  const elements: VariableRecord[] = [];
  const extensions = new Map<number, Uint8Array>();
  for (let type; (type = await reader.readInteger()) !== END;) {
    if (type === VARIABLE) elements.push(await readVariable(reader, elements.length));
    else if (type === VALUE_LABELS) await readValueLabels(reader, elements);
    else if (type === DOCUMENT) await reader.readBytes(80 * (await reader.readInteger()));
    else if (type === EXTENSION) {
      const [subtype, size, count] = await reader.readIntegers(3);
      const content = await reader.readBytes(size * count);
      extensions.set(subtype, concatBytes([extensions.get(subtype) ?? new Uint8Array(), content]));
    } else throw new RangeError(`record type ${type} is unknown`);
  }
  await reader.readInteger();
  return {
    compression: header.getInt32(72, isLittleEndian),
    weightElement: header.getInt32(76, isLittleEndian) - 1,
    rowCount: header.getInt32(80, isLittleEndian),
    bias: header.getFloat64(84, isLittleEndian),
    elementCount: elements.length,
    // A string of more than 8 bytes is followed by continuation records.
    variables: elements.filter(({ width }) => width >= 0),
    extensions,
  };
}

/**
 * Parses the extension records that give strings of more than 8 bytes their value labels and missing values.
 * @param findRecord takes a variable's long name.
 */
export function applyLongStringRecords(
  { extensions }: Dictionary,
  isLittleEndian: boolean,
  findRecord: (name: Uint8Array) => VariableRecord | undefined,
): void {
  let bytes: Uint8Array = new Uint8Array();
  function take(byteCount: number): Uint8Array {
    if (byteCount > bytes.length) throw new RangeError(`an extension record lacks ${byteCount} bytes`);
    const taken = bytes.subarray(0, byteCount);
    bytes = bytes.subarray(byteCount);
    return taken;
  }
  const takeInteger = (): number => createView(take(4)).getUint32(0, isLittleEndian);
  const takeText = (): Uint8Array => take(takeInteger());

  for (bytes = extensions.get(21) ?? bytes; bytes.length > 0;) {
    const record = findRecord(takeText());
    takeInteger();
    const labels: VariableRecord['valueLabels'] = [];
    for (let count = takeInteger(); count > 0; count--) labels.push([takeText(), takeText()]);
    if (record) record.valueLabels = labels;
  }
  for (bytes = extensions.get(22) ?? bytes; bytes.length > 0;) {
    const [record, [count], width] = [findRecord(takeText()), take(1), takeInteger()];
    const values = Array.from({ length: count }, () => take(width));
    if (record) record.missingValues = values;
  }
}
