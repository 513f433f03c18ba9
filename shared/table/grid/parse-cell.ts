import { formatList } from '../../base/format';
import { readDate } from '../cells/date';
import { isMissingText } from '../cells/missing';
import type { DecimalMark } from '../cells/number';
import { parseTypedNumber } from '../cells/parse-typed-number';
import type { EditedCell } from '../data-spec';
import { isSameName } from '../names';
import type { Column } from '../table';

export type CellFormat = Pick<Column, 'kind' | 'levels'> & { holdsText: boolean; decimalMark?: DecimalMark };

const MAX_LISTED_LEVELS = 5;

/** The value of a typed or pasted cell: null where it is missing, and undefined where it is invalid. */
export function parseCell(
  text: string,
  { kind, levels, holdsText, decimalMark }: CellFormat,
): EditedCell['value'] | undefined {
  if (kind === 'category') {
    const matches = levels!.includes(text) ? [text] : levels!.filter((level) => isSameName(level, text));
    if (matches.length === 1) return matches[0];
  }
  if (isMissingText(text, holdsText)) return null;
  if (holdsText) return kind === 'label' ? text : undefined;
  if (kind !== 'date') return parseTypedNumber(text, decimalMark) ?? undefined;
  return (/^\d{4}/.test(text) ? readDate(text, 'dmy') : null) ?? undefined;
}

/** What `parseCell` accepts, such as "a number, such as 0.5". */
export function describeCellFormat({ kind, levels = [] }: CellFormat): string {
  if (kind !== 'category') return kind === 'date' ? 'a date, such as 2024-01-31' : 'a number, such as 0.5';
  const examples = formatList(levels.slice(0, MAX_LISTED_LEVELS));
  return `one of the levels${levels.length > MAX_LISTED_LEVELS ? ', such as' : ':'} ${examples}`;
}
