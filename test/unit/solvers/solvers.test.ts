import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { getCostProperties } from '#shared/solvers/requirements';
import { findViolatedRequirement, solvers, listApplicableSolvers } from '#shared/solvers/solvers';
import { prepareProblem, solverProblems, simulateColumns, computeMaxRelativeError } from './problems';

// The best fit comes from independent code, which the reference tests compare with R and NIST.
describe.each(Object.entries(solverProblems))('on %s', (_, [columns, choices]) => {
  test.each(Object.keys(solvers))('%s reaches the best fit on automatic settings', async (solver) => {
    const { fit, solve } = await prepareProblem(columns, choices);
    const violated = findViolatedRequirement(solver, getCostProperties(fit.recipe.spec));
    if (violated)
      return expect(solve({ solver, scale: true })).rejects.toMatchObject({
        notice: { code: violated.code },
      });
    const run = await solve({ solver, scale: true });
    expect(run.status).toBe('converged');
    expect(computeMaxRelativeError(run.theta, fit.theta)).toBeLessThan(1e-6);
  });

  test.each(choices?.lasso ? ['newton'] : ['newton', 'bfgs', 'lbfgs'])(
    '%s needs neither scaling nor a good start',
    async (solver) => {
      const { fit, solve } = await prepareProblem(columns, choices);
      const run = await solve({
        solver,
        scale: false,
        start: fit.theta.map((value, j) => (j % 2 ? 8 : -5) * value),
      });
      expect(run.status).toBe('converged');
      expect(computeMaxRelativeError(run.theta, fit.theta)).toBeLessThan(1e-6);
    },
  );
});

test('whatever the units, automatic settings never diverge, and "converged" is true', async () => {
  const power = fc.integer({ min: -12, max: 12 }).map((exponent) => 10 ** exponent);
  const solver = fc.constantFrom(...listApplicableSolvers(getCostProperties({ family: 'logistic' })));
  await fc.assert(
    fc.asyncProperty(
      power,
      power,
      solver,
      fc.boolean(),
      fc.boolean(),
      async (xUnit, yUnit, solver, scale, isLogistic) => {
        const { fit, solve } = await prepareProblem(
          simulateColumns((a, b, random) => ({
            a: xUnit * (a + 3),
            b,
            y: isLogistic ? random.outcome(a - b) : yUnit * (a - b + random.normal()),
          })),
        );
        const run = await solve({ solver, scale, iterations: 3000 });
        expect(scale ? ['converged'] : ['converged', 'iteration-limit']).toContain(run.status);
        if (run.status === 'converged')
          expect(computeMaxRelativeError(run.theta, fit.theta)).toBeLessThan(1e-6);
      },
    ),
    { numRuns: 120 },
  );
});

describe.each([
  ['completely', { x: [1, 2, 3, 4, 5, 6], y: [0, 0, 0, 1, 1, 1] }],
  ['partly', { x: [1, 2, 3, 3, 4, 5], y: [0, 0, 0, 1, 1, 1] }],
  ['in one level', { x: [0, 0, 0, 0, 1, 1], y: [0, 1, 0, 1, 1, 1] }],
])('on classes that are %s separated', (_, columns) => {
  test.each(listApplicableSolvers(getCostProperties({ family: 'logistic' })))(
    '%s never converges, with or without hasOptimum: false',
    async (solver) => {
      const { solve } = await prepareProblem(columns);
      expect((await solve({ solver, scale: true, iterations: 3000 })).status).toBe('iteration-limit');
      const separatedRun = await solve({ solver, scale: true }, undefined, { hasOptimum: false });
      expect(separatedRun.status).toBe('separated');
      expect(separatedRun.iterations).toBeLessThanOrEqual(10_000);
    },
  );
});

test('the normal equation rejects a Poisson model without calling it logistic', async () => {
  const { solve } = await prepareProblem({ x: [1, 2, 3, 4], y: [1, 3, 2, 7] }, { family: 'poisson' });
  await expect(solve({ solver: 'normal', scale: true })).rejects.toThrow('this model has no closed form');
});

test.each(['newton', 'bfgs', 'lbfgs'])(
  '%s converges from a start where every probability is 0 or 1',
  async (solver) => {
    const { fit, solve } = await prepareProblem(...solverProblems['two classes']);
    const run = await solve({ solver, scale: false, start: [5000, 300, -2000] });
    expect(computeMaxRelativeError(run.theta, fit.theta)).toBeLessThan(1e-6);
    expect(run.trace.costs.every((cost, i) => !(cost > run.trace.costs[i - 1] * (1 + 1e-12)))).toBe(true);
  },
);

describe('stochastic descent', () => {
  const settings = { solver: 'sgd', scale: true, learningRate: 0.05, iterations: 30 };

  test('with every row in the batch is batch descent', async () => {
    const { solve } = await prepareProblem(...solverProblems['a plane']);
    const batch = await solve({ ...settings, solver: 'gradient' });
    expect(
      computeMaxRelativeError((await solve({ ...settings, batchSize: 1000 })).theta, [...batch.theta]),
    ).toBeLessThan(1e-13);
  });

  test('repeats with its seed, differs with another, and counts its passes', async () => {
    const { solve } = await prepareProblem(...solverProblems['a plane']);
    const [first, again, other] = await Promise.all(
      [7, 7, 8].map((seed) => solve({ ...settings, batchSize: 25, seed })),
    );
    expect(again.theta).toEqual(first.theta);
    expect(other.theta).not.toEqual(first.theta);
    expect(first.passes).toBeCloseTo(10, 12);
  });

  test.each(['a plane', 'two classes', 'two classes and an outlier'])(
    'in batches of 1 is within 0.1% of the minimum cost on %s',
    async (name) => {
      const { fit, solve } = await prepareProblem(...solverProblems[name]);
      expect((await solve({ solver: 'sgd', scale: true, batchSize: 1 })).cost / fit.cost).toBeLessThan(1.001);
    },
  );
});
