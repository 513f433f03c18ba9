import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { comparisonDataPath as path, expectClose, expected } from '../support/comparison-data';
import { createSandbox } from './slopewise';

const listFormulas = (...formulas) => formulas.flatMap((formula) => ['--formula', formula]);

test('compare tests nested models on their common rows, as anova does', () => {
  const { run, runJson, runExpectingError } = createSandbox();
  const formulas = listFormulas(
    'y ~ x',
    'y ~ ns(x, df = 3) + group',
    'y ~ ns(x, df = 3) + group * z + gappy',
  );
  const { models, tests } = runJson('compare', [path, ...formulas], '--folds 5 --reference group=b');
  expect(models[0]).toMatchObject({
    rowsUsed: 116,
    rowsDropped: 4,
    terms: [{ name: 'intercept' }, { name: 'x' }],
  });
  expectClose(
    models.map(({ statistics }) => statistics.aic),
    expected.chains.linear.aic,
  );
  for (const key of ['df', 'statistic', 'pValue'])
    expectClose(
      tests.map((entry) => entry[key]),
      expected.chains.linear[key],
    );
  expect(models[2].validation.scores[0].heldOut).toBeLessThan(models[0].validation.scores[0].heldOut);

  expect(run('compare', [path, ...listFormulas('y ~ x', 'y ~ z')]).stdout).toContain('neither is nested');
  expect(runExpectingError('compare', [path, ...listFormulas('y ~ x')])).toContain('from 2 to 8');
  expect(runExpectingError('compare', [path, ...listFormulas('y ~ x', 'y ~ nope')])).toContain('Model 2');
});

test('fit selects, tests and reports', () => {
  const { runJson, directory } = createSandbox();
  const formula = listFormulas('cured ~ x * z + group * site + treated + n1 + n2 + n3 + x:group');
  const selected = runJson('fit', [path, ...formula], '--select backward --criterion bic --report r.html');
  expectClose(selected.statistics.bic, expected.steps['cured backward bic'].criterion);
  expect(selected.notices.map(({ code }) => code)).toContain('after-selection');
  expect(readFileSync(join(directory, 'r.html'), 'utf8')).toMatch(
    /Average marginal effects[^]*Backward selection by BIC/,
  );

  const { termTests } = runJson('fit', [path, ...listFormulas('cured ~ x * z + group')], '--anova');
  expect(Object.keys(termTests[0])).toEqual(['name', 'df', 'statistic', 'pValue']);
  expectClose(
    termTests.map(({ pValue }) => pValue),
    expected.termTests.logistic.map(({ pValue }) => pValue),
  );
  const { terms } = runJson(
    'fit',
    [path],
    '--y count --x x,group --model poisson --level 0.8 --intervals profile',
  );
  expectClose(
    terms.slice(0, 4).map(({ confidenceInterval }) => confidenceInterval),
    expected.profiles.poisson,
  );
});

test('fit scores held-out rows, and predict takes a level', () => {
  const [header, ...lines] = readFileSync(path, 'utf8').trim().split('\n');
  const selectLines = (isTest) =>
    [header, ...lines.filter((line) => Number(line.split(',')[2]) >= 2018 === isTest)].join('\n');
  const { run, runJson, runExpectingError } = createSandbox({
    'a.csv': selectLines(false),
    'b.csv': selectLines(true),
  });
  const formula = listFormulas('y ~ ns(x, df = 3) + group');
  for (const args of [
    [path, '--test', 'year >= 2018'],
    ['a.csv', '--test-file', 'b.csv'],
  ])
    expectClose(
      runJson('fit', [...args, ...formula]).test.scores[1].heldOut,
      expected.testSet.rootMeanSquare,
    );
  expect(runExpectingError('fit a.csv --test-file b.csv --report b.csv')).toContain(
    'it is the data being read',
  );

  const { validation } = runJson('fit', [path, ...listFormulas('y ~ ns(x, df = 3)')], '--folds loo');
  expectClose(validation.scores[1].heldOut, expected.leaveOneOut.spline);
  run('fit', [path], '--y y --x x,z --save m.json');
  expectClose(
    runJson('predict m.json', [path], '--level 0.8').predictions[0].predictionInterval,
    expected.prediction80,
  );
});
