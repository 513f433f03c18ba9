import { describe, expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { getConvergenceView, getFitView, getMovedTheta, getRunsAtStep } from '#shared/engine/queries/view';
import { createReportPlots } from '#shared/engine/results/report-plots';
import { createPointCells } from '#shared/plots/fit/point-edits';
import { getRunColorRole } from '#shared/plots/palette';
import { renderPlotSvg } from '#shared/plots/svg';
import { createSampler } from '../../support/test-table';
import { openColumnsRequest } from '../../support/engine/columns-request';

const line = { x: [1, 2, 3, 4], y: [1.1, 2.2, 2.7, 3.8] };
const outcomes = { x: [0, 0.1, 0.7, 1.0, 1.1, 1.3, 1.4, 1.7, 2.1, 2.2], y: [0, 0, 1, 0, 0, 0, 1, 1, 1, 1] };
const run = { solver: 'gradient', scale: false, learningRate: 0.1, iterations: 50 };

const findLayer = (layers, label) => layers.find((layer) => layer.label === label);

async function computeFitView(columns, choices = {}, extras = {}) {
  const { session, request } = await openColumnsRequest(columns, choices);
  return getFitView(session, { ...request, ...extras }, noopContext);
}

async function dragThroughPoint(columns, choices, theta, x, y) {
  const { session, request } = await openColumnsRequest(columns, choices);
  return getMovedTheta(session, { ...request, theta, moves: [{ x, y }] }, noopContext);
}

describe('the fit plot', () => {
  test('draws the least-squares line and R’s bands', async () => {
    const { plot } = await computeFitView(line, {}, { bands: true, window: { x: [0, 5], y: [0, 5] } });
    const { x, y } = findLayer(plot.layers, 'Best fit');
    x.forEach((value, i) => expect(y[i]).toBeCloseTo(0.3 + 0.86 * value, 12));
    // predict(lm(y ~ x), data.frame(x = 0), interval = …)
    expect(findLayer(plot.layers, '95% confidence').high[0]).toBeCloseTo(1.29984614, 6);
    expect(findLayer(plot.layers, '95% prediction').high[0]).toBeCloseTo(1.59079582, 6);
  });

  test('draws the sigmoid, with each class in its own colour', async () => {
    const { plot } = await computeFitView(outcomes);
    const { x, y } = findLayer(plot.layers, 'Best fit');
    x.forEach((value, i) => expect(y[i]).toBeCloseTo(1 / (1 + Math.exp(3.4931826 - 2.9402209 * value)), 6));
    expect([...findLayer(plot.layers, 'y = 1').rows]).toEqual([2, 6, 7, 8, 9]);
  });

  test('draws a probit curve through its own link', async () => {
    const { plot } = await computeFitView(outcomes, { link: 'probit' }, { window: { x: [0, 2], y: [0, 1] } });
    const { y } = findLayer(plot.layers, 'Best fit');
    // predict(glm(y ~ x, binomial("probit")), data.frame(x = c(0, 2)), type = "response")
    expect([y[0], y.at(-1)]).toEqual([expect.closeTo(0.02079619147, 7), expect.closeTo(0.92836183411, 7)]);
  });

  test('draws a Poisson model’s counts and mean, and edits them as counts', async () => {
    const counts = { x: [1, 2, 3, 4, 5, 6], y: [0, 2, 1, 4, 7, 9] };
    const { plot, editing, dataWindow } = await computeFitView(counts, { family: 'poisson' });
    const { x, y } = findLayer(plot.layers, 'Best fit');
    // glm(y ~ x, poisson)
    x.forEach((value, i) => expect(y[i]).toBeCloseTo(Math.exp(-0.9969202713 + 0.5519989789 * value), 7));
    expect([...findLayer(plot.layers, 'Measured').y]).toEqual(counts.y);
    const [intercept, slope] = await dragThroughPoint(counts, { family: 'poisson' }, [0, 0], 4, 6);
    expect(Math.exp(intercept + 4 * slope)).toBeCloseTo(6, 12);
    expect([3.7, -0.4].map((height) => createPointCells(editing, dataWindow, 2, height)[1].value)).toEqual([
      4, 0,
    ]);
  });

  test('draws a transformed model in the data’s own units', async () => {
    const x = [1, 2, 3, 5, 8];
    const choices = { responseTransform: 'log', predictors: [{ column: 'x', transform: 'log' }] };
    const curve = findLayer(
      (await computeFitView({ x, y: x.map((value) => 3 * value ** 2) }, choices)).plot.layers,
      'Best fit',
    );
    curve.x.forEach((value, i) => expect(curve.y[i]).toBeCloseTo(3 * value ** 2, 8));
  });

  test('draws the boundary of a polynomial model where it is, even under separation', async () => {
    const angles = Array.from({ length: 48 }, (_, i) => (Math.PI * i) / 24);
    const getRadius = (i) => (i % 2 ? 1.1 : 0.9);
    const rings = {
      u: angles.map((a, i) => getRadius(i) * Math.cos(a)),
      v: angles.map((a, i) => getRadius(i) * Math.sin(a)),
      y: angles.map((_, i) => i % 2),
    };
    const { plot, form } = await computeFitView(rings, { degree: 2 });
    const ring = findLayer(plot.layers, 'A separating fit').contours[0].lines.find(
      (one) => Math.max(...one) < 1.1,
    );
    expect(form).toBe('boundary');
    for (let i = 0; i < ring.length; i += 2)
      expect(Math.abs(Math.hypot(ring[i], ring[i + 1]) - 1)).toBeLessThan(0.1);
  });

  test('compares predicted with measured beyond that, skipping rows with missing values', async () => {
    const { plot, form } = await computeFitView({ group: ['a', 'a', 'b', 'b', 'b'], y: [1, 3, '', 10, 14] });
    const { x, y, rows } = findLayer(plot.layers, 'Best fit');
    expect(form).toBe('comparison');
    expect([[...rows], [...x]]).toEqual([
      [0, 1, 3, 4],
      [1, 3, 10, 14],
    ]);
    [2, 2, 12, 12].forEach((mean, i) => expect(y[i]).toBeCloseTo(mean, 12));
  });

  test('still draws rows too few to fit', async () => {
    const { plot, draggableTheta, editing } = await computeFitView({ x: [2], y: [5] }, { predictors: ['x'] });
    expect([...plot.layers[0].y]).toEqual([5]);
    expect(draggableTheta).toBeNull();
    expect(editing).toMatchObject({ predictors: ['x'], response: 'y' });
  });

  test('shades many rows by density, and keeps an outlier as a point', async () => {
    const { column } = createSampler(1);
    const { plot } = await computeFitView({ x: column(30_000), y: column(30_000).with(12_345, 40) });
    const points = findLayer(plot.layers, 'Measured');
    expect(plot.note).toContain('30,000 rows');
    expect(points.x.length).toBeLessThan(1000);
    expect(points.y[points.rows.indexOf(12_345)]).toBe(40);
  });

  test('shifts a line that is dragged at its middle, and tilts one dragged at its end', async () => {
    const [intercept, slope] = await dragThroughPoint(line, {}, [0, 1], 2.5, 3.5);
    expect(intercept).toBeCloseTo(1, 12);
    expect(slope).toBeCloseTo(1, 12);
    const tilted = await dragThroughPoint(line, {}, [0, 1], 4, 6);
    expect(tilted[0] + 4 * tilted[1]).toBeCloseTo(6, 12);
    expect(tilted[1]).toBeGreaterThan(1.3);
  });
});

describe('the runs', () => {
  test('have the θ of one step of descent, with their residuals', async () => {
    const { session, request } = await openColumnsRequest(line);
    const { runStates, fitLayers } = await getRunsAtStep(
      session,
      { ...request, run, step: 1, residuals: true },
      noopContext,
    );
    // α·Xᵀy/m.
    [0.245, 0.72].forEach((value, j) => expect(runStates[0].theta[j]).toBeCloseTo(value, 12));
    const { y, toY } = findLayer(fitLayers, 'Residuals');
    expect([...y]).toEqual(line.y);
    line.x.forEach((x, i) => expect(toY[i]).toBeCloseTo(0.245 + 0.72 * x, 12));
  });

  test('are exported with the fit only once they have converged, unless that is asked for', async () => {
    const { session, request } = await openColumnsRequest(line);
    const runs = { ...request, run, pinned: [{ slot: 1, run: { solver: 'newton', scale: true } }] };
    const listRunRoles = (layers) =>
      layers.map(({ colorRole }) => colorRole).filter((role) => runRoles.includes(role));
    const runRoles = [0, 1].map(getRunColorRole);
    const listConverged = async (step) =>
      listRunRoles((await getRunsAtStep(session, { ...runs, step }, noopContext)).convergedLayers);
    expect(await listConverged()).toEqual([runRoles[1]]);
    expect(await listConverged(0)).toEqual([]);
    const listReported = async (plots) =>
      listRunRoles((await createReportPlots(session, { ...runs, plots }, noopContext))[0].layers);
    expect(await listReported({})).toEqual([]);
    expect(await listReported({ exportsUnconvergedRuns: true })).toEqual([runRoles[0]]);
  });

  test('have their cost and each gradient component plotted from iteration 0', async () => {
    const { session, request } = await openColumnsRequest(line);
    const { cost, gradient, lastStep } = await getConvergenceView(
      session,
      { ...request, run, costAxis: 'excess', gradient: true },
      noopContext,
    );
    expect(lastStep).toBe(50);
    // Σy²/2m less the residual sum of squares, 0.072, over 2m.
    expect(findLayer(cost.layers, 'Run A').y[0]).toBeCloseTo((27.78 - 0.072) / 8, 12);
    expect(findLayer(gradient.layers, 'θ₀ (intercept)').y[0]).toBeCloseTo(-2.45, 12);
    expect(findLayer(gradient.layers, 'θ₁ (x)').y[0]).toBeCloseTo(-7.2, 12);
  });

  test('are thinned when long, but keep their ends', async () => {
    const { session, request } = await openColumnsRequest(line);
    const long = { ...run, learningRate: 1e-5, iterations: 200_000 };
    const { x } = findLayer(
      (await getConvergenceView(session, { ...request, run: long }, noopContext)).cost.layers,
      'Run A',
    );
    expect(x.length).toBeLessThan(800);
    expect([x[0], x[1], x.at(-1)]).toEqual([0, 1, 200_000]);
  });
});

test.each([
  ['a diverged run', line, {}, { learningRate: 1e6 }],
  ['no steps', line, {}, { iterations: 0 }],
  ['one term', line, { intercept: false }, {}],
  ['no predictor', line, { predictors: [] }, {}],
  ['an exact fit', { x: [1, 2, 3], y: [2, 4, 6] }, {}, {}],
  ['a response of zeros', { x: [1, 2, 3], y: [0, 0, 0] }, { family: 'linear' }, {}],
  ['timestamps', { ...line, x: line.x.map((x) => 1.7e12 + x) }, {}, {}],
  ['tiny values', { x: line.x.map((x) => x * 1e-19), y: line.y.map((y) => y * 1e-19) }, {}, {}],
  ['separation', { x: [1, 2, 3, 4], y: [0, 0, 1, 1] }, {}, {}],
  ['Firth’s method', outcomes, { firth: true }, {}],
  ['successes out of trials', { x: [1, 2, 3], n: [9, 9, 9], y: [1, 5, 7] }, { trials: 'n' }, {}],
])('every plot can be drawn for %s', async (_, columns, choices, change) => {
  const { session, request } = await openColumnsRequest(columns, choices);
  const plots = await createReportPlots(session, { ...request, run: { ...run, ...change } }, noopContext);
  expect(plots).toHaveLength(4);
  for (const plot of plots) expect(renderPlotSvg(plot)).not.toMatch(/NaN|Infinity|undefined|∞/);
});
