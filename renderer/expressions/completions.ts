import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { snippet } from '@codemirror/autocomplete';
import { aggregates } from '#shared/table/expressions/aggregates';
import { formatExpression, formatName } from '#shared/table/expressions/format-expression';
import { rowFunctions } from '#shared/table/expressions/functions';
import { NAME_PATTERN } from '#shared/table/expressions/syntax';
import type { Column } from '#shared/table/table';

export interface Vocabulary {
  columns: Pick<Column, 'name' | 'kind' | 'levels'>[];
  /** Each function beyond those of every expression, with its parameters as in `x, df = 4`. */
  functions?: Record<string, string>;
}

const commonFunctions: Record<string, string> = {
  ...Object.fromEntries(
    [...rowFunctions]
      .filter(([name]) => /^[a-z]/.test(name))
      .map(([name, { arity }]) => [name, arity === 1 ? 'x' : 'a, b']),
  ),
  ...Object.fromEntries([...aggregates.keys(), 'scale'].map((name) => [name, 'x'])),
  ifelse: 'test, yes, no',
  round: 'x, digits',
  cut: 'x, breaks',
};

const OPEN_NAME = new RegExp(`(?:\`[^\`]*|${NAME_PATTERN})$`, 'u');
const CLOSED_QUOTES = /`[^`]*`|"[^"]*"|'[^']*'/g;
/** A column's name, a comparison with it, and the start of a string. */
const OPEN_LEVEL = /(\S+|`[^`]*`)\s*(?:[=!]=|%in%\s*c\((?:\s*"[^"]*"\s*,)*)\s*("[^"]*)$/;

function completeLevel(before: string, { columns }: Vocabulary, isClosed: boolean): CompletionResult | null {
  const [, subject, typed] = OPEN_LEVEL.exec(before) ?? [];
  const [column] = columns
    .filter(({ name }) => subject?.endsWith(formatName(name)))
    .sort((a, b) => b.name.length - a.name.length);
  if (!column?.levels) return null;
  const options = column.levels.map((value) => ({
    label: value,
    apply: formatExpression({ kind: 'text', value }).slice(1, isClosed ? -1 : undefined),
  }));
  return { from: before.length - typed.length + 1, options };
}

/** Offers columns and functions for a name, and a category's levels for a string that is compared with it. */
export function listCompletions(
  { state, pos, explicit }: CompletionContext,
  vocabulary: Vocabulary,
): CompletionResult | null {
  const before = state.sliceDoc(0, pos);
  const unquoted = before.replace(CLOSED_QUOTES, ' ');
  if (/^[^`]*["']/.test(unquoted))
    return completeLevel(before, vocabulary, state.sliceDoc(pos, pos + 1) === '"');
  const typed = OPEN_NAME.exec(unquoted)?.[0] ?? '';
  // A dot is every other column or a decimal point, and a letter after a digit is an exponent.
  const isName = /^(?!\.\d*$)./.test(typed) && !/\d/.test(before.at(-typed.length - 1) ?? '');
  if (!isName && !explicit) return null;
  const isQuoted = typed.startsWith('`');
  const columnOptions = vocabulary.columns.map(({ name, kind }): Completion => ({
    label: isQuoted ? `\`${name}` : name,
    displayLabel: isQuoted ? name : undefined,
    apply: formatName(name),
    detail: kind,
    boost: 1,
  }));
  const functionOptions = Object.entries({ ...commonFunctions, ...vocabulary.functions }).map(
    ([name, parameters]): Completion => ({
      label: name,
      detail: `(${parameters})`,
      apply: snippet(`${name}(\${})`),
    }),
  );
  // A complete name needs no list, which would take the Tab that leaves the field.
  if (!explicit && vocabulary.columns.some(({ name }) => name === typed)) return null;
  return {
    from: pos - typed.length,
    options: isQuoted ? columnOptions : [...columnOptions, ...functionOptions],
  };
}
