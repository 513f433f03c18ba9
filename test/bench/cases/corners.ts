/** The slow corners: work that once took far longer than its size explains. Each case takes under a minute. */
import { createFitContender, createRPeer, createSlopewiseContender } from '../contenders.ts';
import { planeNames } from '../corner-data.ts';
import { expectSpeedup, expectUnderSeconds, expectWithinFactor } from '../targets.ts';
import { createEngineContender } from './warm-engine.ts';
import { getDataFile } from '../data.ts';

const createTimedCase = (name, title, file, args, seconds, status) => ({
  name: `corner-${name}`,
  title,
  contenders: [createFitContender(file, { args, status })],
  targets: [expectUnderSeconds(seconds)],
});

/** The fit with `args`, against the fit alone. */
const createRatioCase = (name, title, file, args, factor) => ({
  name: `corner-${name}`,
  title,
  contenders: [
    createFitContender(file, { label: `slopewise fit ${args.join(' ')}`, args }),
    // A penalty or a selection changes the estimates, so they are not compared.
    createSlopewiseContender('the fit alone', () => ['fit', getDataFile(file), '--json'], {
      read: () => undefined,
    }),
  ],
  targets: factor ? [expectWithinFactor(factor)] : [],
});

const createQueryCase = (name, title, file, query, settings) => ({
  name: `corner-${name}`,
  title,
  contenders: [
    createEngineContender('engine-query', () => [query, getDataFile(file), JSON.stringify(settings)]),
  ],
  builds: [],
});

export const cornerCases = [
  ...planeNames.map((name) =>
    createTimedCase(
      `degree-${name}`,
      `logistic, two predictors, degree 15, 20,000 rows: ${name}`,
      `plane-${name}.csv`,
      ['--degree', '15'],
      5,
      name === 'separated' ? 2 : 0,
    ),
  ),
  createRatioCase('folds-linear', 'five folds, linear, 20,000 × 500', 'terms-500.csv', ['--folds', '5'], 2),
  ...[
    ['folds-logistic', 'five folds', ['--folds', '5'], 2],
    ['firth', 'Firth’s method', ['--firth'], 3],
  ].map(([name, title, args, factor]) =>
    createRatioCase(name, `${title}, logistic, 20,000 × 500`, 'terms-500-logistic.csv', args, factor),
  ),
  ...[
    ['anova', 'term tests', ['--anova']],
    ['profile', 'profile intervals', ['--intervals', 'profile']],
    ['backward', 'backward selection', ['--select', 'backward']],
    ['lasso', 'the cross-validated lasso', ['--lasso', 'auto']],
  ].map(([name, title, args]) =>
    createRatioCase(name, `${title}, logistic, 5,000 × 100`, 'terms-100-logistic.csv', args),
  ),
  {
    name: 'corner-subsets',
    title: 'best subsets of 30 equal effects, 200 rows',
    contenders: [
      createFitContender('equal-effects.csv', { args: ['--select', 'best'] }),
      createRPeer('R leaps', 'subsets.R', () => [getDataFile('equal-effects.csv')]),
    ],
    targets: [expectSpeedup(1)],
    repeat: 2,
  },
  createTimedCase(
    'pixels',
    'multinomial with ridge λ = 0.1, ten classes, 5,000 simulated images of 400 pixels',
    'pixels.csv',
    ['--model', 'multinomial', '--ridge', '0.1'],
    5,
  ),
  {
    name: 'corner-parameters',
    title: 'standard errors of 1,809 parameters: multinomial, ten classes, 20,000 × 201',
    contenders: [createFitContender('classes-wide.csv', { args: ['--model', 'multinomial'] })],
  },
  createQueryCase('spearman', 'Spearman’s correlations, 1,000,000 rows', 'linear.csv', 'getExploration', {
    section: 'correlations',
    correlation: 'spearman',
  }),
  createQueryCase(
    'residuals',
    'residuals against six predictors, 1,000,000 rows',
    'linear.csv',
    'getEffectPlots',
    {
      effects: 'residuals',
    },
  ),
  createQueryCase('sort', 'sorting 1,000,000 different texts', 'labels.csv', 'getTableRows', {
    sort: { column: 0, isDescending: false },
    start: 0,
    count: 50,
  }),
];
