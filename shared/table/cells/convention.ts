import type { Convention } from '../import-plan';
import { readDate, type DateOrder } from './date';
import { isInfinityText, readWrittenNumber, spaceUnit, type DecimalMark, type WrittenNumber } from './number';

export interface ConventionGuess {
  convention: Convention;
  /** A cell that the other decimal mark, or the other order of day and month, reads as well but differently. */
  ambiguousText?: string;
  /** Whether some cell could be read with this decimal mark only. */
  isMarkProven?: boolean;
  /** An ambiguous cell that the other columns resolved. */
  resolvedText?: string;
}

export interface ConventionOverrides {
  type?: 'number' | 'date' | 'text';
  decimal?: DecimalMark;
  dateOrder?: DateOrder;
}

const PLAIN_NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?$/;

/** Whether a cell is a number or a date under any convention. */
export function isValueText(text: string): boolean {
  if (PLAIN_NUMBER.test(text)) return true;
  if (isInfinityText(text)) return true;
  if (!/\d/.test(text)) return false;
  return !!(readWrittenNumber(text, 'point') ?? readWrittenNumber(text, 'comma')) || isDateText(text);
}

export const isDateText = (text: string): boolean =>
  (readDate(text, 'dmy') ?? readDate(text, 'mdy')) !== null;

/** Null where a cell does not follow its column's convention. */
export function readNumberAs(
  text: string,
  convention: Convention & { type: 'number' },
): WrittenNumber | null {
  const number = readWrittenNumber(convention.affix ? spaceUnit(text) : text, convention.decimal);
  if (!number) return null;
  const allowsBare = number.affix === '' && (convention.affix !== '%' || number.value === 0);
  return allowsBare || number.affix === convention.affix ? number : null;
}

function findMostFrequent(texts: string[]): string {
  const counts = new Map<string, number>();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  return [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best), ['', 0])[0];
}

function guessNumber(texts: string[], preferred?: DecimalMark): ConventionGuess {
  const asPoint = texts.map((text) => readWrittenNumber(text, 'point'));
  const asComma = texts.map((text) => readWrittenNumber(text, 'comma'));
  const onlyPoint = asPoint.filter((number, index) => number && !asComma[index]).length;
  const onlyComma = asComma.filter((number, index) => number && !asPoint[index]).length;
  const ambiguousText = texts.find(
    (_, index) => asPoint[index] && asComma[index] && asPoint[index].value !== asComma[index].value,
  );

  const proved = onlyPoint + onlyComma > 0;
  const decimal = preferred ?? (onlyComma > onlyPoint ? 'comma' : 'point');
  const numbers = (decimal === 'point' ? asPoint : asComma).filter((number) => number !== null);
  const affixes = numbers.map((number) => number.affix);
  const affix =
    findMostFrequent(affixes) || findMostFrequent(affixes.filter((other) => other && other !== '%'));
  return {
    convention: { type: 'number', decimal, affix, grouped: numbers.some((number) => number.grouped) },
    ambiguousText: preferred || proved ? undefined : ambiguousText,
    isMarkProven: proved,
  };
}

function guessDate(texts: string[], preferred?: DateOrder): ConventionGuess {
  const dayFirst = texts.map((text) => readDate(text, 'dmy'));
  const monthFirst = texts.map((text) => readDate(text, 'mdy'));
  const dayFirstMargin =
    dayFirst.filter((day) => day !== null).length - monthFirst.filter((day) => day !== null).length;
  const ambiguousText = texts.find((_, index) => dayFirst[index] !== monthFirst[index]);
  return {
    convention: { type: 'date', order: preferred ?? (dayFirstMargin < 0 ? 'mdy' : 'dmy') },
    ambiguousText: preferred || dayFirstMargin !== 0 ? undefined : ambiguousText,
  };
}

/** For a column known to hold dates: whether they look like numbers, as 20240131 and a spreadsheet's 45322 do. */
export function guessNumericDates(texts: string[]): ConventionGuess | null {
  const matchesOrder = (order: DateOrder): boolean =>
    texts.length > 0 && texts.every((text) => readDate(text, order) !== null);
  const order = (['compact', 'serial'] as const).find(matchesOrder);
  return order ? { convention: { type: 'date', order } } : null;
}

/** A unit that is joined to its number counts where most cells have one, and none is a bare number. */
function spaceJoinedUnits(texts: string[]): string[] {
  if (texts.some((text) => PLAIN_NUMBER.test(text))) return texts;
  const spaced = texts.map(spaceUnit);
  const withUnits = spaced.filter((text) => /\d \D/.test(text) && isValueText(text));
  return withUnits.length > texts.length / 2 && new Set(withUnits).size > 2 ? spaced : texts;
}

/** Infers a column's convention from `cells`, a sample without missing values. */
export function guessConvention(
  cells: string[],
  { type, decimal, dateOrder }: ConventionOverrides,
): ConventionGuess {
  const texts = spaceJoinedUnits(cells);
  if (type === 'text') return { convention: { type } };
  if (type === 'date') return guessDate(texts, dateOrder);
  // The common case, decided without trying every convention on every cell.
  if (
    !decimal &&
    texts.every((text) => PLAIN_NUMBER.test(text)) &&
    texts.some((text) => /^-?0\.|\.(\d\d?|\d{4,})(e|$)/.test(text))
  ) {
    return {
      convention: { type: 'number', decimal: 'point', affix: '', grouped: false },
      isMarkProven: true,
    };
  }
  if (type === 'number') return guessNumber(texts, decimal);

  // Fortran writes 1.0D+02. Without a point or a sign it is more likely a code, and so is 1E2 beside other codes.
  const isCode = (text: string): boolean => /^\d+[a-z]\d+$/i.test(text);
  if (texts.every(isCode) && !texts.every((text) => PLAIN_NUMBER.test(text)))
    return { convention: { type: 'text' } };

  const values = texts.filter(isValueText);
  const words = texts.filter((text) => !isValueText(text));
  // Many copies of one word, such as "unknown", do not make a category of measurements.
  if (values.length < words.length && new Set(values).size <= Math.max(2, 2 * new Set(words).size)) {
    return { convention: { type: 'text' } };
  }
  const isDates = values.filter(isDateText).length > values.length / 2;
  return isDates ? guessDate(values, dateOrder) : guessNumber(values, decimal);
}
