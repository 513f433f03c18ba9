import { expect, test } from 'vitest';
import { sampleGrid } from '#shared/analysis/landscape/adaptive-grid';
import { createLinearSpace } from '#shared/analysis/landscape/grid';

const SIZE = 250;
const softplus = (eta) => Math.max(eta, 0) + Math.log1p(Math.exp(-Math.abs(eta)));
const computeLogisticCost = (x, y) =>
  softplus(x + y) + softplus(2 * y - x) + softplus(0.3 - y) + softplus(x - 3 * y);

async function sampleFunction(compute, radius, maxPointCount = Infinity) {
  let pointCount = 0;
  async function evaluate(xs, ys) {
    pointCount += xs.length;
    return xs.map((x, point) => compute(x, ys[point]));
  }
  const window = { x: [-radius, 1.3 * radius], y: [-radius, radius] };
  const { grid, resolvedSize } = await sampleGrid(evaluate, window, {
    size: SIZE,
    minSize: 17,
    maxPointCount,
    tolerance: 2e-4,
  });
  const [xs, ys] = [createLinearSpace(window.x, SIZE), createLinearSpace(window.y, SIZE)];
  const errors = grid.values.map((value, cell) => {
    const expected = compute(xs[cell % SIZE], ys[Math.floor(cell / SIZE)]);
    return Number.isFinite(value) || Number.isFinite(expected) ? Math.abs(value / expected - 1) : 0;
  });
  return { pointCount, resolvedSize, maxError: errors.reduce((a, b) => Math.max(a, b)) };
}

test.each([
  ['a logistic cost', computeLogisticCost, 2, 2000],
  ['a logistic cost from far away, where it has edges', computeLogisticCost, 300, 25_000],
  ['an exponential cost', (x, y) => Math.exp(x + y) + Math.exp(x - y) + Math.exp(-x), 6, 8000],
  [
    'a cost that is infinite beyond a line',
    (x, y) => (x + y > -1 ? 1 + x * x + 1 / (x + y + 1) : Infinity),
    2,
    15_000,
  ],
  ['a cost with many minima', (x, y) => 3 + Math.sin(9 * x) * Math.cos(4 * y), 2, 40_000],
])('%s keeps four digits at every point', async (_, compute, radius, maxPointCount) => {
  const { maxError, pointCount, resolvedSize } = await sampleFunction(compute, radius);
  expect(maxError).toBeLessThan(1e-4);
  expect(pointCount).toBeLessThan(maxPointCount);
  expect(resolvedSize).toBe(SIZE);
});

test('refinement that reaches its limit reports the size that it resolved', async () => {
  const { pointCount, resolvedSize, maxError } = await sampleFunction(
    (x, y) => 3 + Math.sin(9 * x + y),
    2,
    2000,
  );
  expect([pointCount, resolvedSize]).toEqual([33 ** 2, 33]);
  // Linear interpolation errs by at most h²·|f″|/8 along each axis, and f ≥ 2.
  expect(maxError).toBeLessThan(((8 / 249) ** 2 * (4.6 ** 2 * 81 + 4 ** 2)) / 8 / 2);
});
