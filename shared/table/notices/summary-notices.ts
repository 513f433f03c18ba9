import { formatQuantity } from '../../base/format';
import type { Notice } from '../../base/notice';
import { formatSourceLocation } from './message-parts';
import type { ImportChange } from '../data-spec';
import { createImportFix } from './fixes';
import type { SummaryRow } from '../import-plan';
import type { ImportMetadata } from '../import-metadata';

/** A notice for those of `rows` that detection excluded. */
export function createSummaryNotices(metadata: ImportMetadata, rows: SummaryRow[]): Notice<ImportChange>[] {
  const { dataLines = [] } = metadata.options;
  const proven = rows.filter(({ isProven }) => isProven);
  if (proven.length === 0) return [];
  const others =
    proven.length > 1
      ? ` So ${proven.length > 2 ? 'are' : 'is'} ${formatQuantity(proven.length - 1, 'other summary row')}.`
      : '';
  const message = `${formatSourceLocation(metadata, proven[0].line)} holds ${proven[0].reason}, so it is excluded from the fit.${others}`;
  const lines = [...dataLines, ...proven.map(({ line }) => line)];
  const option = `--data-lines ${lines.join(',')}`;
  const fixes = [
    createImportFix(metadata, `Use ${others ? 'them' : 'it'} as data`, { dataLines: lines }, option),
  ];
  return [{ code: 'totals-skipped', severity: 'warning', message, fixes }];
}
