import { formatNumber } from '../../../base/format';
import type { Notice } from '../../../base/notice';
import { guessConvention, guessNumericDates, type ConventionGuess } from '../../cells/convention';
import { formatIsoDate } from '../../cells/date';
import { readWrittenNumber, spaceUnit } from '../../cells/number';
import { getColumnOptions } from '../../column-options';
import { formatSourceLocation, quoteExcerpt, quoteShellArgument } from '../../notices/message-parts';
import type { ImportChange } from '../../data-spec';
import { createImportFix, createColumnTypeFix, type ImportFix } from '../../notices/fixes';
import type { Convention } from '../../import-plan';
import { isSameName } from '../../names';
import { createLineError } from '../../notices/read-errors';
import type { ImportMetadata } from '../../import-metadata';
import type { ScannedColumn } from '../column-store';
import type { ScannedBody } from '../scan-body';
import type { LocatedText } from '../scan-chunk';

export interface SampledField {
  name: string | null;
  /** The sample from which its convention is inferred. */
  cells: LocatedText[];
}

export interface ResolvedField extends ScannedColumn {
  convention: Convention;
  /** A date that could have its day or its month first. */
  ambiguousDate?: LocatedText;
  roundedInteger?: LocatedText;
}

const DATE_NAME = /(^|[^a-z])(date|datum|fecha)([^a-z]|$)|^day$/i;

const ID_NAME = /(^|[^a-z])(id|zip|plz|fips|tel|mobile|account)$|(code|phone)(.?number)?$/i;

type Scan = (conventions: Convention[], selectedFields?: boolean[]) => Promise<ScannedBody>;

function guessField({ name, cells }: SampledField, metadata: ImportMetadata): ConventionGuess {
  const { type, decimal } = getColumnOptions(name, metadata);
  const texts = cells.map(({ text }) => text);
  const { dateOrder } = metadata.options;
  const numberedDates =
    type === 'date' || (!type && DATE_NAME.test(name ?? '')) ? guessNumericDates(texts) : null;
  if (numberedDates) return numberedDates;
  // As numbers, these would lose digits.
  const isCode = !type && ID_NAME.test(name ?? '') && texts.some((text) => /^(0\d+|\d{16,})$/.test(text));
  if (isCode) return { convention: { type: 'text' } };
  const hasOnlyExponents = texts.every((text) => /^\d+E[1-9]\d*$/.test(text));
  if (!type && name && hasOnlyExponents && new Set(texts).size < texts.length) {
    const detail = `: ${quoteExcerpt(texts[0])} in ${quoteExcerpt(name)} is ambiguous: it could be a code or a number with an exponent. Which is it?`;
    const fixes = [
      createColumnTypeFix(metadata, 'A code', name, 'category'),
      createColumnTypeFix(metadata, 'A number', name, 'number'),
    ];
    throw createLineError(metadata, cells[0].line, 'ambiguous-number', detail, fixes);
  }
  return guessConvention(texts, {
    type: type === 'category' || type === 'label' ? 'text' : type,
    decimal,
    dateOrder,
  });
}

/** Columns whose own cells prove no decimal mark follow the others. */
function inheritDecimalMark(
  guesses: ConventionGuess[],
  fields: SampledField[],
  metadata: ImportMetadata,
): ConventionGuess[] {
  const marks = new Set(
    guesses.flatMap(({ convention, isMarkProven }) =>
      isMarkProven && convention.type === 'number' ? convention.decimal : [],
    ),
  );
  const mark = marks.size === 1 ? [...marks][0] : undefined;
  return guesses.map((guess, index) => {
    const { convention, ambiguousText, isMarkProven } = guess;
    if (
      convention.type !== 'number' ||
      isMarkProven ||
      getColumnOptions(fields[index].name, metadata).decimal
    )
      return guess;
    const isPointCertain =
      ambiguousText?.includes('.') &&
      !marks.has('comma') &&
      (mark || metadata.text!.separator !== 'semicolon');
    if (isPointCertain) return { convention };
    return mark ? { convention: { ...convention, decimal: mark }, resolvedText: ambiguousText } : guess;
  });
}

/** Infers a field's convention again, with the cells that the full scan found beyond the sample. */
function reviseGuess(
  field: SampledField,
  guess: ConventionGuess,
  column: ScannedColumn,
  metadata: ImportMetadata,
): ConventionGuess {
  if (guess.convention.type === 'text') {
    const cells = column.texts.slice(0, 200).map((text) => ({ text, line: 0 }));
    return cells.length > 20 ? guessField({ ...field, cells }, metadata) : guess;
  }
  const invalid = new Map(column.invalidCells.toReversed().map(({ text, line }) => [text, { text, line }]));
  const distinct = [...invalid.values()].sort((first, second) => first.line - second.line).slice(0, 20);
  const newCells = column.grouped ? [column.grouped, ...distinct] : distinct;
  if (newCells.length === 0) return guess;
  field.cells.push(...newCells);
  const revised = guessField(field, metadata);
  const isMostlyValues = 2 * column.invalidCount <= column.values.length - column.missingCount;
  return revised.convention.type === 'text' && isMostlyValues ? guess : revised;
}

function isSameConvention(first: Convention, second: Convention): boolean {
  return JSON.stringify({ ...first, grouped: 0 }) === JSON.stringify({ ...second, grouped: 0 });
}

function createDecimalMarkFixes(
  text: string,
  name: string,
  metadata: ImportMetadata,
  appliesToFile: boolean,
): ImportFix[] {
  return (['comma', 'point'] as const).map((decimal) => {
    const isDecimal = text.includes(decimal === 'comma' ? ',' : '.');
    const value = formatNumber(readWrittenNumber(spaceUnit(text), decimal)!.value, 15);
    const label = `${value} (${isDecimal ? `a decimal ${decimal}` : 'a thousands separator'})`;
    if (appliesToFile) return createImportFix(metadata, label, { decimal }, `--decimal ${decimal}`);
    const others = metadata.options.columnDecimals?.filter(({ column }) => !isSameName(column, name)) ?? [];
    const columnDecimals = [...others, { column: name, decimal }];
    return createImportFix(
      metadata,
      label,
      { columnDecimals },
      `--column-decimal ${quoteShellArgument(`${name}=${decimal}`)}`,
    );
  });
}

/** Integers too long for a double are more often identifiers than measurements. */
function findRoundedInteger(
  { name, cells }: SampledField,
  metadata: ImportMetadata,
): LocatedText | undefined {
  if (getColumnOptions(name, metadata).type || !cells.every(({ text }) => /^\d{1,40}$/.test(text)))
    return undefined;
  return cells.find(
    ({ text }) => text.length > 15 && BigInt(text.replace(/0+$/, '')) > Number.MAX_SAFE_INTEGER,
  );
}

/** Whether the scanned values resolve the ambiguity of the sample. */
function isResolvedByValues(
  { convention, ambiguousText }: ConventionGuess,
  { values }: ScannedColumn,
): boolean {
  if (convention.type === 'date') return values.some((days) => Number(formatIsoDate(days).slice(8, 10)) > 12);
  if (convention.type !== 'number' || convention.affix === '%') return false;
  // Were the point a thousands separator, it would come only in numbers such as 1.234.
  if (ambiguousText!.includes('.'))
    return values.some((value) => value % 1 && !/^-?[1-9]\d{0,2}\.\d{1,3}$/.test(String(value)));
  return values.some((value) => value % 1);
}

/**
 * Infers each field's convention from the first rows, and scans by it.
 * Fields whose later rows contradict it are scanned once more.
 */
export async function resolveConventions(
  fields: SampledField[],
  scan: Scan,
  metadata: ImportMetadata,
): Promise<{ body: ScannedBody; settled: ResolvedField[]; notices: Notice<ImportChange>[] }> {
  const own = fields.map((field) => guessField(field, metadata));
  const first = inheritDecimalMark(own, fields, metadata);
  const body = await scan(first.map(({ convention }) => convention));
  const { columns } = body;

  const revisedGuesses = fields.map((field, index) =>
    reviseGuess(field, own[index], columns[index], metadata),
  );
  const guesses = inheritDecimalMark(revisedGuesses, fields, metadata);
  const changed = guesses.map(
    ({ convention }, index) => !isSameConvention(convention, first[index].convention),
  );
  if (changed.includes(true)) {
    const revised = await scan(
      guesses.map(({ convention }) => convention),
      changed,
    );
    changed.forEach((isChanged, index) => {
      if (!isChanged) return;
      const isBetter =
        first[index].convention.type === 'text' ||
        revised.columns[index].invalidCount <= columns[index].invalidCount;
      if (isBetter) columns[index] = revised.columns[index];
      else guesses[index] = first[index];
    });
  }

  const notices: Notice<ImportChange>[] = [];
  const resolvedFields = columns.map((column, index): ResolvedField => {
    const { convention, ambiguousText, resolvedText } = guesses[index];
    const { name, cells } = fields[index];
    const unresolvedText = ambiguousText ?? resolvedText;
    const cell = unresolvedText
      ? cells.find(({ text }) => text === unresolvedText || spaceUnit(text) === unresolvedText)
      : undefined;
    const isAmbiguous = ambiguousText !== undefined && !isResolvedByValues(guesses[index], column);
    if (convention.type !== 'number')
      return { ...column, convention, ambiguousDate: isAmbiguous ? cell : undefined };

    const found = cell && `: ${quoteExcerpt(cell.text)} in ${quoteExcerpt(name ?? '')}`;
    if (isAmbiguous && cell) {
      const fixes = createDecimalMarkFixes(
        cell.text,
        name ?? '',
        metadata,
        !guesses.some(({ isMarkProven }) => isMarkProven),
      );
      const detail = `${found} is ambiguous: it could be ${fixes[0].label} or ${fixes[1].label}. Which is it?`;
      throw createLineError(metadata, cell.line, 'ambiguous-number', detail, fixes);
    }
    if (resolvedText && cell && column.grouped) {
      const fixes = createDecimalMarkFixes(resolvedText, name ?? '', metadata, false);
      const [selected, other] = convention.decimal === 'comma' ? fixes : fixes.reverse();
      const message = `${formatSourceLocation(metadata, cell.line)}${found} was read as ${selected.label}, because other columns have a decimal ${convention.decimal}.`;
      const fix = { ...other, label: `Read as ${other.label}` };
      notices.push({ code: 'thousands-separator', severity: 'info', message, fixes: [fix] });
    }
    const roundedInteger = findRoundedInteger(fields[index], metadata);
    return {
      ...column,
      roundedInteger,
      convention: { ...convention, grouped: column.grouped !== undefined },
    };
  });
  return { body, settled: resolvedFields, notices };
}
