import { type Command, Option } from 'commander';
import {
  type CriterionName,
  criterionNames,
  type SelectionMethod,
  selectionMethods,
} from '#shared/analysis/comparison/selection-options';
import { type IntervalMethod, intervalMethods } from '#shared/analysis/inference/interval-methods';
import type { StatisticsSettings, ValidationSettings } from '#shared/analysis/statistics-settings';
import { CONFIDENCE_LEVEL_RANGE } from '#shared/base/confidence-level';
import { collectValues, createChoiceParser, createNumberParser, parseCommaList } from './parsers';

export interface StatisticsFlags {
  robust?: boolean;
  level?: number;
  intervals?: IntervalMethod;
  anova?: boolean;
  contrast?: string[];
  effects?: boolean;
  select?: SelectionMethod;
  criterion?: CriterionName;
  classify?: boolean;
  threshold?: number;
  folds?: number | 'loo';
  test?: string;
  testFile?: string[];
  testVariables?: string[];
  seed?: number;
}

export function createLevelOption(): Option {
  const { min, max } = CONFIDENCE_LEVEL_RANGE;
  return new Option('--level <p>', 'the confidence level of the intervals (default: 0.95)').argParser(
    createNumberParser((value) => value >= min && value <= max, `from ${min} to ${max}, such as 0.99`),
  );
}

const parseFoldCount = createNumberParser(
  (value) => Number.isSafeInteger(value) && value >= 2,
  'a whole number of 2 or more, or loo',
);

export const addValidationOptions = (command: Command): Command =>
  command
    .option('--folds <k|loo>', 'k-fold cross-validation, or leave-one-out', (text) =>
      text === 'loo' ? text : parseFoldCount(text),
    )
    .addOption(
      new Option('--test <condition>', "hold out and score these rows, such as 'year >= 2020'").conflicts([
        'testFile',
        'testVariables',
      ]),
    )
    .option(
      '--test-file <file>',
      'score the rows of this file; twice for an x file and a y file',
      collectValues,
    )
    .option(
      '--test-variables <A,B>',
      'score these variables of a .mat file, such as Xval,yval',
      parseCommaList,
    );

export function addStatisticsOptions(command: Command): Command {
  command
    .optionsGroup('Further statistics:')
    .option('--robust', 'HC3 standard errors')
    .addOption(createLevelOption())
    .option(
      '--intervals <method>',
      'of the coefficients: wald (default), profile or bootstrap',
      createChoiceParser(intervalMethods),
    )
    .option('--anova', 'a type II test of each term')
    .option(
      '--contrast <expression>',
      "test a combination of coefficients, such as 'a - b'; repeatable",
      collectValues,
    )
    .option('--effects', 'average marginal effects')
    .option(
      '--select <method>',
      'fit the terms that forward, backward or best (subsets) selects',
      createChoiceParser(selectionMethods),
    )
    .option('--criterion <name>', 'of --select: aic (default) or bic', createChoiceParser(criterionNames))
    .option('--classify', 'the confusion matrix, accuracy, AUC and Hosmer-Lemeshow test of a logistic model')
    .option(
      '--threshold <p>',
      'classify from this probability (default: 0.5)',
      createNumberParser((value) => value >= 0 && value <= 1, 'from 0 to 1'),
    );
  return addValidationOptions(command);
}

/** Undefined without `--folds`. */
export function createFoldSettings({ folds, seed = 1 }: StatisticsFlags): ValidationSettings | undefined {
  if (folds === undefined) return undefined;
  return folds === 'loo' ? { method: 'leave-one-out', seed } : { method: 'k-fold', folds, seed };
}

export const createStatisticsSettings = (flags: StatisticsFlags): StatisticsSettings => ({
  robust: flags.robust,
  confidenceLevel: flags.level,
  intervals: flags.intervals,
  bootstrapSeed: flags.seed,
  threshold: flags.threshold,
  validation: createFoldSettings(flags),
});
