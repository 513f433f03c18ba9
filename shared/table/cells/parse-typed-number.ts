import { type DecimalMark, readWrittenNumber } from './number';

/**
 * A number as a person types it: 0.5, 0,5, 1e-3, −2, 42% or 1,500. Null for anything else. A lone point is always
 * a decimal point, as in every number that the app shows. A comma that could be either separates thousands, unless
 * `decimalMark` is the comma.
 */
export function parseTypedNumber(text: string, decimalMark: DecimalMark = 'point'): number | null {
  const parseNumber = (mark: DecimalMark): number | undefined => readWrittenNumber(text.trim(), mark)?.value;
  return (
    (decimalMark === 'comma' && text.includes(',') ? parseNumber('comma') : undefined) ??
    parseNumber('point') ??
    parseNumber('comma') ??
    null
  );
}
