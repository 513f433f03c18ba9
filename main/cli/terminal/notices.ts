import type { Notice } from '#shared/base/notice';
import { formatParagraph } from './layout';

const prefixes = { info: 'Note: ', warning: 'Warning: ', error: 'Error: ' };

/** The message, and under it each fix that has an option. Unless stdout is a TTY it stays on one line, for grep. */
export function formatNoticeText({ severity, message, fixes = [] }: Notice): string {
  const prefix = prefixes[severity];
  const fixLines = fixes.flatMap(({ label, option }) =>
    option ? formatParagraph(`${label}: ${option}`, `${' '.repeat(prefix.length)}→ `, Infinity) : [],
  );
  return formatParagraph(message, prefix, process.stdout.isTTY ? undefined : Infinity) + fixLines.join('');
}

export const formatNoticesText = (notices: Notice[]): string => notices.map(formatNoticeText).join('');

export function formatNoticeJson({ code, severity, message, fixes = [] }: Notice): object {
  return {
    code,
    severity,
    message,
    cures: fixes.flatMap(({ label, option }) => (option ? { label, option } : [])),
  };
}
