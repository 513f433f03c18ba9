import { describe, expect, test } from 'vitest';
import { simulateCsv } from '../../../support/engine/csv-request';
import { openCsvText, readFixture } from '../../../support/statistics-fixtures';

const getInputs = ({ inputs }) => inputs.map(({ value }) => value);

describe('with cities nested in regions', () => {
  const openNestedCategories = () => openCsvText(readFixture('nested-categories'));

  test('leaving region out is offered, and gives Leeds against Bath', async () => {
    const { query, source } = await openNestedCategories();
    const { fixes } = (await query('getFitSummary')).notices.find(({ code }) => code === 'redundant-term');
    expect(fixes.map(({ label }) => label)).toEqual(['Leave out region']);
    const { terms } = await query('getInference', { model: { ...source.model, ...fixes[0].change.model } });
    // R: lm(rent ~ city + size).
    expect(terms.find(({ name }) => name === 'city=Leeds').estimate).toBeCloseTo(-304.460263159, 7);
  });

  test('the default case is estimable, and unset variables adapt to the entered ones', async () => {
    const { query } = await openNestedCategories();
    const predictEntered = (entered) =>
      query('predictCase', { values: Object.entries(entered).map(([column, value]) => ({ column, value })) });
    const defaultCase = await predictEntered({ size: 80 });
    expect(getInputs(defaultCase)).toEqual(['North', 'Leeds', 80]);
    expect(defaultCase.prediction.value).toBeCloseTo(699.981555868, 7);
    expect(getInputs(await predictEntered({ city: 'Kent', size: 80 }))).toEqual(['South', 'Kent', 80]);
    const inestimableCase = await predictEntered({ region: 'North', city: 'Bath' });
    expect(inestimableCase.prediction).toBeNull();
    expect(inestimableCase.notices[0].message).toMatch(/region and city .* cannot be estimated/);
  });

  test('the plot along city omits the cities of the other region', async () => {
    const { query } = await openNestedCategories();
    const { plot } = (await query('predictCase', { values: [], along: 'city' })).figure;
    const points = plot.layers.find(({ label }) => label === 'Fit');
    expect(points.y.map(Number.isFinite)).toEqual([false, false, true, true]);
  });

  test('a file flags an inestimable pair and does not score it, from a saved model too', async () => {
    const { query, source: fitted, predictRows, saveModel, addCases } = await openNestedCategories();
    const cases = 'region,city,size,rent\nNorth,Bath,80,0\nSouth,Bath,80,1005.441819027\n';
    for (const source of [fitted, await saveModel()]) {
      const columns = await predictRows(cases, { source });
      expect(columns['Predicted rent']).toEqual(['–', '1004.44']);
      expect(columns.Note).toEqual([expect.stringMatching(/cannot be estimated/), '']);
      const { measures } = await query('scoreFile', { source, cases: addCases(cases) });
      expect(measures[0].number).toBeCloseTo(0.5, 7);
    }
  });
});

test.each([
  ['a change of units', 'a,b,y', (a) => [a, 1.8 * a + 32], { degree: 3 }, '1,33.8\n1,34'],
  [
    'a square under logarithms',
    'a,b,y',
    (a) => [a + 1, (a + 1) ** 2],
    { predictors: ['a', 'b'].map((column) => ({ column, transform: 'log' })) },
    '3,9\n3,8',
  ],
  [
    'timestamps',
    'a,b,y',
    (a) => [1.7e12 + 1000 * a, 1.7e9 + a],
    { degree: 2 },
    '1700000005000,1700000005\n1700000005000,1700000006',
  ],
  ['the square of an indicator', 'a,b,y', (a) => [a, a % 2], { degree: 2 }, '3,1\n3,0.5'],
  ['a constant', 'a,b,y', (a) => [a, 2024], {}, '3,2024\n3,2025'],
  [
    'a number that a category determines',
    'a,b,y',
    (a) => [['p', 'q', 'r'][a % 3], [5, 70, 11][a % 3]],
    {},
    'q,70\nq,11',
  ],
])(
  '%s: the training rows and the default case are estimable, and a violated identity is not',
  async (_, header, makeRow, changes, cases) => {
    const text = simulateCsv(header, 30, (noise, index) => [...makeRow(index), noise()]);
    const { query, predictRows } = await openCsvText(text, {
      predictors: [{ column: 'a' }, { column: 'b' }],
      ...changes,
    });
    expect((await predictRows(text)).Note).toBeUndefined();
    expect((await query('predictCase', { values: [] })).notices).toEqual([]);
    expect((await predictRows(`a,b\n${cases}\n`)).Note).toEqual([
      '',
      expect.stringMatching(/cannot be estimated/),
    ]);
  },
);
