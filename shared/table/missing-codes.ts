import { formatQuantity, formatNumber } from '../base/format';
import type { Notice } from '../base/notice';
import { readWrittenNumber, spaceUnit, type DecimalMark } from './cells/number';
import { quoteExcerpt } from './notices/message-parts';
import type { ImportChange } from './data-spec';
import { createMissingCodeFix } from './notices/fixes';
import type { ImportMetadata } from './import-metadata';
import type { Column } from './table';

/** Sets the values that equal one of `codes`, such as −999, to NaN, and returns their count. */
export function maskMissingCodes(values: Float64Array, codes: string[], decimalMark: DecimalMark): number {
  let count = 0;
  for (const code of codes) {
    const text = spaceUnit(code);
    const otherMark = decimalMark === 'point' ? 'comma' : 'point';
    const number = (readWrittenNumber(text, decimalMark) ?? readWrittenNumber(text, otherMark))?.value;
    if (number === undefined) continue;
    for (let row = values.indexOf(number); row >= 0; row = values.indexOf(number, row + 1)) {
      values[row] = NaN;
      count++;
    }
  }
  return count;
}

/** A notice for each of `candidates` that occurs in `values` and is an outlier among the others. */
export function createLikelyCodeNotices(
  { name, values }: Pick<Column, 'name' | 'values'>,
  candidates: number[],
  metadata: ImportMetadata,
): Notice<ImportChange>[] {
  return candidates.flatMap((code) => {
    let [count, minimum, maximum] = [0, Infinity, -Infinity];
    for (let row = 0; row < values.length; row++) {
      const value = values[row];
      if (value === code) count++;
      else {
        if (value < minimum) minimum = value;
        if (value > maximum) maximum = value;
      }
    }
    const distance = Math.max(minimum - code, code - maximum);
    if (count === 0 || minimum > maximum || !(distance > maximum - minimum || (code < 0 && minimum >= 0)))
      return [];
    const formattedCode = formatNumber(code, 12);
    return {
      code: 'likely-missing-code',
      severity: 'warning' as const,
      message: `${quoteExcerpt(name)} has ${formattedCode} in ${formatQuantity(count, 'row')}, far from its other values (${formatNumber(minimum)} to ${formatNumber(maximum)}). It may be a code for a missing value, but it is being used as a number.`,
      fixes: [createMissingCodeFix(metadata, `Treat ${formattedCode} as missing`, name, String(code))],
    };
  });
}

/** The minimum or maximum of a column may be a code where it is all nines. */
export function flagLikelyCodes(
  column: Column,
  extremes: number[],
  metadata: ImportMetadata,
  values = column.values,
): [Column, Notice<ImportChange>[]] {
  const likelyCodes = extremes.filter((extreme) => /^-?9{2,}(\.9+)?$/.test(String(extreme)));
  if (likelyCodes.length === 0) return [column, []];
  return [
    { ...column, likelyCodes },
    createLikelyCodeNotices({ name: column.name, values }, likelyCodes, metadata),
  ];
}
