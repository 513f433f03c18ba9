import { expect, test, vi } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { createObjective } from '#shared/objective/create-objective';
import { createImageFigures } from '#shared/plots/classes/images';
import { runSolver } from '#shared/solvers/driver';
import { countBudgetSteps } from '#shared/solvers/stopping/stopping-criteria';
import { createSampler, fitTable } from '../../../support/test-table';

const toBeCloseToAll = (values, digits = 8) => values.map((value) => expect.closeTo(value, digits));
const findNotice = (fit, code) => fit.notices.find((notice) => notice.code === code);

test('a text response of three classes is multinomial by default', async () => {
  const { fit } = await fitTable({ x: [1, 2, 3, 4, 5, 6], y: [...'abcabc'] });
  expect(fit.recipe).toMatchObject({ spec: { family: 'multinomial' }, classLevels: ['a', 'b', 'c'] });
});

test('where one class is separated, the others have the estimates of their own logistic model', async () => {
  const { column, outcome } = createSampler(3);
  const x = column(60);
  const y = x.map((value) => 'ab'[outcome(2 * value)]);
  const { fit: binary } = await fitTable({ x, y });
  const { fit } = await fitTable({ x: [...x, 9, 10, 11], y: [...y, 'c', 'c', 'c'] });
  expect(fit.status).toBe('separated');
  expect(fit.divergence.terms).toEqual([2, 3]);
  expect(fit.theta.slice(0, 2)).toEqual(toBeCloseToAll(binary.theta));
  expect(fit.divergence.standardErrors).toEqual([...toBeCloseToAll(binary.standardErrors), null, null]);
  expect(findNotice(fit, 'separated').message).toContain('tell c from the others without a single error');
  expect((await fitTable({ x: [...x, 9, 10, 11], y: [...y, 'c', 'c', 'c'] }, { ridge: 1 })).fit.status).toBe(
    'converged',
  );
});

test('a level that is all in the top class has no finite slope, and leaves the rest as they were', async () => {
  const { column, normal } = createSampler(4);
  const x = column(80);
  const y = x.map((value) => Math.max(1, Math.min(3, Math.round(2 + value + normal()))));
  const { fit: rest } = await fitTable({ x, y }, { family: 'ordinal' });
  const columns = { x: [...x, 0, 1], g: [...x.map(() => 'a'), 'b', 'b'], y: [...y, 3, 3] };
  const { fit } = await fitTable(columns, { family: 'ordinal' });
  expect(fit.divergence.terms).toEqual([1]);
  expect(fit.theta.toSpliced(1, 1)).toEqual(toBeCloseToAll(rest.theta));
  expect(fit.divergence.standardErrors.toSpliced(1, 1)).toEqual(toBeCloseToAll(rest.standardErrors));
});

test.each(['multinomial', 'ordinal', 'one-vs-all'])(
  'a class of one row is named in a %s model',
  async (family) => {
    const { fit } = await fitTable({ x: [1, 5, 2, 6, 3, 7, 4, 8, 4.5], y: [...'aaccaaccb'] }, { family });
    expect(fit.status).toBe('converged');
    expect(findNotice(fit, 'class-of-one-row').message).toContain('The class b has only one row');
  },
);

test.each([
  ['single-class', { y: [...'aaaa'] }, {}],
  ['too-many-classes', { y: Array.from({ length: 51 }, (_, row) => row) }, {}],
  ['needs-intercept', { y: [1, 2, 3, 1] }, { family: 'ordinal', intercept: false }],
  [
    'too-many-parameters',
    { y: Array.from({ length: 150 }, (_, row) => row % 50) },
    { degree: 110, ridge: 1 },
  ],
])('%s is refused', async (code, { y }, choices) => {
  const fitting = fitTable({ x: y.map((_, row) => Math.sin(row)), y }, { family: 'multinomial', ...choices });
  await expect(fitting).rejects.toMatchObject({ notice: { code } });
});

test.each(['multinomial', 'one-vs-all'])('a %s fit without a Hessian has a gradient of 0', async (family) => {
  const { column, normal } = createSampler(5);
  const y = column(300, (row) => row % 12);
  const pixels = column(64, (pixel) => y.map((k) => normal() + 2 * (pixel === 5 * k)));
  const columns = { ...Object.fromEntries(pixels.map((values, j) => [`p${j}`, values])), y };
  const { design, fit } = await fitTable(columns, { family, ridge: 2, ridgeOnScaled: false });
  expect(fit.status).toBe('converged');

  const firstClass = family === 'multinomial' ? 1 : 0;
  const gradient = fit.theta.map((value, j) => (j % 65 > 0 ? 2 * value : 0));
  y.forEach((actual, row) => {
    const x = [1, ...pixels.map((values) => values[row])];
    const odds = column(12 - firstClass, (k) =>
      Math.exp(x.reduce((sum, value, j) => sum + value * fit.theta[65 * k + j], 0)),
    );
    const total = odds.reduce((a, b) => a + b);
    odds.forEach((value, k) => {
      const error = value / (1 + (firstClass ? total : value)) - Number(actual === k + firstClass);
      x.forEach((term, j) => (gradient[65 * k + j] += error * term));
    });
  });
  expect(Math.max(...gradient.map(Math.abs))).toBeLessThan(1e-7);

  const objective = await createObjective(design, false, noopContext);
  const run = await runSolver(objective, { solver: 'newton', scale: false }, noopContext, {
    hasOptimum: true,
  });
  expect(run.status).toBe('converged');
  expect([...run.theta]).toEqual(toBeCloseToAll(fit.theta, 7));

  // A Newton step of this size is expensive, so the convergence test computes it only near the optimum.
  const computeNewtonStep = vi.spyOn(objective, 'computeNewtonStep');
  const descent = { solver: 'gradient', scale: false, iterations: 20 };
  expect((await runSolver(objective, descent, noopContext)).status).toBe('iteration-limit');
  expect(computeNewtonStep).not.toHaveBeenCalled();
  const fromOptimum = { ...descent, iterations: 0, start: [...run.theta] };
  expect((await runSolver(objective, fromOptimum, noopContext)).status).toBe('converged');
  expect(countBudgetSteps({ ...objective, evaluationFlopCount: 1e8 })).toBe(100);

  // Class 2 is marked by pixel 10, which is in row 1 and column 2. A layer's cells start from the bottom row.
  const findBrightest = async (isTransposed) => {
    const [, { plot }] = await createImageFigures(design, fit, isTransposed, noopContext);
    const { opacities } = plot.layers.filter(({ colorRole }) => colorRole === 'class1')[2];
    return opacities.indexOf(Math.max(...opacities));
  };
  expect([await findBrightest(false), await findBrightest(true)]).toEqual([6 * 8 + 2, 5 * 8 + 1]);
});
