/** Formats the parts of messages and options that come from a user's file. */
import type { ImportMetadata } from '../import-metadata';

/** A command-line argument, quoted where a shell would split it. */
export const quoteShellArgument = (argument: string): string =>
  /^[\p{L}\p{N}_.,=+-]+$/u.test(argument) ? argument : `'${argument.replaceAll("'", "'\\''")}'`;

export const getRecordNoun = ({ sheet, encoding }: ImportMetadata): string =>
  sheet || encoding ? 'row' : 'line';

/** Such as "data.csv, line 7", or "book.xlsx, row 7". */
export function formatSourceLocation(metadata: ImportMetadata, line: number): string {
  return `${metadata.file.name}, ${getRecordNoun(metadata)} ${line}`;
}

/** Quotes `text` for a message, truncated to `length` characters. */
export function quoteExcerpt(text: string, length = 40): string {
  const line = text.replace(/[\p{Cc}\s]+/gu, ' ').trim();
  return `“${line.length > length ? `${line.slice(0, length)}…` : line}”`;
}
