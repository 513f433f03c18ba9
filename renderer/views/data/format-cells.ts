import { formatNumber } from '#shared/base/format';
import { shortenLabels } from '#shared/base/shorten-labels';
import type { ColumnKind } from '#shared/table/table';

const MAX_NUMBER_LENGTH = 14;
const MAX_TEXT_LENGTH = 17;
/** The width of a cell's padding, in characters. */
const PADDING_LENGTH = 3;

export const columnKindLabels: Record<ColumnKind, string> = {
  number: 'Number',
  category: 'Category',
  date: 'Date',
  label: 'Label',
};

/** Formats cells of one column. Numbers get the same number of decimals, so that their decimal points align. */
export function formatColumnCells(texts: string[], kind: ColumnKind, widthScale = 1): string[] {
  if (kind === 'date') return texts;
  if (kind !== 'number')
    return shortenLabels(texts, Math.round((MAX_TEXT_LENGTH + PADDING_LENGTH) * widthScale) - PADDING_LENGTH);
  const parts = texts.map((text) => text.replace('-', '').split('.'));
  const integerDigitCount = Math.max(...parts.map(([digits]) => digits.length));
  const decimalCount = Math.max(...parts.map(([, digits = '']) => digits.length));
  const keptDecimalCount = Math.max(
    0,
    Math.min(decimalCount, Math.round(MAX_NUMBER_LENGTH * widthScale) - 3 - integerDigitCount),
  );
  return texts.map((text) => {
    if (text === '') return text;
    const value = Number(text);
    const needsSignificantDigits =
      text.includes('e') ||
      (keptDecimalCount < decimalCount && value !== 0 && Math.abs(value) < 10 ** (3 - keptDecimalCount));
    return needsSignificantDigits
      ? formatNumber(value, 6)
      : value.toFixed(keptDecimalCount).replace('-', '−');
  });
}
