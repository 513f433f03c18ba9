/** Tests, selection, intervals and effects against R, on the simulated data of r/comparison.R. */
import { describe, expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import * as queries from '#shared/engine/queries';
import { getTable } from '#shared/engine/results/table';
import { createFormulaModel } from '#shared/model/default-model';
import { comparisonDataPath, expectClose, expected } from '../support/comparison-data';
import { openPaths } from '../support/engine/memory-files';

const { session, data } = openPaths([comparisonDataPath]);
const table = await getTable(session, data, noopContext);
const createModel = (formula, choices) => createFormulaModel(table, formula, choices);
const runQuery = (name, formula, request = {}, choices = {}) =>
  queries[name](session, { data, model: createModel(formula, choices), ...request }, noopContext);
const pluck = (rows, ...keys) => rows.map((row) => keys.map((key) => row[key] ?? null).flat());
const compareModels = (models) =>
  queries.getComparison(
    session,
    { data, models: models.map((model, index) => ({ name: `Model ${index + 1}`, model })) },
    noopContext,
  );
const poisson = { family: 'poisson' };

test.each([
  ['interactions', 'y ~ x * z + group * site + x:group', {}],
  ['weighted', 'y ~ ns(x, df = 3) + group + z', { weights: 'w' }],
  ['badlyScaled', 'y ~ year * x + I(year^2)', {}],
  ['noIntercept', 'y ~ 0 + group + site + x', {}],
  ['redundant', 'y ~ x + twice + group', {}],
  ['logistic', 'cured ~ x * z + group', {}],
  ['poisson', 'count ~ group * z + offset(log(w))', poisson],
  ['ordinal', 'grade ~ x + group', { family: 'ordinal' }],
])('type II tests agree with car: %s', async (name, formula, choices) => {
  const { tests } = await runQuery('getTermTests', formula, {}, choices);
  const reference = expected.termTests[name];
  expect(pluck(tests, 'name', 'df')).toEqual(pluck(reference, 'name', 'df'));
  expectClose(pluck(tests, 'statistic', 'pValue'), pluck(reference, 'statistic', 'pValue'));
});

test('a penalised fit is neither tested nor selected from', async () => {
  await expect(runQuery('getTermTests', 'y ~ x', {}, { ridge: 1 })).rejects.toThrow('penalised');
  const settings = { method: 'forward', criterion: 'aic' };
  await expect(runQuery('getSelection', 'y ~ x', settings, { ridge: 1 })).rejects.toThrow('penalised');
});

test.each(['huber', 'one-vs-all'])('the terms of a %s model are not tested', (family) =>
  expect(runQuery('getTermTests', 'w ~ x', {}, { family })).rejects.toThrow(/no (joint )?likelihood/),
);

test('selection fits the negative binomial’s shape again for each subset', async () => {
  const [formula, choices] = ['I(count * w) ~ x + group + n5', { family: 'negative-binomial' }];
  const { steps } = await runQuery('getSelection', formula, { method: 'forward', criterion: 'aic' }, choices);
  for (const { model, criterion } of steps)
    expectClose(criterion, (await runQuery('getInference', formula, { model })).statistics.aic);
});

describe('comparing models', () => {
  test.each([
    ['linear', ['y ~ x', 'y ~ ns(x, df = 3) + group', 'y ~ ns(x, df = 3) + group * z + gappy'], {}],
    ['polynomial', ['y ~ year', 'y ~ poly(year, 3)'], {}],
    ['offset', ['count ~ z + offset(log(x))', 'count ~ z + log(x)'], poisson],
    ['logistic', ['cured ~ 1', 'cured ~ x + z', 'cured ~ x * z + group'], {}],
  ])('agrees with anova: %s', async (name, formulas, choices) => {
    const { models, tests, rowCount } = await compareModels(
      formulas.map((text) => createModel(text, choices)),
    );
    const reference = expected.chains[name];
    expect(rowCount).toBe(name === 'linear' ? 116 : 120);
    for (const key of ['aic', 'bic'])
      expectClose(
        models.map(({ inference }) => inference.statistics[key]),
        reference[key],
      );
    for (const key of ['df', 'statistic', 'pValue']) expectClose(pluck(tests, key), reference[key]);
  });

  test.each([
    ['y ~ x', 'y ~ log(x) + z', {}, 'neither is nested'],
    ['y ~ x', 'y ~ 0 + x + z + year', {}, 'neither is nested'],
    ['y ~ x + offset(z)', 'y ~ x + year', {}, 'neither is nested'],
    ['y ~ x', 'y ~ twice', {}, 'the same model'],
    ['y ~ x', 'log(y) ~ x + z', {}, 'differ in their response'],
    ['y ~ x', 'y ~ x + z', { weights: 'w' }, 'differ in their response'],
    ['cured ~ x', 'cured ~ x + z', { link: 'probit' }, 'differ in their response'],
    ['y ~ x', 'y ~ x + z', { ridge: 1 }, 'penalised'],
  ])('%s is not tested against %s with %j', async (first, second, choices, reason) => {
    const { tests } = await compareModels([createModel(first), createModel(second, choices)]);
    expect(tests).toMatchObject([{ pValue: null, reason: expect.stringContaining(reason) }]);
  });

  test('says which figures are incomparable, and leaves out a model that cannot be fitted', async () => {
    const { notes, failures, tests } = await compareModels([
      createModel('count ~ x + z', poisson),
      createModel('count ~ x'),
      { ...createModel('count ~ x'), response: 'absent' },
      createModel('count ~ x', poisson),
    ]);
    expect(notes[0]).toContain('AIC and BIC can be compared only between Model 1 and Model 4');
    expect(failures).toMatchObject([{ name: 'Model 3' }]);
    expect(tests[1]).toMatchObject({ models: [2, 0], df: 1 });
  });
});

describe('selection', () => {
  test.each(Object.keys(expected.steps))('%s agrees with step', async (name) => {
    const [response, method, criterion] = name.split(' ');
    const formula = `${response} ~ x * z + group * site + treated + n1 + n2 + n3 + x:group`;
    const { steps, selectedIndex } = await runQuery('getSelection', formula, { method, criterion });
    const normalise = (term) => term.split(':').sort().join();
    expect(steps.slice(1).map(({ change }) => normalise(change))).toEqual(
      expected.steps[name].changes.map(normalise),
    );
    expectClose(steps[selectedIndex].criterion, expected.steps[name].criterion);
    const { statistics } = await runQuery('getInference', formula, { model: steps[selectedIndex].model });
    expectClose(statistics[criterion], expected.steps[name].criterion);
  });

  const noise = Array.from({ length: 26 }, (_, index) => `n${index + 1}`).join(' + ');
  test('the best subsets of 30 terms agree with leaps, and 31 are refused', async () => {
    const settings = { method: 'best', criterion: 'bic' };
    const formula = `y ~ x + z + year + treated + ${noise}`;
    const { steps, selectedIndex } = await runQuery('getSelection', formula, settings);
    expectClose(pluck(steps.slice(1), 'deviance'), expected.subsets.rss);
    expect(steps[selectedIndex].terms).toEqual(expected.subsets.bestByBic);
    await expect(runQuery('getSelection', `${formula} + w`, settings)).rejects.toThrow('30 terms at most');
  });

  test.each(['y', 'cured'])('the best subsets for %s are those of an exhaustive search', async (response) => {
    const formula = `${response} ~ x * z + group * site + n3`;
    const { steps } = await runQuery('getSelection', formula, { method: 'best', criterion: 'aic' });
    expectClose(pluck(steps, 'criterion'), expected.exhaustive[response]);
  });

  test('a redundant term is dropped first, and a model with no intercept keeps a term', async () => {
    const backward = { method: 'backward', criterion: 'aic' };
    expect((await runQuery('getSelection', 'y ~ x + twice + z', backward)).steps.at(-1).terms).toEqual([
      'x',
      'z',
    ]);
    for (const method of ['forward', 'backward', 'best']) {
      const { steps, selectedIndex } = await runQuery('getSelection', 'z ~ 0 + w + treated', {
        method,
        criterion: 'bic',
      });
      expect(steps[selectedIndex].terms).toHaveLength(1);
    }
  });
});

describe('contrasts', () => {
  const contrasts = ['`group=b` - `group=c`', '(`group=b` + `group=c`) / 2'];
  test.each([
    ['linear', 'y ~ x * z + group', false],
    ['robust', 'y ~ x * z + group', true],
    ['logistic', 'cured ~ x * z + group + treated', false],
  ])('agree with emmeans: %s', async (name, formula, robust) => {
    const { rows } = await runQuery('getContrasts', formula, { contrasts, robust, confidenceLevel: 0.9 });
    expectClose(
      pluck(rows, 'estimate', 'standardError', 'confidenceInterval', 'pValue'),
      pluck(expected.contrasts[name], 'estimate', 'standardError', 'lower', 'upper', 'pValue'),
    );
  });

  test('an equation agrees with linearHypothesis, and an invalid contrast says why', async () => {
    const { rows } = await runQuery('getContrasts', 'y ~ x * z + group', {
      contrasts: ['x + 2 * x:z = 1', 'x * z', 'x - age', 'x - x', 'x / 0'],
    });
    expectClose(rows[0].pValue, expected.contrasts.equation);
    expect(pluck(rows.slice(1), 'reason').flat()).toEqual(
      ['may only add', 'character 5: the model has no coefficient age', 'not all 0', 'finite'].map((text) =>
        expect.stringContaining(text),
      ),
    );
  });
});

describe('average marginal effects', () => {
  test('of a logistic model agree with the analytic ones', async () => {
    const { rows } = await runQuery('getMarginalEffects', 'cured ~ x * z + group + treated');
    expect(pluck(rows, 'name').flat()).toEqual(['x', 'z', 'group: a → b', 'group: a → c', 'treated: 0 → 1']);
    expectClose(pluck(rows, 'estimate', 'standardError'), expected.effects);
  });

  test('of a multinomial model agree with emmeans, to the precision of multinom', async () => {
    const { rows } = await runQuery('getMarginalEffects', 'grade ~ x + site', {}, { family: 'multinomial' });
    expectClose(
      pluck(rows.slice(3), 'estimate', 'standardError'),
      pluck(expected.classEffects, 'estimate', 'SE'),
      1e-5,
    );
  });

  test('of a straight line are its slopes, and are withheld where they are not determined', async () => {
    const { terms } = await runQuery('getInference', 'y ~ x + year');
    const { rows } = await runQuery('getMarginalEffects', 'y ~ x + year');
    expectClose(pluck(rows, 'estimate', 'standardError'), pluck(terms.slice(1), 'estimate', 'standardError'));
    const withheld = await runQuery('getMarginalEffects', 'y ~ x + twice + cut(z, 3)');
    expect(pluck(withheld.rows, 'estimate').flat()).toEqual([null, null, null]);
  });
});

describe('intervals', () => {
  const getIntervals = async (formula, request, choices) =>
    pluck((await runQuery('getInference', formula, request, choices)).terms, 'confidenceInterval');

  test('at any level agree with confint and predict', async () => {
    expectClose(await getIntervals('y ~ x + z', { confidenceLevel: 0.99 }), expected.wald99);
    const source = { data, model: createModel('y ~ x + z'), confidenceLevel: 0.8 };
    const values = ['x', 'z'].map((column, index) => ({ column, value: table.columns[index].values[0] }));
    const { prediction, measures } = await queries.predictCase(session, { source, values }, noopContext);
    expectClose(prediction.predictionInterval, expected.prediction80);
    expect(measures[2].label).toBe('80% prediction interval');
  });

  test.each([
    ['logistic', 'cured ~ x * z + group + treated', 0.95, {}],
    ['probit', 'cured ~ x + year', 0.99, { link: 'probit' }],
    ['poisson', 'count ~ x + group', 0.8, poisson],
  ])(
    'by profile agree with the roots of R’s profile: %s',
    async (name, formula, confidenceLevel, choices) => {
      expectClose(
        await getIntervals(formula, { intervals: 'profile', confidenceLevel }, choices),
        expected.profiles[name],
      );
    },
  );

  test('by bootstrap agree with boot within Monte Carlo error, and depend on the seed', async () => {
    const intervals = await getIntervals('y ~ x + z', { intervals: 'bootstrap' });
    expected.bootstrap.forEach(([lower, upper], index) => {
      expect(Math.abs(intervals[index][0] - lower)).toBeLessThan(0.07 * (upper - lower));
      expect(Math.abs(intervals[index][1] - upper)).toBeLessThan(0.07 * (upper - lower));
    });
    expect(await getIntervals('y ~ x + z', { intervals: 'bootstrap', bootstrapSeed: 1 })).toEqual(intervals);
    expect(await getIntervals('y ~ x + z', { intervals: 'bootstrap', bootstrapSeed: 2 })).not.toEqual(
      intervals,
    );
  });

  test('fall back to Wald’s, and say so, where resamples lose a rare level', async () => {
    const { intervalMethod, caveat } = await runQuery('getInference', 'y ~ I(x == max(x))', {
      intervals: 'bootstrap',
    });
    expect([intervalMethod, caveat]).toEqual(['wald', expect.stringContaining('The bootstrap failed')]);
  });
});
