import { afterAll, expect, test } from 'vitest';
import { toExactColumn, solveExactLeastSquares, multiplyExactColumns } from '../support/exact-least-squares';
import { countCorrectDigits, fitTable, createSampler } from '../support/test-table';

/** Other sizes take other paths: try EXACT_ROWS=1000 and EXACT_ROWS=1000000. */
const ROWS = Number(process.env.EXACT_ROWS ?? 20_000);

/** Each makes simulated columns and the model's choices. */
const cases = {
  'ordinary data': ({ column, normal }) => {
    const [a, b, c] = [column(ROWS), column(ROWS), column(ROWS)];
    return [{ a, b, c, y: column(ROWS, (i) => 1 + 2 * a[i] - b[i] + normal()) }];
  },
  'enough rows and columns for double precision': ({ column, normal }) => {
    const rows = Math.max(ROWS, 110_000);
    const columns = Array.from({ length: 8 }, (_, j) =>
      column(rows, () => Math.round(100 * (j + normal())) / 100),
    );
    const y = column(rows, (i) => columns.reduce((sum, x, j) => sum + (j % 3) * x[i], 0.2 * normal()));
    return [{ ...Object.fromEntries(columns.map((x, j) => [`x${j}`, x])), y }];
  },
  'two-decimal data with R² above 0.9999': ({ column, normal }) => {
    const round = (value) => Math.round(100 * value) / 100;
    const [a, b] = [0, 1].map(() => column(ROWS, () => round(50 + 5 * normal())));
    return [{ a, b, y: column(ROWS, (i) => round(3 * a[i] - 7 * b[i] + 0.1 * normal())) }];
  },
  'an intercept near 0, far from the data': ({ column, normal }) => {
    const x = column(ROWS, () => 1e4 + normal());
    return [{ x, y: x.map((value) => 3 * value + 0.02 * normal()) }];
  },
  'noise of 1e-12': ({ column, normal }) => {
    const [a, b] = [column(ROWS), column(ROWS)];
    return [{ a, b, y: column(ROWS, (i) => 0.3 + a[i] / 3 - b[i] / 7 + 1e-12 * normal()) }];
  },
  ...Object.fromEntries(
    [0.1, 1e-2, 1e-4, 1e-6, 1e-8].map((difference) => [
      `columns that differ by ${difference.toExponential()}`,
      ({ column, normal }) => {
        const a = column(ROWS);
        const b = a.map((value) => value + difference * normal());
        return [{ a, b, c: column(ROWS), y: column(ROWS, (i) => a[i] + b[i] + normal()) }];
      },
    ]),
  ),
  'degree 10 on Filip’s range': ({ column, uniform, normal }) => {
    const x = column(ROWS, () => -9 + 6 * uniform());
    return [{ x, y: x.map((value) => Math.sin(value) + 0.003 * normal()) }, { degree: 10 }];
  },
  'a cubic in millisecond timestamps': ({ column, normal }) => {
    const time = column(ROWS, (i) => 1.7e12 + 50 * i);
    return [{ time, y: column(ROWS, (i) => 20 + Math.cos((4 * i) / ROWS) + 0.1 * normal()) }, { degree: 3 }];
  },
  'twenty consecutive milliseconds': ({ column, normal }) => [
    { time: column(20, (i) => 1.7e12 + i), y: column(20, (i) => i + normal()) },
    { degree: 2 },
  ],
  'start and end timestamps, with no intercept': ({ column, uniform, normal }) => {
    const start = column(ROWS, (i) => 1.7e12 + 1000 * i);
    const end = start.map((value) => value + Math.round(1e5 * uniform()));
    return [
      { start, end, y: column(ROWS, (i) => (end[i] - start[i]) / 1e4 + normal()) },
      { intercept: false },
    ];
  },
  'degree 5 in values near 1e-19': ({ column, uniform, normal }) => {
    const charge = column(ROWS, () => 1.6e-19 * (1 + uniform()));
    return [
      { charge, y: charge.map((value) => 1e-19 * (Math.exp(value * 1e19) + 0.01 * normal())) },
      { degree: 5 },
    ];
  },
  'a cubic in two skewed columns': ({ column, normal }) => {
    const [u, v] = [0, 1].map(() => column(ROWS, () => Math.exp(2 * normal())));
    return [{ u, v, y: column(ROWS, (i) => Math.log(u[i]) * v[i] + normal()) }, { degree: 3 }];
  },
  'weights over twelve orders of magnitude': ({ column, uniform, normal }) => {
    const x = column(ROWS, () => 100 + 10 * uniform());
    const w = x.map((value) => 10 ** (1.2 * (value - 105)));
    return [
      { x, w, y: x.map((value) => Math.sqrt(value) + 0.01 * normal()) },
      { degree: 4, weights: 'w' },
    ];
  },
  'a hundred weighted columns with R² above 0.999': ({ column, normal, uniform }) => {
    const columns = Array.from({ length: 100 }, () => column(1000, () => Math.round(2 * normal())));
    const y = column(1000, (i) => columns.reduce((sum, x) => sum + 3 * x[i], 40 + Math.round(normal())));
    const w = column(1000, () => Math.ceil(2 * uniform()));
    return [{ ...Object.fromEntries(columns.map((x, j) => [`x${j}`, x])), w, y }, { weights: 'w' }];
  },
};

const digitsByCase = {};
afterAll(() => process.env.SHOW_DIGITS && console.table(digitsByCase));

test.for(Object.keys(cases))('%s: 13 digits agree with exact arithmetic', async (name) => {
  const [columns, choices = {}] = cases[name](createSampler(Number(process.env.PROPERTY_SEED ?? 1)));
  const { fit } = await fitTable(columns, choices);
  const { terms, variables, redundantTerms } = fit.recipe;
  expect(redundantTerms).toEqual([]);

  const exactVariables = variables.map(({ column }) => toExactColumn(columns[column]));
  const ones = toExactColumn(columns.y.map(() => 1));
  const exactTerms = terms.map(({ factors }) =>
    factors
      .flatMap(({ variable, power }) => Array(power).fill(exactVariables[variable]))
      .reduce(multiplyExactColumns, ones),
  );
  const exact = solveExactLeastSquares(
    exactTerms,
    toExactColumn(columns.y),
    columns.w && toExactColumn(columns.w),
  );
  const getMinDigits = (key) =>
    Math.min(...fit[key].map((value, term) => countCorrectDigits(value, exact[key][term])));
  digitsByCase[name] = {
    estimates: +getMinDigits('theta').toFixed(1),
    standardErrors: +getMinDigits('standardErrors').toFixed(1),
  };
  expect(getMinDigits('theta')).toBeGreaterThan(13);
  expect(getMinDigits('standardErrors')).toBeGreaterThan(13);
});
