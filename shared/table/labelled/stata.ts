/** Stata's .dta formats 110 to 115 (Stata 7 to 12) and 117 to 119 (Stata 13 on), as `help dta` lays them out. */
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { checkSize } from '../notices/size-limits';
import { createDecoder, decodeText } from '../text/encoding';
import { type BinaryReader, createView, trimAtNull } from './binary-reader';
import type { FieldReader, LabelledFile, Variable } from './labelled-file';

/** The type codes of format 117. Those from 1 to `MAX_STRING_BYTES` are the widths of strings. */
const [LONG_STRING, DOUBLE, FLOAT, LONG, INT, BYTE] = [32768, 65526, 65527, 65528, 65529, 65530];
const MAX_STRING_BYTES = 2045;
const TYPE_BYTES = { [LONG_STRING]: 8, [DOUBLE]: 8, [FLOAT]: 4, [LONG]: 4, [INT]: 2, [BYTE]: 1 };
const DAYS_FROM_1960_TO_1970 = 3653;
const MS_PER_DAY = 86_400_000;

function convertLegacyType(code: number, release: number): number {
  if (release > 110) return code > 250 ? BYTE - (code - 251) : code;
  return code > 127 ? code - 127 : BYTE - 'bilfd'.indexOf(String.fromCharCode(code));
}

/** The 27 greatest values of each type are the missing values `.` and `.a` to `.z`; before format 113, only the last. */
function createNumberReader(
  type: number,
  start: number,
  release: number,
  isLittleEndian: boolean,
): FieldReader {
  const reservedCount = release < 113 ? 1 : 27;
  const mask = (value: number, limit: number): number => (value < limit ? value : NaN);
  const readers: Record<number, (view: DataView, offset: number) => number> = {
    [BYTE]: (view, offset) => mask(view.getInt8(offset + start), 2 ** 7 - reservedCount),
    [INT]: (view, offset) => mask(view.getInt16(offset + start, isLittleEndian), 2 ** 15 - reservedCount),
    [LONG]: (view, offset) => mask(view.getInt32(offset + start, isLittleEndian), 2 ** 31 - reservedCount),
    [FLOAT]: (view, offset) => mask(view.getFloat32(offset + start, isLittleEndian), 2 ** 127),
    [DOUBLE]: (view, offset) => mask(view.getFloat64(offset + start, isLittleEndian), 2 ** 1023),
  };
  return { readNumber: readers[type] };
}

/** Counts of weeks, months, quarters and years stay numbers. */
function findDateConverter(format: string): Variable['toEpochDays'] {
  if (/^%-?t?d/.test(format)) return (days) => days - DAYS_FROM_1960_TO_1970;
  if (/^%-?tc/i.test(format))
    return (milliseconds) => (milliseconds - DAYS_FROM_1960_TO_1970 * MS_PER_DAY) / MS_PER_DAY;
}

class StataParser {
  release = 0;
  decode = decodeText;

  constructor(
    private readonly reader: BinaryReader,
    private readonly context: TaskContext,
  ) {}

  get isTagged(): boolean {
    return this.release >= 117;
  }

  get nameBytes(): number {
    return this.release > 117 ? 129 : 33;
  }

  /** Consumes `tags`, which only the tagged formats have. */
  async skipTags(tags: string): Promise<void> {
    if (this.isTagged && (await this.readText(tags.length)) !== tags)
      throw new RangeError(`${tags} is absent`);
  }

  async readText(byteCount: number): Promise<string> {
    return this.decode(trimAtNull(await this.reader.readBytes(byteCount)));
  }

  async readTexts(tag: string, count: number, byteCount: number): Promise<string[]> {
    await this.skipTags(`<${tag}>`);
    const texts = [];
    while (texts.length < count) texts.push(await this.readText(byteCount));
    await this.skipTags(`</${tag}>`);
    return texts;
  }

  /** `offsets` is the tagged formats' map of sections. */
  async readHeader(): Promise<{ variableCount: number; rowCount: number; offsets: number[] }> {
    const { reader } = this;
    this.release = await reader.readInteger(1);
    if (this.release !== '<'.charCodeAt(0)) {
      reader.isLittleEndian = (await reader.readBytes(3))[0] === 2;
      const [variableCount, rowCount] = [await reader.readInteger(2), await reader.readInteger()];
      await reader.readBytes(81 + 18);
      return { variableCount, rowCount, offsets: [] };
    }
    this.release = Number((await this.readText('stata_dta><header><release>117'.length)).slice(-3));
    if (this.release > 119) {
      const message = `${reader.file.name} is in Stata's format ${this.release}, and Slopewise reads formats 110 to 119. In Stata, save it with saveold data.dta, version(14).`;
      throw new InputError('stata-version', message);
    }
    await this.skipTags('</release><byteorder>');
    reader.isLittleEndian = (await this.readText(3)) === 'LSF';
    await this.skipTags('</byteorder><K>');
    const variableCount = await reader.readInteger(this.release === 119 ? 4 : 2);
    await this.skipTags('</K><N>');
    const rowCount = await reader.readInteger(this.release === 117 ? 4 : 8);
    await this.skipTags('</N><label>');
    await reader.readBytes(await reader.readInteger(this.release === 117 ? 1 : 2));
    await this.skipTags('</label><timestamp>');
    await reader.readBytes(await reader.readInteger(1));
    await this.skipTags('</timestamp></header><map>');
    const offsets = await reader.readIntegers(14, 8);
    await this.skipTags('</map>');
    return { variableCount, rowCount, offsets };
  }

  async readTypes(count: number): Promise<number[]> {
    await this.skipTags('<variable_types>');
    const codes = await this.reader.readIntegers(count, this.isTagged ? 2 : 1);
    await this.skipTags('</variable_types>');
    const types = this.isTagged ? codes : codes.map((code) => convertLegacyType(code, this.release));
    if (!types.every((type) => type in TYPE_BYTES || (type > 0 && type <= MAX_STRING_BYTES)))
      throw new RangeError('a variable type is unknown');
    return types;
  }

  async skipToData(offsets: number[]): Promise<void> {
    const { reader } = this;
    if (this.isTagged) {
      reader.seek(offsets[9]);
      return this.skipTags('<data>');
    }
    for (let type = 1; type !== 0;) {
      type = await reader.readInteger(1);
      await reader.readBytes(await reader.readInteger());
    }
  }

  /** By "variable,observation". */
  async readLongStrings(): Promise<Map<string, string>> {
    const { reader } = this;
    const strings = new Map<string, string>();
    if (!this.isTagged) return strings;
    await this.skipTags('</data><strls>');
    while ((await this.readText(3)) === 'GSO') {
      const key = `${await reader.readInteger()},${await reader.readInteger(this.release === 117 ? 4 : 8)}`;
      await reader.readInteger(1);
      strings.set(key, await this.readText(await reader.readInteger()));
      if (strings.size % 1000 === 0) await this.context.checkpoint(`Reading ${reader.file.name}`, null);
    }
    await this.skipTags('trls><value_labels>');
    return strings;
  }

  /** By the name of each set of labels. */
  async readValueLabels(): Promise<Map<string, Map<number, string>>> {
    const { reader } = this;
    const sets = new Map<string, Map<number, string>>();
    while (this.isTagged ? (await this.readText(5)) === '<lbl>' : reader.position < reader.file.size) {
      const byteCount = await reader.readInteger();
      const name = await this.readText(this.nameBytes + 3);
      const bytes = await reader.readBytes(byteCount);
      const getInteger = (index: number): number =>
        createView(bytes).getInt32(4 * index, reader.isLittleEndian);
      const [labels, count] = [new Map<number, string>(), getInteger(0)];
      for (let index = 0; index < count; index++) {
        const text = trimAtNull(bytes.subarray(8 + 8 * count + getInteger(2 + index)));
        labels.set(getInteger(2 + count + index), this.decode(text));
      }
      sets.set(name, labels);
      await this.skipTags('</lbl>');
    }
    await this.skipTags('ue_labels></stata_dta>');
    return sets;
  }
}

/** Formats before 118 do not record their encoding. They are read as Windows-1252 unless `encodingName` is given. */
export async function openStataFile(
  reader: BinaryReader,
  encodingName: string | undefined,
  context: TaskContext,
): Promise<LabelledFile> {
  const parser = new StataParser(reader, context);
  const { variableCount, rowCount, offsets } = await parser.readHeader();
  const { release, nameBytes } = parser;
  checkSize(reader.file.name, rowCount, variableCount);
  const { encoding, decode } = await createDecoder(
    encodingName ?? (release > 117 ? 'utf-8' : 'windows-1252'),
  );
  parser.decode = decode;
  const types = await parser.readTypes(variableCount);
  const names = await parser.readTexts('varnames', variableCount, nameBytes);
  await parser.readTexts('sortlist', 1, (variableCount + 1) * (release === 119 ? 4 : 2));
  const formats = await parser.readTexts(
    'formats',
    variableCount,
    release > 117 ? 57 : release > 113 ? 49 : 12,
  );
  const labelNames = await parser.readTexts('value_label_names', variableCount, nameBytes);
  const descriptions = await parser.readTexts('variable_labels', variableCount, release > 117 ? 321 : 81);
  await parser.skipToData(offsets);

  const widths = types.map((type) => TYPE_BYTES[type] ?? type);
  const rowBytes = widths.reduce((sum, width) => sum + width, 0);
  const [dataStart, dataEnd] = [reader.position, reader.position + rowCount * rowBytes];
  reader.checkRange(dataStart, dataEnd);
  reader.seek(dataEnd);
  const longStrings = await parser.readLongStrings();
  const labelSets = await parser.readValueLabels();

  function createFieldReader(type: number, start: number): FieldReader {
    if (type <= MAX_STRING_BYTES)
      return {
        readText: (bytes, offset) =>
          decode(trimAtNull(bytes.subarray(offset + start, offset + start + type))),
      };
    if (type !== LONG_STRING) return createNumberReader(type, start, release, reader.isLittleEndian);
    let variableBytes = release === 117 ? 4 : release === 118 ? 2 : 3;
    function findString(bytes: Uint8Array, offset: number): string | undefined {
      const variable = reader.decodeUnsigned(bytes, offset, variableBytes);
      const observation = reader.decodeUnsigned(bytes, offset + variableBytes, 8 - variableBytes);
      return variable === 0 ? '' : longStrings.get(`${variable},${observation}`);
    }
    return {
      readText(bytes, offset) {
        // haven writes the references of format 119 as those of 118.
        if (variableBytes === 3 && findString(bytes, offset + start) === undefined) variableBytes = 2;
        const text = findString(bytes, offset + start);
        if (text === undefined) throw new RangeError('a long string is absent');
        return text;
      },
    };
  }
  let end = 0;
  const variables = types.map((type, index) => ({
    name: names[index],
    description: descriptions[index],
    valueLabels: labelSets.get(labelNames[index]),
    toEpochDays: findDateConverter(formats[index]),
    ...createFieldReader(type, (end += widths[index]) - widths[index]),
  }));
  return { encoding, variables, rowCount, rowBytes, readChunks: () => reader.readChunks(dataStart, dataEnd) };
}
