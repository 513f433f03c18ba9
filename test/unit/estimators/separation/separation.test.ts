import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitTable, createSampler } from '../../../support/test-table';

const fitColumns = async (columns, choices) => (await fitTable(columns, choices)).fit;
const findSeparationNotice = ({ notices }) => notices.find(({ code }) => code === 'separated');

/** In the plane, a separating line can be moved until it passes through two of the points. */
function isSeparated(points) {
  return points.some((p) =>
    points.some((q) => {
      const margins = points.map(
        ({ u, v, y }) => (2 * y - 1) * ((q.u - p.u) * (v - p.v) - (q.v - p.v) * (u - p.u)),
      );
      return margins.every((margin) => margin >= 0) && margins.some((margin) => margin > 0);
    }),
  );
}

test('the separation status agrees with an exhaustive search of lines, on a grid full of ties', async () => {
  const point = fc.record({ u: fc.nat(4), v: fc.nat(4), y: fc.nat(1) });
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(
      fc.array(point, { minLength: 4, maxLength: 14 }),
      fc.constantFrom(1, 0.1, 1e-19),
      async (points, unit) => {
        fc.pre(new Set(points.map(({ y }) => y)).size === 2);
        const fit = await fitColumns({
          u: points.map(({ u }) => (u + 7) * unit),
          v: points.map(({ v }) => v),
          y: points.map(({ y }) => y),
        });
        fc.pre(fit.theta.length === 3);
        expect(fit.status).toBe(isSeparated(points) ? 'separated' : 'converged');
        outcomes.add(findSeparationNotice(fit)?.message.split(' ')[3]);
      },
    ),
    { numRuns: Number(process.env.RUNS ?? 300) },
  );
  expect(outcomes).toEqual(new Set([undefined, 'completely', 'partly']));
});

test('complete separation names only the column responsible, draws the boundary, and offers fixes that converge', async () => {
  const columns = { noise: [1, 5, 2, 3, 4, 1], dose: [1, 2, 3, 4, 5, 6], y: [0, 0, 0, 1, 1, 1] };
  const fit = await fitColumns(columns);
  const { message, fixes } = findSeparationNotice(fit);
  expect(message).toContain('completely separated: dose predicts y');
  expect([fit.standardErrors, fit.dispersion]).toEqual([null, null]);
  const [intercept, a, b] = fit.theta;
  expect(
    columns.y.map((_, row) => Number(intercept + a * columns.noise[row] + b * columns.dose[row] > 0)),
  ).toEqual(columns.y);
  expect(fixes).toHaveLength(3);
  for (const { change } of fixes) expect((await fitColumns(columns, change.model)).status).toBe('converged');
});

test.for([1e-2, 1e-5, 1e-8])('classes that overlap by only %d have a best fit', async (overlap) => {
  expect((await fitColumns({ x: [1, 2, 3 + overlap, 3, 4, 5], y: [0, 0, 0, 1, 1, 1] })).status).toBe(
    'converged',
  );
});

test.for([1e4, 999_999_999, 1.7e12, 9.9e37])(
  'an outlier of %d is not separation, and leaves the fit as it was',
  async (outlier) => {
    const x = [0, 0.1, 0.7, 1, 1.1, 1.3, 1.4, 1.7, 2.1, 2.2, outlier];
    const fit = await fitColumns({ x, y: [0, 0, 1, 0, 0, 0, 1, 1, 1, 1, 1] });
    expect(fit.status).toBe('converged');
    expect(fit.theta[1]).toBeCloseTo(2.9402209, 6);
  },
);

test('a row of weight 0 does not prevent separation, and a row with both outcomes lies on the boundary', async () => {
  expect(
    (await fitColumns({ x: [1, 2, 3, 4], w: [0, 1, 1, 1], y: [1, 0, 1, 1] }, { weights: 'w' })).status,
  ).toBe('separated');
  const fitCounts = (k) => fitColumns({ x: [1, 2, 3], n: [5, 5, 5], k }, { trials: 'n' });
  expect(findSeparationNotice(await fitCounts([0, 2, 5])).message).toContain('partly separated');
  expect((await fitCounts([0, 2, 4])).status).toBe('converged');
});

test('among many rows, one misclassified row prevents separation, and a rare level causes it', async () => {
  const rows = 140_000;
  const { column, outcome } = createSampler(2);
  const [a, b, c] = [column(rows), column(rows), column(rows)];
  const y = column(rows, (row) => Number(a[row] + b[row] > 0.5));
  expect(findSeparationNotice(await fitColumns({ a, b, c, y })).message).toContain(
    'completely separated: a and b together',
  );
  const misclassifiedRow = y.findIndex((value, row) => value === 1 && a[row] + b[row] > 0.51);
  expect((await fitColumns({ a, b, c, y: y.with(misclassifiedRow, 0) })).status).toBe('converged');

  const site = column(rows, (row) => (row % 50_000 === 7 ? 'rare' : row % 2 ? 'east' : 'west'));
  const fit = await fitColumns({
    a,
    site,
    y: a.map((value, row) => (site[row] === 'rare' ? 0 : outcome(value))),
  });
  expect(findSeparationNotice(fit).message).toContain(
    'partly separated: site=rare predicts y with certainty in 3 rows',
  );
});
