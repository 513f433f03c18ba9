import { type Command, InvalidArgumentError } from 'commander';
import { normalizeEncoding } from '@exodus/bytes/encoding-lite.js';
import { limits } from '#shared/base/limits';
import { addDefinitionOptions } from './definitions';
import type { FitFlags } from './fit';
import { createChoiceParser, createIntegerParser, createNumberParser, parseNumberList } from './parsers';

export interface CheckFlags extends FitFlags {
  answers: string;
  answersEncoding?: string;
  alpha: number;
  start?: number[];
  units?: 'data' | 'scaled';
}

/** The options of `fit` that define a cost for plain gradient descent. */
const SHARED_OPTIONS =
  `--y --x --formula --model --link --degree --no-intercept --ridge --weights --trials --categorical --reference --log
  --sqrt --swap-classes`.split(/\s+/);

function parseEncoding(name: string): string {
  const encoding = normalizeEncoding(name);
  if (encoding && encoding !== 'replacement') return encoding;
  throw new InvalidArgumentError('It must be an encoding, such as windows-1252.');
}

export function addCheckOptions(command: Command, fitCommand: Command): Command {
  command
    .optionsGroup('The students’ θ:')
    .requiredOption('--answers <CSV>', 'its columns are student and theta, or student, theta0, theta1, …')
    .option('--answers-encoding <name>', 'such as windows-1252 (default: UTF-8)', parseEncoding)
    .optionsGroup('Their gradient descent:')
    .requiredOption(
      '--alpha <α>',
      'the learning rate',
      createNumberParser((value) => value > 0, 'a number above 0'),
    )
    .option(
      '--iterations <n>',
      'the number of steps (default: as many as convergence needs)',
      createIntegerParser(1, limits.iterations),
    )
    .option('--start <θ₀,θ₁>', 'the first θ of their loop (default: zeros)', parseNumberList)
    .option('--solver <name>', 'gradient, the only one that is checked', createChoiceParser(['gradient']))
    .option('--scale', 'they scale the features (default)')
    .option('--no-scale', 'they use raw features')
    .option(
      '--units <units>',
      "with scaling: θ is for the scaled features, or in the data's units (default: either)",
      createChoiceParser(['scaled', 'data']),
    );
  addDefinitionOptions(command.optionsGroup('The columns and rows:'));
  for (const option of fitCommand.options)
    if (SHARED_OPTIONS.includes(option.long!)) command.addOption(option);
  return command;
}
