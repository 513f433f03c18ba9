import type { DecimalMark } from './cells/number';
import { isSameName } from './names';
import type { ImportMetadata } from './import-metadata';
import type { ColumnKind } from './table';

/**
 * The command line gives "-999,0" both whole and as its parts, since only the file tells which was meant. The
 * parts apply, unless detection removes them.
 */
const findJoinedCodes = (codes: string[]): string[] =>
  codes.filter((code) => code.includes(',') && code.split(',').every((part) => codes.includes(part)));

/** Keeps each code such as "-999,0" whole where `isOneCode`, and otherwise as its parts. */
export function resolveJoinedCodes(codes: string[], isOneCode: (code: string) => boolean): string[] {
  const dropped = findJoinedCodes(codes).flatMap((code) => (isOneCode(code) ? code.split(',') : code));
  return dropped.reduce((rest, code) => rest.filter((_, index) => index !== rest.indexOf(code)), codes);
}

export interface ColumnOptions {
  type?: ColumnKind;
  decimal?: DecimalMark;
  straysAsMissing: boolean;
  missingCodes: string[];
}

/** The user's options that apply to the column `name`; null is a field without a name. */
export function getColumnOptions(name: string | null, { options }: ImportMetadata): ColumnOptions {
  const isThis = (column: string): boolean => name !== null && isSameName(column, name);
  const ownCodes = options.columnMissingCodes?.flatMap(({ column, codes }) => (isThis(column) ? codes : []));
  return {
    type: options.columnTypes?.findLast(({ column }) => isThis(column))?.type,
    decimal: options.columnDecimals?.findLast(({ column }) => isThis(column))?.decimal ?? options.decimal,
    straysAsMissing: options.straysAsMissing?.some(isThis) ?? false,
    missingCodes: resolveJoinedCodes(
      [...(options.missingCodes ?? []), ...(ownCodes ?? [])].map((code) => code.trim()),
      () => false,
    ),
  };
}
