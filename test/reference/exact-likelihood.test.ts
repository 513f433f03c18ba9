/** Likelihood fits to ill-conditioned simulated data, against 512-bit arithmetic. */
import { afterAll, describe, expect, test } from 'vitest';
import { solveExactLikelihood } from '../support/exact-likelihood';
import { countCorrectDigits, createSampler, fitTable } from '../support/test-table';

const ROW_COUNT = 200;

/** Each returns the predictors, a signal within ±1 that they explain, and the degree. */
const designs = {
  'ordinary data': ({ column }) => {
    const [a, b] = [column(ROW_COUNT), column(ROW_COUNT)];
    return { predictors: { a, b }, signal: a.map((value, row) => Math.tanh((value - b[row]) / 3)) };
  },
  'columns that differ by 1e-6': ({ column, normal }) => {
    const a = column(ROW_COUNT);
    const b = a.map((value) => value + 1e-6 * normal());
    return { predictors: { a, b }, signal: a.map((value) => Math.tanh(value / 2)) };
  },
  'a cubic in millisecond timestamps': ({ column }) => ({
    predictors: { time: column(ROW_COUNT, (row) => 1.7e12 + 50 * row) },
    signal: column(ROW_COUNT, (row) => Math.cos((4 * row) / ROW_COUNT)),
    degree: 3,
  }),
  'degree 7 on Filip’s range': ({ column, uniform }) => {
    const x = column(ROW_COUNT, () => -9 + 6 * uniform());
    return { predictors: { x }, signal: x.map(Math.sin), degree: 7 };
  },
};

const drawOutcome = (signal, { outcome }) => outcome(signal);
const drawPositive = (signal, { normal }) => (20 + 8 * signal) * Math.exp(0.2 * normal());
const drawCount = (signal, sampler) => Math.round(drawPositive(signal, sampler));

const models = [
  ['logistic', 'logit', drawOutcome],
  ['logistic', 'cloglog', drawOutcome],
  ['poisson', 'log', drawCount],
  ['poisson', 'sqrt', drawCount],
  ['poisson', 'identity', drawCount],
  ['gamma', 'inverse', drawPositive],
  ['gamma', 'log', drawPositive],
  ['inverse-gaussian', 'log', drawPositive],
];

const digitsByCase = {};
afterAll(() => process.env.SHOW_DIGITS && console.table(digitsByCase));

describe.for(models)('%s with the %s link', ([family, link, drawResponse]) => {
  test.for(Object.keys(designs))('%s: agrees with exact arithmetic', async (name) => {
    const sampler = createSampler(Number(process.env.PROPERTY_SEED ?? 1));
    const { predictors, signal, degree = 1 } = designs[name](sampler);
    const y = signal.map((value) => drawResponse(value, sampler));
    const { fit } = await fitTable({ ...predictors, y }, { family, link, degree });
    const { terms, variables, redundantTerms } = fit.recipe;
    expect([fit.status, redundantTerms]).toEqual(['converged', []]);

    const factorColumns = terms.map(({ factors }) =>
      factors.flatMap(({ variable, power }) => Array(power).fill(predictors[variables[variable].column])),
    );
    const exact = solveExactLikelihood({ family, link }, factorColumns, y);
    const getMinDigits = (key) =>
      Math.min(...fit[key].map((value, term) => countCorrectDigits(value, exact[key][term])));
    digitsByCase[`${family}, ${link}: ${name}`] = {
      estimates: +getMinDigits('theta').toFixed(1),
      standardErrors: +getMinDigits('standardErrors').toFixed(1),
    };
    expect(getMinDigits('theta')).toBeGreaterThan(8);
    expect(getMinDigits('standardErrors')).toBeGreaterThan(10);
  });
});
