import { concatBytes } from '../../../base/concat-bytes';
import type { TaskContext } from '../../../base/task-context';
import { checkSize } from '../../notices/size-limits';
import { createDecoder, decodeText } from '../../text/encoding';
import { type BinaryReader, createView, trimAtNull } from '../binary-reader';
import type { FieldReader, LabelledFile, Variable } from '../labelled-file';
import { expandBytecode, openZlibBlocks, SYSTEM_MISSING } from './decompress';
import { applyLongStringRecords, type Dictionary, readDictionary, type VariableRecord } from './dictionary';

/** Subtypes of extension records. */
const [MACHINE_INTEGERS, LONG_NAMES, LONG_STRING_WIDTHS, ENCODING] = [3, 13, 14, 20];
/** DATE, DATETIME, ADATE, JDATE, MOYR, QYR, WKYR, EDATE, SDATE and YMDHMS. A TIME stays a number of seconds. */
const DATE_FORMATS = new Set([20, 22, 23, 24, 28, 29, 30, 38, 39, 41]);
const SECONDS_PER_DAY = 86_400;
/** From 1582-10-14. */
const SECONDS_TO_1970 = 141_428 * SECONDS_PER_DAY;
/** A string of more than 255 bytes is stored as one variable for every 252. */
const SEGMENT_BYTES = 252;
const CODE_PAGES: Record<number, string> = {
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
  65001: 'utf-8',
};

function getDeclaredEncoding({ extensions }: Dictionary, isLittleEndian: boolean): string {
  const [name, integers] = [extensions.get(ENCODING), extensions.get(MACHINE_INTEGERS)];
  if (name) return decodeText(name);
  const codePage = integers ? createView(integers).getInt32(28, isLittleEndian) : 0;
  return CODE_PAGES[codePage] ?? `windows-${codePage >= 1250 && codePage <= 1258 ? codePage : 1252}`;
}

/** `segments` are the records that hold the variable: one, unless it is a very long string. */
function createVariable(
  name: string,
  segments: VariableRecord[],
  decode: (bytes: Uint8Array) => string,
  isLittleEndian: boolean,
): Variable & FieldReader {
  const [{ element, width, description, formatType, hasMissingRange, missingValues, valueLabels }] = segments;
  const decodeString = (bytes: Uint8Array): string => decode(trimAtNull(bytes)).trim();
  const decodeValue = (bytes: Uint8Array): number | string =>
    width > 0 ? decodeString(bytes) : createView(bytes).getFloat64(0, isLittleEndian);
  const codes = missingValues.map(decodeValue);
  const [low, high] = hasMissingRange ? codes.splice(0, 2) : [NaN, NaN];
  const variable: Variable = {
    name,
    description: description && decodeString(description),
    valueLabels: new Map(valueLabels.map(([value, label]) => [decodeValue(value), decodeString(label)])),
    toEpochDays: DATE_FORMATS.has(formatType)
      ? (seconds) => (seconds - SECONDS_TO_1970) / SECONDS_PER_DAY
      : undefined,
    isUserMissing:
      missingValues.length > 0
        ? (value) => codes.includes(value) || (value >= low && value <= high)
        : undefined,
  };
  if (width === 0)
    return {
      ...variable,
      readNumber(view, offset) {
        const value = view.getFloat64(offset + 8 * element, isLittleEndian);
        return value === SYSTEM_MISSING ? NaN : value;
      },
    };
  const getSegment = (bytes: Uint8Array, offset: number, segment: VariableRecord): Uint8Array =>
    bytes.subarray(offset + 8 * segment.element, offset + 8 * segment.element + segment.width);
  return {
    ...variable,
    readText: (bytes, offset) =>
      decodeString(
        segments.length === 1
          ? getSegment(bytes, offset, segments[0])
          : concatBytes(segments.map((segment) => getSegment(bytes, offset, segment))),
      ),
  };
}

function createVariables(
  dictionary: Dictionary,
  decode: (bytes: Uint8Array) => string,
  isLittleEndian: boolean,
): (Variable & FieldReader & { element: number })[] {
  const parsePairs = (subtype: number): Map<string, string> =>
    new Map(
      decode(dictionary.extensions.get(subtype) ?? new Uint8Array())
        .split(/\0*\t/)
        .map((pair) => pair.split('=', 2) as [string, string]),
    );
  const [longNames, longWidths] = [parsePairs(LONG_NAMES), parsePairs(LONG_STRING_WIDTHS)];
  const entries: { name: string; segments: VariableRecord[] }[] = [];
  for (const records = [...dictionary.variables]; records.length > 0;) {
    const shortName = decode(records[0].name).trimEnd();
    const segments = records.splice(
      0,
      Math.ceil(parseInt(longWidths.get(shortName) ?? '') / SEGMENT_BYTES) || 1,
    );
    entries.push({ name: longNames.get(shortName) ?? shortName, segments });
  }
  applyLongStringRecords(
    dictionary,
    isLittleEndian,
    (bytes) => entries.find(({ name }) => name === decode(bytes))?.segments[0],
  );
  return entries.map(({ name, segments }) => ({
    ...createVariable(name, segments, decode, isLittleEndian),
    element: segments[0].element,
  }));
}

/** Opens a .sav or .zsav file. `encodingName` overrides the encoding that it declares. */
export async function openSpssFile(
  reader: BinaryReader,
  encodingName: string | undefined,
  context: TaskContext,
): Promise<LabelledFile> {
  const dictionary = await readDictionary(reader);
  const { compression, bias, elementCount, weightElement } = dictionary;
  const { isLittleEndian, position: dataStart, file } = reader;
  const { encoding, decode } = await createDecoder(
    encodingName ?? getDeclaredEncoding(dictionary, isLittleEndian),
  );
  const variables = createVariables(dictionary, decode, isLittleEndian);
  const stored =
    compression === 2
      ? await openZlibBlocks(reader, context)
      : { byteCount: file.size - dataStart, readChunks: () => reader.readChunks(dataStart, file.size) };
  const readChunks =
    compression === 0 ? stored.readChunks : () => expandBytecode(stored.readChunks(), bias, isLittleEndian);

  const rowBytes = 8 * elementCount;
  let { rowCount } = dictionary;
  if (rowCount < 0) {
    let byteCount = 0;
    for await (const chunk of readChunks()) {
      byteCount += chunk.length;
      await context.checkpoint(`Reading ${file.name}`, null);
    }
    rowCount = byteCount / rowBytes;
  }
  checkSize(file.name, rowCount, variables.length);
  // A compressed element takes at least one byte.
  if (!Number.isInteger(rowCount) || rowCount * elementCount > stored.byteCount)
    throw new RangeError(`the data does not hold ${rowCount} rows`);
  const weightName = variables.find(({ element }) => element === weightElement)?.name;
  return { encoding, variables, rowCount, rowBytes, readChunks, weightName };
}
