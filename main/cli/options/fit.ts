import { type Command, Option } from 'commander';
import { formatList } from '#shared/base/format';
import { limits } from '#shared/base/limits';
import { familyNames, linkNames } from '#shared/families/registry';
import type { ModelSpec } from '#shared/model/model-spec';
import type { SolverName } from '#shared/solvers/run-settings';
import { solverNames } from '#shared/solvers/solver-names';
import type { ImportFlags } from './import';
import {
  collectValues,
  createNumberParser,
  createChoiceParser,
  createColumnValueParser,
  createIntegerParser,
} from './parsers';
import { addStatisticsOptions, type StatisticsFlags } from './statistics';
import type { ParameterSpec } from '#shared/equation/equation-spec';
import { type EquationFlags, parseStart } from './equation';
import { addDefinitionOptions, type DefinitionFlags } from './definitions';

export type LassoSelection = 'auto' | '1se';

/** As commander names them. Lists of columns stay unsplit until the table shows which commas belong to names. */
export interface FitFlags extends EquationFlags, ImportFlags, DefinitionFlags, StatisticsFlags {
  y?: string;
  x?: string[];
  formula?: string;
  model?: ModelSpec['family'];
  link?: string;
  degree?: number;
  intercept?: boolean;
  ridge?: number;
  lasso?: number | LassoSelection;
  firth?: boolean;
  quasi?: boolean;
  weights?: string;
  trials?: string;
  categorical?: string[];
  reference?: { column: string; level: string }[];
  log?: string[];
  sqrt?: string[];
  swapClasses?: boolean;
  solver?: SolverName | 'auto';
  alpha?: number;
  iterations?: number;
  start?: number[] | ParameterSpec[];
  scale?: boolean;
  beta?: number;
  decay?: number;
  batchSize?: number;
  seed?: number;
  save?: string;
  report?: string;
  exportTable?: string;
  script?: string;
  libraryCall?: boolean;
}

const parseSolver = createChoiceParser(['auto', ...solverNames]);
const parseNonNegative = createNumberParser((value) => value >= 0, 'a number of 0 or more');
const parseLassoStrength = createNumberParser((value) => value >= 0, 'a number of 0 or more, auto or 1se');

export function addFitOptions(command: Command): Command {
  addDefinitionOptions(command.optionsGroup('The columns and rows:'))
    .optionsGroup('The model:')
    .option('--y <column>', "the response (default: YFILE's column, else the one named y, else the last)")
    .option('--x <A,B>', 'the predictors (default: all other usable columns)', collectValues)
    .addOption(
      new Option(
        '--formula <formula>',
        "the response and terms in R's syntax, such as 'y ~ a * b + ns(c, df = 4)'",
      ).conflicts(['y', 'x', 'degree', 'log', 'sqrt']),
    )
    .option(
      '--model <family>',
      `${familyNames.join(', ')} (default: logistic for two classes, else linear)`,
      createChoiceParser(familyNames),
    )
    .option(
      '--link <name>',
      `${linkNames.join(', ')}, as the model allows (default: its usual link)`,
      createChoiceParser(linkNames),
    )
    .option('--degree <n>', 'polynomial terms, with interactions, up to this degree', createIntegerParser(1))
    .option('--no-intercept', 'fit through the origin')
    .option('--ridge <λ>', 'add (λ/2m) Σθⱼ² to the cost', parseNonNegative)
    .option(
      '--lasso <λ>',
      'add (λ/m) Σ|θⱼ|; auto takes the λ of least cross-validated cost, and 1se the largest within one standard error of it',
      (text) => (text === 'auto' || text === '1se' ? text : parseLassoStrength(text)),
    )
    .option('--firth', "Firth's method, for separated classes")
    .option('--quasi', 'estimate the dispersion of counts or proportions')
    .option('--weights <column>', 'a weight for each row')
    .option('--trials <column>', 'the response counts successes out of this many')
    .option('--categorical <A,B>', "take these columns' numbers as levels", collectValues)
    .option(
      '--reference <A=level>',
      'the level that the others are compared with; once for each column',
      createColumnValueParser('colour=red', (column, level) => ({ column, level }), /^([^=]+)=([^]+)$/),
    )
    .option(
      '--log <A,B>',
      'take the natural logarithm of these predictors, or of the response',
      collectValues,
    )
    .option('--sqrt <A,B>', 'take their square root', collectValues)
    .option('--swap-classes', 'model the earlier of the two classes, not the later')
    .optionsGroup('The solver:')
    .option('--solver <name>', `auto (the best fit; default), ${formatList(solverNames, 'or')}`, parseSolver)
    .option(
      '--alpha <α>',
      'the learning rate (default: a safe one)',
      createNumberParser((value) => value > 0, 'a number above 0'),
    )
    .option(
      '--iterations <n>',
      'the most steps (default: as many as convergence needs)',
      createIntegerParser(0, limits.iterations),
    )
    .option(
      '--start <θ₀,θ₁>',
      "the first θ, in the data's units (default: zeros); for an equation, a=1,k=2",
      parseStart,
    )
    .option('--scale', 'the solver, ridge and the lasso see scaled features (default)')
    .option('--no-scale', 'they see raw features')
    .option(
      '--beta <β>',
      'the momentum (default: 0.9)',
      createNumberParser((value) => value >= 0 && value < 1, 'at least 0 and below 1'),
    )
    .option(
      '--batch-size <n>',
      'rows in a stochastic step (default: a batch that grows)',
      createIntegerParser(1),
    )
    .option('--decay <d>', 'stochastic descent divides --alpha by 1 + d × epoch', parseNonNegative)
    .option(
      '--seed <n>',
      'seeds the shuffle of sgd and --folds (default: 1)',
      createNumberParser(Number.isSafeInteger, 'a whole number'),
    );
  return addStatisticsOptions(command)
    .optionsGroup('What to write:')
    .option('--save <file>', 'the best fit, as a model for `slopewise predict`')
    .option('--export-table <file.csv>', 'the data, with fitted values and residuals')
    .option('--report <file.html>', 'a self-contained report')
    .option('--script <file>', 'code that repeats the fit, by extension: .m, .py or .R')
    .option('--library-call', 'the script calls lm or glm (.R), or statsmodels (.py)');
}
