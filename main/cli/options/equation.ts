import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ParameterSpec } from '#shared/equation/equation-spec';
import { collectValues, createNumberParser, parseNumberList } from './parsers';

export interface EquationFlags {
  equation?: string;
  fix?: ParameterSpec[];
  bounds?: ParameterSpec[];
  derive?: string[];
  /** False for `--no-sigma`. */
  sigma?: string | false;
}

const parseValue = createNumberParser(() => true, 'a number for each name');

function createParameterParser(
  example: string,
  readSettings: (text: string) => Omit<ParameterSpec, 'name'>,
): (text: string, previous?: ParameterSpec[]) => ParameterSpec[] {
  return (text, previous = []) => [
    ...previous,
    ...text.split(/[,;\s]\s*(?=[^,;=\s]+\s*=)/).map((entry) => {
      const [, name, value] = /^\s*`?([^=]+?)`?\s*=([^=]*)$/.exec(entry) ?? [];
      if (!name) throw new InvalidArgumentError(`It must be names and values, such as ${example}.`);
      return { name, ...readSettings(value.trim().replace(/[,;]$/, '')) };
    }),
  ];
}

const parseNamedStarts = createParameterParser('a=1,k=2', (text) => ({ start: parseValue(text) }));

/** A list of numbers, or for an equation, names with values. */
export const parseStart = (text: string): number[] | ParameterSpec[] =>
  text.includes('=') ? parseNamedStarts(text) : parseNumberList(text);

function readBounds(text: string): Omit<ParameterSpec, 'name'> {
  const ends = text.split(':').map((end) => (end.trim() === '' ? undefined : parseValue(end)));
  if (ends.length !== 2) throw new InvalidArgumentError('It must be NAME=LOW:HIGH, such as k=0:10 or k=0:.');
  return { lower: ends[0], upper: ends[1] };
}

export function addEquationOptions(command: Command): Command {
  const equationOption = new Option(
    '--equation <equation>',
    "such as 'y = a * exp(-k * x)'; names that are not columns are parameters",
  );
  return command
    .optionsGroup('Curves and error bars:')
    .addOption(
      equationOption.conflicts(['formula', 'y', 'x', 'degree', 'log', 'sqrt', 'categorical', 'trials']),
    )
    .option(
      '--bounds <k=0:10>',
      'keep a parameter within these; either end may be empty',
      createParameterParser('k=0:10', readBounds),
    )
    .option(
      '--fix <c=0>',
      'hold a parameter at this value',
      createParameterParser('c=0', (text) => ({ start: parseValue(text), fixed: true })),
    )
    .option(
      '--derive <expression>',
      "a function of the parameters, with its error, such as 'log(2) / k'",
      collectValues,
    )
    .addOption(
      new Option(
        '--sigma <column>',
        'known standard deviations of the response (default: a column named sigma, dy or yerr)',
      ).conflicts('weights'),
    )
    .option('--no-sigma', 'take no column as that by default');
}
