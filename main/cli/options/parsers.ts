/** Parsers for option values. Each throws an `InvalidArgumentError` that states the expected form. */
import { InvalidArgumentError } from 'commander';
import { formatCount, formatList } from '#shared/base/format';
import { parseTypedNumber } from '#shared/table/cells/parse-typed-number';

export function createNumberParser(
  isAllowed: (value: number) => boolean,
  expected: string,
): (text: string) => number {
  return (text) => {
    const value = parseTypedNumber(text);
    if (value !== null && Number.isFinite(value) && isAllowed(value)) return value;
    throw new InvalidArgumentError(`It must be ${expected}.`);
  };
}

export function createIntegerParser(min: number, max?: number): (text: string) => number {
  const range = max === undefined ? `of ${min} or more` : `from ${min} to the limit of ${formatCount(max)}`;
  return createNumberParser(
    (value) => Number.isSafeInteger(value) && value >= min && value <= (max ?? Infinity),
    `a whole number ${range}`,
  );
}

/** "-1,2", "-1 2" or "[-1; 2]". Between semicolons, a comma is a decimal mark. */
export function parseNumberList(text: string): number[] {
  const inside = text.replace(/^\s*[[(]|[\])]\s*$/g, '').trim();
  const parseItem = createNumberParser(() => true, 'numbers with commas between them, such as -1,2');
  return inside.split(inside.includes(';') ? ';' : /\s*,\s*|\s+/).map(parseItem);
}

/** "a,b". An item that holds a comma goes in double quotes, as in CSV. */
export function parseCommaList(text: string): string[] {
  return [...text.matchAll(/\s*"((?:[^"]|"")*)"\s*(?=,|$)|[^,]+/g)]
    .map(([item, inside]) => inside?.replaceAll('""', '"') ?? item.trim())
    .filter((item) => item !== '');
}

/** For a repeatable option. */
export const collectValues = (text: string, previous: string[] = []): string[] => [...previous, text];

export function createChoiceParser<Choice extends string>(
  choices: readonly Choice[],
  aliases: Record<string, Choice> = {},
): (text: string) => Choice {
  return (text) => {
    const choice = choices.find((other) => other === text.toLowerCase() || other === aliases[text]);
    if (choice) return choice;
    throw new InvalidArgumentError(`It must be ${formatList(choices, 'or')}.`);
  };
}

/** For an option that is given once for each column, as COLUMN=VALUE. */
export function createColumnValueParser<Entry>(
  example: string,
  createEntry: (column: string, value: string) => Entry,
  pattern = /^([^]+)=([^=]+)$/,
): (text: string, previous?: Entry[]) => Entry[] {
  return (text, previous = []) => {
    const match = pattern.exec(text);
    if (!match) throw new InvalidArgumentError(`It must be a column and a value, such as ${example}.`);
    return [...previous, createEntry(match[1], match[2])];
  };
}
