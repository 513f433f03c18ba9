/** Fixes that read a source again with other import options. */
import type { Fix } from '../../base/notice';
import { quoteShellArgument } from './message-parts';
import type { ImportChange, ImportOptions } from '../data-spec';
import { isSameName } from '../names';
import type { ImportMetadata } from '../import-metadata';
import type { ColumnKind } from '../table';

export type ImportFix = Fix<ImportChange>;

export function createImportFix(
  metadata: ImportMetadata,
  label: string,
  change: ImportOptions,
  option: string,
): ImportFix {
  return { label, change: { source: metadata.source, options: { ...metadata.options, ...change } }, option };
}

export const createSkipFix = (metadata: ImportMetadata, label: string, skipLines: number): ImportFix =>
  createImportFix(metadata, label, { skipLines }, `--skip ${skipLines}`);

export const createLastLineFix = (
  metadata: ImportMetadata,
  lastLine: number,
  label = `Read only up to line ${lastLine}`,
): ImportFix => createImportFix(metadata, label, { lastLine }, `--last-line ${lastLine}`);

export const createCommaFix = (metadata: ImportMetadata, label = 'Two columns'): ImportFix =>
  createImportFix(metadata, label, { separator: 'comma' }, '--separator comma');

/** Declares a further code for a missing value in one column. */
export function createMissingCodeFix(
  metadata: ImportMetadata,
  label: string,
  column: string,
  code: string,
): ImportFix {
  const columnMissingCodes = [...(metadata.options.columnMissingCodes ?? []), { column, codes: [code] }];
  return createImportFix(
    metadata,
    label,
    { columnMissingCodes },
    `--missing ${quoteShellArgument(`${column}=${code}`)}`,
  );
}

export function createColumnTypeFix(
  metadata: ImportMetadata,
  label: string,
  column: string,
  type: ColumnKind,
): ImportFix {
  const others = metadata.options.columnTypes?.filter((entry) => !isSameName(entry.column, column)) ?? [];
  const columnTypes = [...others, { column, type }];
  return createImportFix(
    metadata,
    label,
    { columnTypes },
    `--column-type ${quoteShellArgument(`${column}=${type}`)}`,
  );
}

export function createInvalidAsMissingFix(
  metadata: ImportMetadata,
  label: string,
  column: string,
): ImportFix {
  const straysAsMissing = [...(metadata.options.straysAsMissing ?? []), column];
  const option = `--strays-missing ${quoteShellArgument(straysAsMissing.join(','))}`;
  return createImportFix(metadata, label, { straysAsMissing }, option);
}

export const createOneColumnFix = (metadata: ImportMetadata): ImportFix =>
  createImportFix(metadata, 'One column with decimal commas', { decimal: 'comma' }, '--decimal comma');

export const createCommentFixes = (metadata: ImportMetadata, dataLabel: string): ImportFix[] => [
  createImportFix(metadata, dataLabel, { comments: false }, '--no-comments'),
  createImportFix(metadata, 'A comment', { comments: true }, '--comments'),
];
