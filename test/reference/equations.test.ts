/** Equations, error bars and inverse prediction against R, on the simulated data of r/equations.R. */
import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { computeCorrelations, computeDerivedQuantity } from '#shared/analysis/equation/derived-quantities';
import { computeEquationProfileIntervals } from '#shared/analysis/equation/profile-intervals';
import { computeInference } from '#shared/analysis/inference/inference';
import { computePredictionBands } from '#shared/analysis/prediction/bands';
import { createInverseSolver } from '#shared/analysis/prediction/inverse';
import { summariseRun } from '#shared/analysis/run/summary';
import { noopContext } from '#shared/base/task-context';
import { createFormulaModel } from '#shared/model/default-model';
import { addFittedShape } from '#shared/estimators/shape';
import { createObjective } from '#shared/objective/create-objective';
import { runSolver } from '#shared/solvers/driver';
import { getCostProperties } from '#shared/solvers/requirements';
import { listApplicableSolvers } from '#shared/solvers/solvers';
import { fitEquation } from '../support/fit-equation';
import { createSampler, createTestTable, fitTable } from '../support/test-table';

const expected = JSON.parse(readFileSync(new URL('equations-expected.json', import.meta.url), 'utf8'));
const { x, y } = expected.data;
const DECAY = 'y = a * exp(-k * x) + c';

function expectClose(actual, values, tolerance = 1e-8) {
  expect(actual).toHaveLength(values.length);
  values.forEach((value, j) =>
    expect(Math.abs(actual[j] / value - 1), `${actual[j]}, expected ${value}`).toBeLessThan(tolerance),
  );
}
const listCodes = ({ notices }) => notices.map(({ code }) => code);

describe('a decay', () => {
  test('repeated over 400,000 rows has the same fit, and evaluates no column of derivatives', async () => {
    const copyCount = 20_000;
    const repeatRows = (values) => Array.from({ length: 20 * copyCount }, (_, row) => values[row % 20]);
    const { design, fit } = await fitEquation({ x: repeatRows(x), y: repeatRows(y) }, DECAY);
    expectClose(fit.theta, expected.estimates);
    // nls stops at 9 digits. The fit to 20 rows is refined until θ stops moving.
    expectClose(fit.theta, (await fitEquation({ x, y }, DECAY)).fit.theta, 1e-10);
    const factor = Math.sqrt(17 / (20 * copyCount - 3));
    expectClose(
      fit.standardErrors,
      expected.standardErrors.map((error) => factor * error),
    );
    const readSource = vi.spyOn(design, 'source', 'get');
    await computeInference(await addFittedShape(design, noopContext), fit, false, noopContext);
    expect(readSource).not.toHaveBeenCalled();
  });

  test('has the estimates, intervals, bands and derived quantities of nls', async () => {
    const { design, fit } = await fitEquation({ x, y }, DECAY);
    expectClose(fit.theta, expected.estimates);
    expectClose(fit.standardErrors, expected.standardErrors);
    expectClose([(await computeInference(design, fit, false, noopContext)).statistics.aic], [expected.aic]);
    expectClose([computeCorrelations(fit)[0][1]], [expected.correlation]);
    expectClose(
      (await computeEquationProfileIntervals(design, fit, undefined, noopContext))[1],
      expected.profile,
    );
    const { estimate, standardError } = computeDerivedQuantity(fit, 'log(2) / k');
    expectClose([estimate, standardError], expected.halfLife);
    const { value, confidence, prediction } = computePredictionBands(fit, [3.3]);
    expectClose([value[0], confidence.upper[0], prediction.upper[0]], expected.bands);
  });

  test('is reached by every solver that applies', async () => {
    const { design } = await fitEquation({ x, y }, DECAY);
    const objective = await createObjective(design, true, noopContext);
    const applicable = listApplicableSolvers(getCostProperties(design.recipe.spec));
    expect(applicable).toEqual(
      expect.arrayContaining(['gradient', 'newton', 'gauss-newton', 'levenberg-marquardt']),
    );
    for (const solver of applicable) {
      const run = await runSolver(objective, { solver, scale: true }, noopContext);
      expect(run.status, solver).toBe('converged');
      expectClose([...run.theta], expected.estimates, 1e-7);
    }
  });

  test.each([
    ['a curve', () => fitEquation(expected.data, DECAY), expected.knownCurve],
    ['a line', () => fitTable(expected.data), expected.knownLine],
  ])('%s takes a column named sigma as known errors', async (_, fitModel, reference) => {
    const { design, fit } = await fitModel();
    const { statistics, statisticName } = await computeInference(design, fit, false, noopContext);
    expect([listCodes(fit), statisticName]).toEqual([['sigma-column'], 'z']);
    expectClose(fit.theta, reference.estimates);
    expectClose(fit.standardErrors, reference.standardErrors);
    expectClose(
      [statistics.chiSquared, statistics.chiSquaredPValue, statistics.aic],
      [reference.chiSquared, reference.pValue, reference.aic],
    );
  });

  test('on a bound is the linear fit at that bound, with no errors', async () => {
    const { fit } = await fitEquation({ x, y }, DECAY, [{ name: 'k', upper: 0.25 }]);
    const { fit: linear } = await fitTable({ u: x.map((value) => Math.exp(-0.25 * value)), y });
    expectClose(fit.theta, [linear.theta[1], 0.25, linear.theta[0]]);
    expect([fit.standardErrors, listCodes(fit)]).toEqual([null, ['parameter-at-bound']]);
    const { fit: held } = await fitEquation(
      { x, y },
      DECAY,
      fit.notices[0].fixes[0].change.model.equation.parameters,
    );
    expectClose(held.standardErrors, linear.standardErrors.toReversed());
  });
});

describe('with no start', () => {
  const { normal } = createSampler(3);
  test.each([
    [
      'a * exp(-k * x) * sin(w * x + phase) + c',
      [0, 20],
      [3, 0.1, 7.3, 1, 2],
      (x) => 3 * Math.exp(-0.1 * x) * Math.sin(7.3 * x + 1) + 2,
    ],
    [
      'a * exp(-(x - m)^2 / (2 * s^2)) + c',
      [2000, 2020],
      [5, 2013, 0.5, 1],
      (x) => 5 * Math.exp(-2 * (x - 2013) ** 2) + 1,
    ],
    ['d + a / (1 + (x / c)^b)', [0, 1e-6], [1, 4, 2e-7, 0.8], (x) => 1 + 4 / (1 + (x / 2e-7) ** 0.8)],
    ['v * x / (k + x)', [0, 50], [9, 4], (x) => (9 * x) / (4 + x)],
    [
      'a * sin(2 * pi * x / period) + b * cos(2 * pi * x / period)',
      [1990, 2020],
      [NaN, 3.3, NaN],
      (x) => 2 * Math.sin((2 * Math.PI * x) / 3.3 + 2),
    ],
    ['a + b * pmax(x - knot, 0)', [0, 10], [2, 3, 6.05], (x) => 2 + 3 * Math.max(x - 6.05, 0)],
  ])('the search finds %s in simulated data', async (curve, [low, high], truth, evaluate) => {
    for (const rowCount of [100, 3000]) {
      const xs = Array.from({ length: rowCount }, (_, row) => low + ((high - low) * row) / (rowCount - 1));
      const { fit } = await fitEquation(
        { x: xs, y: xs.map((value) => evaluate(value) + 0.02 * normal()) },
        `y = ${curve}`,
      );
      expect(fit.status).toBe('converged');
      truth.forEach((value, j) =>
        expect(Math.abs(fit.theta[j] - value) / fit.standardErrors[j] || 0).toBeLessThan(4),
      );
    }
  });
});

test('a run that converges to a worse minimum says so', async () => {
  const { design, fit } = await fitEquation(
    { x, y: x.map((value) => 2 * Math.sin(3 * value)) },
    'y = a * sin(w * x)',
  );
  const objective = await createObjective(design, true, noopContext);
  const run = await runSolver(
    objective,
    { solver: 'levenberg-marquardt', scale: true, start: [0.4, 2.2] },
    noopContext,
  );
  expectClose(fit.theta, [2, 3]);
  expect([run.status, listCodes(await summariseRun(run, objective, design, fit, noopContext))]).toEqual([
    'converged',
    ['local-minimum'],
  ]);
});

describe('bad equations', () => {
  test('parameters that the data cannot tell apart are named', async () => {
    const { fit } = await fitEquation({ x, y }, 'y = a * exp(b - k * x) + c');
    expect(fit.notices[0].message).toContain('cannot tell a and b apart');
    expect(fit.standardErrors).toBeNull();
  });

  test.each([
    ['y = a * log(x - b)', { a: 1, b: 2 }, 'undefined in row 1: log(x - b) is log(−2), which is undefined'],
    ['y = a / (x - b)', { a: 1, b: 2 }, 'undefined in row 5: a/(x - b) is 1 / 0'],
    ['log(y - 2) = a * x', {}, 'The left side is undefined in row'],
    ['y = a * sqrt(-1 - b^2) * x', {}, 'At every value that was tried'],
    ['y = a * exp(-k * t)', {}, 'the right side uses no column'],
    ['y = a * foo(x)', {}, 'At character 9: there is no function named foo'],
  ])('%s names its cause', (text, starts, message) =>
    expect(
      fitEquation(
        { x, y },
        text,
        Object.entries(starts).map(([name, start]) => ({ name, start })),
      ),
    ).rejects.toThrow(message),
  );

  test('σ is carried over to a function of the response', async () => {
    const { sigma } = expected.data;
    const logged = { x, y: y.map(Math.log), sigma: sigma.map((value, row) => value / y[row]) };
    const { fit: reference } = await fitTable(logged);
    const fits = [
      await fitTable({ x, y, sigma }, { responseTransform: 'log' }),
      await fitEquation({ x, y, sigma }, 'log(y) = a + b * x'),
    ];
    for (const { fit } of fits) expectClose([fit.deviance], [reference.deviance]);
  });

  test.each([
    ['log(y) ~ x', true],
    ['y / (x + 1) ~ x', undefined],
    ['scale(y) ~ x', undefined],
  ])('the default σ of %s is %s', (formula, weightsAreSigma) => {
    const model = createFormulaModel(createTestTable({ x, y, sigma: expected.data.sigma }), formula);
    expect(model.weightsAreSigma).toBe(weightsAreSigma);
  });

  test.each([0, -1])('a σ of %d is refused with its row', (value) =>
    expect(fitTable({ x, y, sigma: expected.data.sigma.with(6, value) })).rejects.toThrow(
      /must be finite and above 0, but sigma is .* in row 7/,
    ),
  );
});

describe('inverse prediction', () => {
  test('finds the dose for a probability, and its interval', async () => {
    const { fit } = await fitTable(expected.doses, { response: 'dead', trials: 'total' });
    const { value, confidenceInterval } = createInverseSolver(fit, 0)(0.9, [0]).prediction;
    expectClose([value, ...confidenceInterval], expected.lethalDose);
  });

  test('inverts the bands of a curve', async () => {
    const { fit } = await fitEquation({ x, y }, DECAY);
    const solve = createInverseSolver(fit, 0);
    const [value, confidence, prediction] = expected.bands.map((response) => solve(response, [0]).prediction);
    expectClose(
      [value.value, confidence.confidenceInterval[1], prediction.predictionInterval[1]],
      [3.3, 3.3, 3.3],
    );
    expect(solve(0.2, [0])).toEqual({ prediction: null, note: 'no value of x gives y = 0.2' });
    expect(solve(1.3, [0]).note).toContain('an interval has no end');
  });

  test('lists several solutions', async () => {
    const { fit } = await fitTable({ x, y: x.map((value) => (value - 4) ** 2) }, { degree: 2 });
    expect(createInverseSolver(fit, 0)(4, [0])).toEqual({
      prediction: null,
      note: 'several values of x give y = 4: 2 and 6',
    });
  });
});
