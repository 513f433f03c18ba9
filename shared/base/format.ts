/** Formats numbers and lists for display. No function here depends on the machine's locale. */

const MISSING_TEXT = '–';

/** Rounds to `digits` significant figures, but never within the integer part. NaN and null show as a dash. */
export function formatNumber(value: number | null | undefined, digits = 4): string {
  if (value === null || value === undefined || Number.isNaN(value)) return MISSING_TEXT;
  if (value < 0) return `−${formatNumber(-value, digits)}`;
  if (value === Infinity) return '∞';
  if (value === 0) return '0';
  if (value < 1e-4 || value >= 1e9) {
    const [mantissa, exponent] = value.toExponential(digits - 1).split('e');
    return `${Number(mantissa)}e${exponent.replace('+', '').replace('-', '−')}`;
  }
  return value >= 10 ** digits ? value.toFixed(0) : String(Number(value.toPrecision(digits)));
}

/** 1500 → "1,500". */
export function formatCount(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** (1, 'row') → "1 row"; (1500, 'step') → "1,500 steps". */
export function formatQuantity(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

/** ['a', 'b', 'c'] → "a, b and c". */
export function formatList(items: readonly string[], conjunction = 'and'): string {
  return items.length < 2
    ? items.join('')
    : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

export const capitaliseText = (text: string): string => text[0].toUpperCase() + text.slice(1);

const replaceDigits = (value: number, glyphs: string): string =>
  String(value).replace(/\d/g, (digit) => glyphs[Number(digit)]);

export const formatSuperscript = (power: number): string => replaceDigits(power, '⁰¹²³⁴⁵⁶⁷⁸⁹');
export const formatSubscript = (index: number): string => replaceDigits(index, '₀₁₂₃₄₅₆₇₈₉');
