/** `--compute` and `--filter`, which become edits of the table. */
import { type Command, InvalidArgumentError } from 'commander';
import type { ColumnDefinition } from '#shared/table/computed/definitions';
import { collectValues } from './parsers';

export interface DefinitionFlags {
  compute?: ColumnDefinition[];
  filter?: string[];
}

function parseDefinition(text: string, previous: ColumnDefinition[] = []): ColumnDefinition[] {
  const [, quoted, plain, expression] = /^\s*(?:`([^`]+)`|([^=<>!]+?))\s*=(?!=)\s*(\S[^]*)$/.exec(text) ?? [];
  if (!expression)
    throw new InvalidArgumentError("It must be a name, = and an expression, such as 'ratio = a / b'.");
  return [...previous, { name: quoted ?? plain, expression: expression.trim() }];
}

export const addDefinitionOptions = (command: Command): Command =>
  command
    .option(
      '--compute <NAME=EXPRESSION>',
      "a computed column, such as 'bmi = kg / m^2'; repeatable",
      parseDefinition,
    )
    .option('--filter <condition>', "the rows to use, such as 'age >= 18'; repeatable", collectValues);
