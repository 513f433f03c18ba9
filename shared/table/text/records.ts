import { isValueText } from '../cells/convention';
import { isMissingText } from '../cells/missing';
import { splitRecords, type Dialect, type RawRecord } from '../scanner/scanner';
import { decodeText } from './encoding';

/** A number or a date, a word, or nothing. */
export type CellKind = 'value' | 'word' | 'missing';

export interface SampleRecord extends RawRecord {
  kinds: CellKind[];
  /** The count of fields up to the last that is not empty. */
  filledCount: number;
  values: number;
  words: number;
  /** Whether a blank line or a comment separates it from the record above. */
  followsBlankLine: boolean;
  /** Split at spaces into mostly words, as any sentence can be. */
  isProse: boolean;
}

/** The start of a file, split in one dialect. */
export interface TextSample extends Dialect {
  records: SampleRecord[];
  commentLines: RawRecord[];
  getText(record: RawRecord): string;
}

function classifyCells(fields: string[], codes: string[] = []): CellKind[] {
  // A header stays one when its names are declared as missing codes to skip its repeats.
  const names = fields.filter(Boolean);
  const isHeader = names.every((name) => codes.includes(name)) && new Set(names).size > 1;
  return fields.map((text) => {
    if (isValueText(text)) return 'value';
    return isMissingText(text) || (!isHeader && codes.includes(text)) ? 'missing' : 'word';
  });
}

export function splitSample(
  bytes: Uint8Array,
  dialect: Dialect,
  lines: [number, number],
  codes?: string[],
): TextSample {
  const all = splitRecords(bytes, dialect).filter(({ line }) => line >= lines[0] && line < lines[1]);
  const records = all
    .filter(({ fields }) => fields.length > 0)
    .map((record, index, rows) => {
      const kinds = classifyCells(record.fields, codes);
      const above = rows[index - 1];
      const [values, words] = ['value', 'word'].map((kind) => kinds.filter((other) => other === kind).length);
      return {
        ...record,
        kinds,
        filledCount: Math.max(1, record.fields.findLastIndex(Boolean) + 1),
        values,
        words,
        isProse: dialect.separator === 'whitespace' && words > Math.max(3, 2 * values),
        followsBlankLine:
          above !== undefined &&
          record.line > above.line + 1 &&
          record.start > skipLineBreak(bytes, above.end),
      };
    });
  return {
    ...dialect,
    records,
    commentLines: all.filter(({ fields }) => fields.length === 0),
    getText: ({ start, end }) => decodeText(bytes.subarray(start, end)),
  };
}

const skipLineBreak = (bytes: Uint8Array, index: number): number =>
  index + (bytes[index] === 13 && bytes[index + 1] === 10 ? 2 : 1);

export const splitLines = (text: string): string[] => text.split(/\r\n?|\n/);

/** The offset at which the last complete line ends. A final CR may be half of a CRLF, so it ends none. */
export function findCompleteLinesEnd(bytes: Uint8Array): number {
  const afterLineFeed = bytes.lastIndexOf(10) + 1;
  return afterLineFeed + bytes.subarray(afterLineFeed, -1).lastIndexOf(13) + 1;
}
