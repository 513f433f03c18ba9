import { describe, expect, test } from 'vitest';
import { createLinearSpace, estimateGridGradient } from '#shared/analysis/landscape/grid';
import { getThetaOnPlane } from '#shared/analysis/landscape/plane';
import { noopContext } from '#shared/base/task-context';
import { getConditionNumber, getLandscapeView, getRefinedCostSurface } from '#shared/engine/queries/view';
import { createSampler } from '../../support/test-table';
import { openColumnsRequest } from '../../support/engine/columns-request';

const run = { solver: 'gradient', scale: false, learningRate: 0.05, iterations: 200 };
const line = { x: [1, 2, 3, 4], y: [1.1, 2.2, 2.7, 3.8] };

function simulateTwoPredictors(rows, logistic) {
  const { column, normal, outcome } = createSampler(3);
  const a = column(rows);
  const b = a.map((value) => 0.6 * value + normal() + 1);
  const y = a.map((value, i) => (logistic ? outcome(value - b[i] + 0.5) : 2 + value - 3 * b[i] + normal()));
  return { a, b, y };
}

/** The costs as the textbook writes them, sharing nothing with the engine. */
function computeTextbookCost({ y, w, ...predictors }, theta, { logistic = false, ridge = 0 } = {}) {
  const losses = y.map((response, i) => {
    const eta = Object.values(predictors).reduce((sum, x, j) => sum + theta[j + 1] * x[i], theta[0]);
    const softplus = Math.max(eta, 0) + Math.log1p(Math.exp(-Math.abs(eta)));
    return (w?.[i] ?? 1) * (logistic ? softplus - response * eta : (eta - response) ** 2 / 2);
  });
  const penalty = (ridge / 2) * theta.slice(1).reduce((sum, value) => sum + value ** 2, 0);
  return (losses.reduce((sum, loss) => sum + loss) + penalty) / y.length;
}

/** The minimum of a convex function of one number, by golden-section search. */
function findMinimum(cost, low = -200, high = 200) {
  for (let step = 0; step < 60; step++) {
    const [a, b] = [high - 0.618 * (high - low), low + 0.618 * (high - low)];
    if (cost(a) < cost(b)) high = b;
    else low = a;
  }
  return cost(low);
}

async function sampleSurface(columns, choices = {}, settings = {}, detail = 0) {
  const { session, request } = await openColumnsRequest(columns, choices);
  const common = { ...request, scaled: false, decibels: false, ...settings };
  const { landscape } = await getLandscapeView(session, { run, ...common }, noopContext);
  const costSurface = await getRefinedCostSurface(
    session,
    { ...common, plan: landscape.plan, detail },
    noopContext,
  );
  const { x, y, size, values } = costSurface.mesh;
  const [xs, ys] = [createLinearSpace(x, size), createLinearSpace(y, size)];
  const samples = [0, 17, 41, 60, 83].flatMap((i) =>
    [0, 29, 44, 83].map((j) => ({
      theta: getThetaOnPlane(landscape.dataPlane, xs[i], ys[j]),
      cost: values[j * size + i],
    })),
  );
  return { landscape, costSurface, samples };
}

const listVertices = ({ lines }) =>
  lines.flatMap((ring) => [...ring].flatMap((x, i) => (i % 2 ? [] : [[x, ring[i + 1]]])));

describe('a least-squares landscape', () => {
  test.each([false, true])('is the textbook cost at every point (scaled: %s)', async (scaled) => {
    const { samples } = await sampleSurface(line, {}, { scaled });
    for (const { theta, cost } of samples) expect(cost / computeTextbookCost(line, theta)).toBeCloseTo(1, 10);
  });

  test('has each contour where the cost is what its label says', async () => {
    const range = { x: [-40, 40], y: [-40, 40] };
    const { costSurface } = await sampleSurface(line, {}, { range, decibels: true });
    const inner = costSurface.contours.slice(0, 6);
    expect(inner).toHaveLength(6);
    for (const contour of inner) {
      const decibels = parseFloat(contour.text.replace('−', '-'));
      for (const theta of listVertices(contour))
        expect(10 * Math.log10(computeTextbookCost(line, theta))).toBeCloseTo(decibels, 6);
    }
  });

  test('frames the start and the optimum', async () => {
    const { window } = (await sampleSurface(line, {}, { run: { ...run, start: [-7, 5] } })).landscape;
    expect(window.x[0]).toBeLessThan(-7);
    expect(window.x[1]).toBeGreaterThan(0.3);
    expect(window.y[0]).toBeLessThan(0.86);
    expect(window.y[1]).toBeGreaterThan(5);
  });

  test('keeps the optimum visible when the run diverges', async () => {
    const { window } = (await sampleSurface(line, {}, { run: { ...run, learningRate: 0.3 } })).landscape;
    expect(window.y[1] - window.y[0]).toBeLessThan(10);
  });

  test('slopes as the gradient does', async () => {
    const { costSurface } = await sampleSurface(line);
    // −Xᵀy/m.
    const [slopeX, slopeY] = estimateGridGradient(
      (await sampleSurface(line, {}, { range: { x: [-1, 2], y: [-1, 2] } })).costSurface.mesh,
      0,
      0,
    );
    expect(slopeX).toBeCloseTo(-2.45, 9);
    expect(slopeY).toBeCloseTo(-7.2, 9);
    expect(costSurface.refinable).toBe(false);
  });

  test('re-optimises the third θ at each point', async () => {
    const data = simulateTwoPredictors(40, false);
    const { samples, landscape } = await sampleSurface(data, {}, { plane: 'reoptimised', pair: [0, 2] });
    expect(landscape.note).toContain('re-optimised');
    for (const { theta, cost } of samples) {
      expect(cost).toBeCloseTo(
        findMinimum((free) => computeTextbookCost(data, theta.with(1, free))),
        7,
      );
    }
  });

  test('does not re-optimise where rounding would dominate the plot', async () => {
    const x = Array.from({ length: 40 }, (_, i) => 100 + i / 10);
    const { landscape } = await sampleSurface(
      { x, y: x.map(Math.sin) },
      { degree: 6 },
      { plane: 'reoptimised' },
    );
    expect(landscape.note).toContain('too nearly dependent');
    expect(landscape.plan.plane.u).toEqual([0, 1, 0, 0, 0, 0, 0]);
  });

  test('finds the plane of a path that lies in one', async () => {
    // The predictors are orthogonal and the last has no effect, so descent never moves its θ.
    const data = { a: [1, 1, 3, 3], b: [1, -1, 1, -1], y: [2, 2, 7, 7] };
    const { landscape } = await sampleSurface(data, { family: 'linear' }, { plane: 'path' });
    const [{ x, y }] = landscape.paths;
    expect(landscape.note).toContain('100%');
    getThetaOnPlane(landscape.dataPlane, x[0], y[0]).forEach((value) => expect(value).toBeCloseTo(0, 9));
  });

  test('has the condition number of XᵀX', async () => {
    const { session, request } = await openColumnsRequest(line);
    // XᵀX/m has trace 8.5 and determinant 1.25; scaled, it is diag(1, 3/4).
    const root = Math.sqrt(8.5 ** 2 - 5);
    expect(await getConditionNumber(session, { ...request, scaled: false }, noopContext)).toBeCloseTo(
      (8.5 + root) / (8.5 - root),
      8,
    );
    expect(await getConditionNumber(session, { ...request, scaled: true }, noopContext)).toBeCloseTo(
      4 / 3,
      10,
    );
  });
});

describe('a logistic landscape', () => {
  const data = simulateTwoPredictors(100, true);

  test.each([
    ['near the optimum', {}],
    ['scaled', { scaled: true }],
    ['where exp overflows', { range: { x: [-5000, 5000], y: [-900, 900] } }],
  ])('is the textbook cost %s', async (_, settings) => {
    const { samples, costSurface } = await sampleSurface(data, {}, settings);
    expect(costSurface.caveat).toBeUndefined();
    for (const { theta, cost } of samples)
      expect(cost / computeTextbookCost(data, theta, { logistic: true })).toBeCloseTo(1, 10);
  });

  test('includes weights and the ridge penalty', async () => {
    const weighted = { ...data, w: data.y.map((_, i) => 1 + (i % 3) / 2) };
    const choices = { response: 'y', weights: 'w', ridge: 7, ridgeOnScaled: false };
    for (const { theta, cost } of (await sampleSurface(weighted, choices, { pair: [0, 1] }, 1)).samples) {
      expect(cost).toBeCloseTo(computeTextbookCost(weighted, theta, { logistic: true, ridge: 7 }), 10);
    }
  });

  test('has its contours where the cost is what their labels say', async () => {
    const { costSurface, landscape } = await sampleSurface(data);
    const contour = costSurface.contours[3];
    expect(listVertices(contour).length).toBeGreaterThan(50);
    for (const [x, y] of listVertices(contour)) {
      expect(
        computeTextbookCost(data, getThetaOnPlane(landscape.dataPlane, x, y), { logistic: true }),
      ).toBeCloseTo(Number(contour.text), 3);
    }
  });

  test('is re-optimised exactly once it is refined', async () => {
    const settings = { plane: 'reoptimised' };
    expect((await sampleSurface(data, {}, settings)).costSurface).toMatchObject({
      refinable: true,
      caveat: expect.stringContaining('Approximate'),
    });
    const { samples } = await sampleSurface(data, {}, settings, 1);
    for (const { theta, cost } of samples) {
      expect(cost).toBeCloseTo(
        findMinimum((free) => computeTextbookCost(data, theta.with(0, free), { logistic: true })),
        2,
      );
    }
  });

  test('says when it comes from a sample, and is then close', async () => {
    const many = simulateTwoPredictors(3000, true);
    const { costSurface, samples } = await sampleSurface(many);
    expect(costSurface).toMatchObject({ refinable: true, caveat: 'From a sample of 1,000 of 3,000 rows.' });
    for (const { theta, cost } of samples)
      expect(Math.abs(cost / computeTextbookCost(many, theta, { logistic: true }) - 1)).toBeLessThan(0.05);
    expect((await sampleSurface(many, {}, {}, 1)).costSurface).toMatchObject({
      refinable: false,
      caveat: undefined,
    });
  });
});
