import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyModelChange } from '#shared/documents/workspace/changes';
import { getLoss } from '#shared/families/registry';
import { fitTable } from '../../support/test-table';

const x = [1, 2, 3, 4];

test.each([
  [{ x, y: [1, -2, 3, 4] }, { family: 'poisson' }, 'bad-counts', 'y is −2 in row 2'],
  [{ x, y: [1, 2, 3.5, 4] }, { family: 'poisson' }, 'bad-counts', 'y is 3.5 in row 3'],
  [{ x, y: ['a', 'b', 'a', 'b'] }, { family: 'poisson' }, 'bad-counts', 'y holds text'],
  [{ x, y: [0, 0, 0, 0] }, { family: 'poisson' }, 'bad-counts', 'y is 0 in every row'],
  [{ x, y: [1, 2, 3, 5] }, { family: 'poisson', link: 'probit' }, 'bad-link', 'which takes log'],
  [{ x, y: [1, 2, 3, 5] }, { family: 'poisson', responseTransform: 'log' }, 'transformed-classes', 'poisson'],
  [{ x, y: [1, 2, 3, 5] }, { family: 'poisson', firth: true }, 'needs-logistic', 'this one is poisson'],
  [{ x, y: [0, 1, 0, 1] }, { link: 'probit', firth: true }, 'needs-logistic', 'this one is probit'],
])('%j with %j is rejected', async (columns, choices, code, text) => {
  await expect(fitTable(columns, choices)).rejects.toMatchObject({
    notice: { code, message: expect.stringContaining(text) },
  });
});

test('a Poisson fit is separated exactly where its optimum is infinite, and otherwise solves the score equations', async () => {
  const count = fc.oneof(fc.constant(0), fc.nat(5), fc.nat(1e6));
  const statuses = new Set();
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.record({ x: fc.nat(4), y: count }), { minLength: 3, maxLength: 8 }),
      async (rows) => {
        const [xs, ys] = [rows.map((row) => row.x), rows.map((row) => row.y)];
        const support = [...new Set(xs.filter((_, row) => ys[row] > 0))];
        fc.pre(support.length > 0 && new Set(xs).size > 1);
        const { fit } = await fitTable({ x: xs, y: ys }, { family: 'poisson' });
        const isSeparated = support.length === 1 && [Math.min(...xs), Math.max(...xs)].includes(support[0]);
        statuses.add(fit.status);
        expect(fit.status).toBe(isSeparated ? 'separated' : 'converged');
        const residuals = xs.map((value, row) => ys[row] - Math.exp(fit.theta[0] + fit.theta[1] * value));
        for (const power of [0, 1]) {
          const score = residuals.reduce((sum, residual, row) => sum + residual * xs[row] ** power, 0);
          expect(Math.abs(score)).toBeLessThan(1e-8 * Math.max(...ys));
        }
      },
    ),
    { numRuns: 200 },
  );
  expect(statuses).toEqual(new Set(['converged', 'separated']));
});

test('the probit loss keeps its digits where the probability underflows', () => {
  const { computeLoss } = getLoss({ family: 'logistic', link: 'probit' });
  // R: -pnorm(c(-10, -50), log.p = TRUE)
  expect(computeLoss(-10, 1)).toBeCloseTo(53.2312851505125, 11);
  expect(computeLoss(50, 0)).toBeCloseTo(1254.8313611394199, 10);
});

test('a change of family drops the link, the options and the solver that no longer apply', async () => {
  const { fit } = await fitTable({ x, y: [0, 1, 0, 1] }, { link: 'probit', swapClasses: true });
  const workspace = { model: fit.recipe.spec, run: { solver: 'normal' }, pinned: [], plots: {} };
  const { model, run } = applyModelChange(workspace, { family: 'poisson' });
  expect([model.link, model.swapClasses, run.solver]).toEqual([undefined, undefined, 'newton']);
});
