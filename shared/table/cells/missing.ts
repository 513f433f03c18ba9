import type { DecimalMark } from './number';

const MISSING =
  /^(|\.|\?|[-+]?nan|n\/?a|n\.a\.|<na>|nat|null|#n\/a|#(div\/0|value|ref|num|null|spill|calc)!|#name\?|err:\d{3})$/i;

/**
 * Whether a trimmed cell is one of the usual markers of a missing value. Among words, a capitalised word such as
 * Na or Null is a level.
 */
export const isMissingText = (text: string, isAmongWords = false): boolean =>
  text.length < 9 && MISSING.test(text) && !(isAmongWords && /^[A-Z][a-z]+$/.test(text));

/** Splits codes as a user types them. With a decimal comma, "-999,0" is one code and "-999, 0" two. */
export function parseMissingCodes(text: string, decimalMark: DecimalMark): string[] {
  const separator = decimalMark === 'comma' ? /;|(?<!\d)\s*,|,(?!\d)/ : /[;,]/;
  return text.split(separator).flatMap((code) => code.trim() || []);
}
