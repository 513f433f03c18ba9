/** Code formatting shared by the languages. */
import type { CopySource } from '../data/sources';

const LINE_WIDTH = 76;

/** The condition that `sum` differs from `checksum`, with a tolerance for the order of summation. */
export const formatChecksumError = (sum: string, { checksum }: CopySource): string =>
  `abs(${sum} - ${checksum}) > ${(checksum * 1e-10).toPrecision(1)}`;

/** Joins `items` with `separator`, wrapping at `LINE_WIDTH`. */
export function joinWrapped(items: string[], separator: string, lineBreak: string): string {
  const lines: string[] = [];
  for (const item of items) {
    const last = lines.length - 1;
    if (last >= 0 && lines[last].length + item.length < LINE_WIDTH) lines[last] += separator + item;
    else lines.push(item);
  }
  return lines.join(separator.trimEnd() + lineBreak);
}

/** Joins `items` on one line if they fit in `LINE_WIDTH`, and otherwise one per line. */
export function joinOrStack(items: string[], separator: string, lineBreak: string): string {
  const line = items.join(separator);
  return line.length <= LINE_WIDTH ? line : items.join(separator.trimEnd() + lineBreak);
}

/** Parenthesises `expression` unless it is an identifier or a number. */
export const parenthesise = (expression: string): string =>
  /^[\w.]+$/.test(expression) ? expression : `(${expression})`;

/** A double-quoted string literal valid in Python and R, with matches of `escapePattern` as \u escapes. */
export const formatStringLiteral = (
  formatText: string,
  escapePattern = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
): string =>
  JSON.stringify(formatText).replace(escapePattern, (character) => {
    const code = character.codePointAt(0)!.toString(16);
    return code.length > 4 ? `\\U${code.padStart(8, '0')}` : `\\u${code.padStart(4, '0')}`;
  });
