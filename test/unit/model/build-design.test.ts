import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '#shared/base/notice';
import { noopContext } from '#shared/base/task-context';
import { fittedModelSchema } from '#shared/estimators/fitted-model/fitted-model-schema';
import { buildDesign } from '#shared/model/build-design';
import { createDefaultModel } from '#shared/model/default-model';
import { readRows } from '#shared/design/blocks/row-blocks';
import { fitTable, createTestTable, createSampler } from '../../support/test-table';

const { column } = createSampler(1);
const x = [1, 2, 3, 4, 7];
const y = [1, 3, 2, 5, 5];

test('polynomial terms come in the course’s order, with categories beside them', async () => {
  const [u, v] = [column(20), column(20)];
  const { design } = await fitTable(
    { u, g: column(20, (row) => 'ab'[row % 2]), v, y: column(20) },
    { degree: 3 },
  );
  expect(design.recipe.terms.map(({ name }) => name).join(' ')).toBe(
    'intercept u g=b v u^2 u*v v^2 u^3 u^2*v u*v^2 v^3',
  );
  expect(readRows(design, 5, 1).terms[8][0]).toBeCloseTo(u[5] ** 2 * v[5], 14);
});

test('scaling uses each term’s mean and sample standard deviation, whatever the weights', async () => {
  const { design } = await fitTable(
    { x: [1, 2, 3], w: [1, 9, 2], y: [1, 5, 2] },
    { degree: 2, weights: 'w' },
  );
  expect(design.scaling).toEqual({
    centres: [0, 2, expect.closeTo(14 / 3, 14)],
    scales: [1, 1, expect.closeTo(Math.sqrt(49 / 3), 14)],
  });
});

test('rows are omitted only for the model’s own columns, and are counted', async () => {
  const table = {
    ...createTestTable({ x: [1, null, 3, 4, 7, 8], other: [null, 1, 1, 1, 1, 1], y: [...y, 6] }),
    excludedRows: [3],
  };
  const spec = createDefaultModel(table, { predictors: ['x'] });
  const design = await buildDesign(table, spec, noopContext);
  expect([[...design.rows], design.rowsDropped, design.rowsExcluded]).toEqual([[0, 2, 4, 5], 1, 1]);
  expect(design.recipe.variables[0].range).toEqual({ minimum: 1, maximum: 8, mean: 4.75 });
  expect([...(await buildDesign(table, spec, noopContext, Int32Array.of(0, 1, 4))).rows]).toEqual([0, 4]);
});

describe('a redundant term', () => {
  test.for([
    [{ c: x, f: [33.8, 35.6, 37.4, 39.2, 44.6] }, {}, 'f = 1.8·c + 32 in every row'],
    [
      { a: [0.1, 0.7, 0.2, 0.9, 0.4], b: [0.2, 0.1, 0.7, 0.3, 0.2], sum: [0.3, 0.8, 0.9, 1.2, 0.6] },
      {},
      'sum = a + b in every row',
    ],
    [{ x, k: [0.3, 0.1 + 0.2, 0.3, 0.3, 0.3] }, {}, 'k is constant (0.3 in every row)'],
    [{ x, k: [0, 0, 0, 0, 0] }, { intercept: false }, 'k is constant (0 in every row)'],
    [{ x, k: [1, 1, 1, 1, 1] }, { ridge: 1 }, 'k is constant (1 in every row)'],
    [{ x, g: [...'aaaaa'] }, {}, '[g=a] is constant (1 in every row)'],
    [{ flag: [0, 1, 1, 0, 1] }, { degree: 2 }, 'flag² = flag in every row'],
    [
      { ms: x.map((value) => 1.7e12 + 1001 * value), s: x.map((value) => 1.7e9 + 1.001 * value) },
      {},
      's = 0.001·ms',
    ],
  ])('is the later one, and is explained: %#', async ([columns, choices, explanation]) => {
    const { fit } = await fitTable({ ...columns, y }, choices);
    expect(fit.recipe.redundantTerms).toMatchObject([
      { explanation: expect.stringContaining(explanation), position: fit.theta.length },
    ]);
    expect(fit.notices[0].code).toBe('redundant-term');
  });

  test('leaves the fit of the rest as it is without it, among many rows too', async () => {
    const [a, b, c, response] = [0, 1, 2, 3].map(() => column(300_000));
    const { fit } = await fitTable({ a, b, total: a.map((value, row) => value + b[row]), c, y: response });
    const without = (await fitTable({ a, b, c, y: response })).fit;
    expect(fit.recipe.redundantTerms.map(({ name }) => name)).toEqual(['total']);
    expect(fit.theta).toEqual(without.theta.map((value) => expect.closeTo(value, 15)));
  });

  test('can be the lower power of a term that is kept', async () => {
    const g = column(30, (row) => 'ab'[row % 2]);
    const [flag, v] = [g.map((level) => (level === 'b' ? 7 : 5)), column(30)];
    const { fit } = await fitTable(
      { g, flag, v, y: v.map((value, row) => 3 * flag[row] * value + value) },
      { degree: 2 },
    );
    expect(fit.recipe.terms.map(({ name }) => name)).toEqual(['intercept', 'g=b', 'v', 'flag*v', 'v^2']);
    expect(fit.theta).toEqual([0, 0, 1, 3, 0].map((value) => expect.closeTo(value, 12)));
  });

  test('that was rounded to 8 digits is fitted, with a warning that names the dependency', async () => {
    const [a, b] = [column(30), column(30)];
    const { fit } = await fitTable({
      a,
      b,
      mean: a.map((value, row) => +((value + b[row]) / 2).toPrecision(8)),
      y: column(30),
    });
    expect(fit.notices[0]).toMatchObject({
      code: 'nearly-redundant',
      message: expect.stringContaining('mean = 0.5·a + 0.5·b'),
    });
  });
});

test.for([
  ['no-rows', { x: [], y: [] }, {}, 'no rows'],
  [
    'no-rows',
    { x, gaps: x.map(() => null), y },
    { predictors: ['x', 'gaps'] },
    '5 rows with a missing value in gaps',
  ],
  ['one-row', { x: [1], y: [2] }, {}, 'only one row'],
  ['too-few-rows', { x, y }, { degree: 6 }, '5 rows cannot determine 7'],
  ['one-row', { x: [1, NaN, NaN], y: [2, 3, 4] }, {}, 'leaves out 2 rows with a missing value in x'],
  ['too-many-terms', { x, u: y, y }, { degree: 1e9 }, 'limit is 500'],
  ['no-terms', { y }, { intercept: false }, 'nothing to fit'],
  ['single-class', { x, y: [1, 1, 1, 1, 1] }, { family: 'logistic' }, 'y is 1 in every row'],
  ['too-many-classes', { x, y: [...'abcab'] }, { family: 'logistic' }, '3 classes (a, b and c)'],
  ['too-many-classes', { x, y }, { family: 'logistic' }, '4 classes'],
  ['text-response', { x, y: [...'abbab'] }, { family: 'linear' }, 'holds text'],
  [
    'outside-domain',
    { x: [1, -2, 0, 3, 4], y },
    { predictors: [{ column: 'x', transform: 'log' }] },
    'x is −2 in row 2',
  ],
  ['outside-domain', { x, y: [1, 2, -1, 3, 4] }, { responseTransform: 'sqrt' }, 'y is −1 in row 3'],
  ['id-column', { name: [...'abcde'], x, y }, {}, 'different in every row'],
  ['too-many-levels', { x: column(300), y: column(300) }, { categorical: ['x'] }, 'more than 200'],
  [
    'unknown-level',
    { g: [...'abbab'], y },
    { predictors: [{ column: 'g', reference: 'z' }] },
    'no level “z”',
  ],
  ['bad-weights', { x, w: [1, -1, 1, 1, 1], y }, { weights: 'w' }, 'w is −1 in row 2'],
  ['bad-successes', { x, n: [4, 4, 4, 4, 4], y }, { trials: 'n' }, 'y is 5 in row 4'],
  ['response-as-predictor', { x, y }, { response: 'y', predictors: ['x', 'y'] }, 'y is the response'],
  ['two-penalties', { x, y: [0, 1, 0, 1, 1] }, { firth: true, ridge: 1 }, 'Choose one'],
  ['out-of-range', { x: x.map((value) => 1e200 * value), y }, { degree: 2 }, 'x²'],
])(
  'the error %s names its cause, and no fix leads to the same error',
  async ([code, columns, choices, expectedText]) => {
    const { notice } = await fitTable(columns, choices).catch((error) => error);
    expect(notice).toMatchObject({ code, message: expect.stringContaining(expectedText) });
    const table = createTestTable(columns);
    for (const { change } of notice.fixes ?? []) {
      const after = await buildDesign(
        table,
        { ...createDefaultModel(table, choices), ...change.model },
        noopContext,
      ).catch((error) => error);
      expect(after.notice?.code).not.toBe(code);
    }
  },
);

test.for([
  ['constant-response', { x, y: [0.1, 0.1, 0.1, 0.1, 0.1] }, [0.1, 0]],
  ['no-residual-freedom', { x: [1, 3], y: [3, 7] }, [1, 2]],
])('a fit with %s has a notice and no standard errors', async ([code, columns, theta]) => {
  expect((await fitTable(columns)).fit).toMatchObject({ theta, standardErrors: null, notices: [{ code }] });
});

test('any small table and model give an input error or a finite fit that can be stored', async () => {
  const number = fc.oneof(
    { weight: 12, arbitrary: fc.integer({ min: 0, max: 4 }) },
    fc.constantFrom(null, -1, 0.1, 1e-19, 1.7e12, 1e300, 1e-300),
  );
  const row = fc.record({
    a: number,
    b: number,
    g: fc.constantFrom('p', 'q', 'r'),
    w: number,
    z: number,
    y: fc.nat(1),
  });
  const choices = fc.record(
    {
      response: fc.constantFrom('y', 'z'),
      predictors: fc.subarray(['a', { column: 'b', transform: 'sqrt' }, 'g']),
      degree: fc.integer({ min: 1, max: 3 }),
      intercept: fc.boolean(),
      ridge: fc.constantFrom(0, 0, 1e-12, 1, 1e9),
      ridgeOnScaled: fc.boolean(),
      firth: fc.constantFrom(false, false, true),
      weights: fc.constantFrom(undefined, undefined, 'w'),
    },
    { requiredKeys: ['response', 'predictors'] },
  );
  await fc.assert(
    fc.asyncProperty(fc.array(row, { maxLength: 16, size: 'max' }), choices, async (rows, selected) => {
      const columns = Object.fromEntries(
        [...'abgwzy'].map((name) => [name, rows.map((cells) => cells[name])]),
      );
      const { fit, notice } = await fitTable(columns, selected).catch((error) =>
        error instanceof InputError ? error : Promise.reject(error),
      );
      expect(JSON.stringify(notice ?? fit.notices)).not.toMatch(/NaN|undefined|–/);
      if (!fit) return;
      expect(
        [...fit.theta, ...(fit.standardErrors ?? []), fit.cost, fit.deviance, fit.nullDeviance].filter(
          (value) => !Number.isFinite(value),
        ),
      ).toEqual([]);
      fittedModelSchema.parse(JSON.parse(JSON.stringify(fit)));
    }),
    { numRuns: Number(process.env.RUNS ?? 500) },
  );
});
