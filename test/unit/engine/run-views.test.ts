import { describe, expect, test } from 'vitest';
import { applyRunChange, createWorkspace } from '#shared/documents/workspace/changes';
import { selectCamera, createSurfaceProjector } from '#shared/plots/landscape/surface-plot';
import { createTestEngine, createExampleEngine } from '../../support/engine/test-engine';
import { openContents, openPaths } from '../../support/engine/memory-files';
import { resolveReferencePath, withoutReferenceData } from '../../support/reference-data';

const openColumns = (columns, choices = {}) => {
  const names = Object.keys(columns);
  const lines = columns[names[0]].map((_, row) => names.map((name) => columns[name][row]).join());
  return createTestEngine(openContents({ 'a.csv': [names.join(), ...lines].join('\n') }), choices);
};
const descent = { solver: 'gradient', scale: false };
const centred = { x: [-2, -1, 0, 1, 2], y: [-4.1, -1.8, 0.2, 1.8, 3.9] };

test.each([true, false])('centred data is framed by the curvature (scaled: %s)', async (scaled) => {
  const engine = await openColumns(centred);
  const { landscape } = await engine.runQuery('getLandscapeView', {
    run: { ...descent, scale: scaled },
    scaled,
    decibels: false,
  });
  const [width, height] = [landscape.window.x, landscape.window.y].map(([low, high]) => high - low);
  // The curvatures are 1 and 2 raw, and 1 and 0.8 scaled, so the contours are nearly circular.
  expect(width / height).toBeGreaterThan(0.5);
  expect(width / height).toBeLessThan(2);
  expect(landscape.plan.plane.centre[0]).toBe(0);
});

test('rounding noise is shown as 0, and small values in small units are kept', async () => {
  expect((await (await openColumns(centred)).runQuery('getFitSummary')).theta[0]).toBe(0);
  const x = [2001, 2002, 2003, 2004, 2005, 2007];
  const perfect = await openColumns({ x, y: x.map((value) => value / 10) });
  expect(await perfect.runQuery('getFitSummary')).toMatchObject({
    cost: 0,
    theta: [0, expect.closeTo(0.1, 14)],
  });
  // For y = 1.1 2.2 2.7 3.8, θ = (0.3, 0.86) and J = 0.009.
  const tiny = await openColumns({ x: [1, 2, 3, 4], y: [1.1e-20, 2.2e-20, 2.7e-20, 3.8e-20] });
  const { cost, theta } = await tiny.runQuery('getFitSummary');
  expect([cost * 1e40, theta[0] * 1e20]).toEqual([expect.closeTo(0.009, 12), expect.closeTo(0.3, 12)]);
});

test('a pinned run keeps its θ under ridge when the active run stops scaling', async () => {
  const engine = await createExampleEngine('small-linear.dat', { ridge: 2 });
  const pinned = [{ slot: 1, run: { solver: 'normal', scale: true } }];
  const { model, run } = applyRunChange(createWorkspace(engine.data, engine.model), { scale: false });
  // Sxy = 4.3 and Sxx = 5. The scaled penalty adds λ·Sxx/3 to Sxx, and the raw one adds λ.
  const [summary] = await engine.runQuery('getPinnedSummaries', { model, pinned });
  expect([summary.theta[1], summary.distance]).toEqual([expect.closeTo(4.3 / (5 + 10 / 3), 12), 0]);
  const { runStates } = await engine.runQuery('getRunsAtStep', { model, run, pinned });
  expect(runStates.map(({ theta }) => theta[1])).toEqual([
    expect.closeTo(4.3 / 7, 8),
    expect.closeTo(0.516, 12),
  ]);
  const { cost } = await engine.runQuery('getConvergenceView', { model, run, pinned });
  expect(cost.note).toBe('Ridge gives run B another cost and another optimum.');
});

test('the normal equation has one step 0, whatever start an earlier solver left', async () => {
  const engine = await createExampleEngine('small-linear.dat');
  const { runStates } = await engine.runQuery('getRunsAtStep', {
    run: { solver: 'normal', scale: false, start: [1, 1] },
    step: 0,
  });
  expect(runStates[0]).toMatchObject({ theta: [0, 0], cost: expect.closeTo(3.4725, 12) });
});

test('a worked step is weighted even where its first four weights are 1', async () => {
  const engine = await openColumns(
    { x: [1, 2, 3, 4, 5], w: [1, 1, 1, 1, 7], y: [1, 3, 2, 5, 4] },
    { weights: 'w' },
  );
  expect((await engine.runQuery('getWorkedStep', { run: descent, step: 1 })).isWeighted).toBe(true);
});

test('α exactly at the limit is said never to settle', async () => {
  // The Hessian is diag(1, 2), so the limit is 1.
  const { notices, stepsNeeded } = await (
    await openColumns(centred)
  ).run({ ...descent, learningRate: 1, iterations: 100 });
  expect(stepsNeeded).toBeNull();
  expect(notices[0].message).toMatch(/^α = 1 is exactly the stability limit.* never settles\.$/);
});

test('the surface opens with the optimum visible, and omits it from behind a slope', async () => {
  // Negative x turns the valley across the default line of sight.
  const engine = await openColumns({ x: [-5, -6, -7, -8], y: [1.1, 2.2, 2.7, 3.8] });
  const { landscape, costSurface } = await engine.runQuery('getLandscapeView', {
    run: descent,
    scaled: false,
    decibels: true,
  });
  const { centre } = landscape.plan.plane;
  expect(
    createSurfaceProjector(costSurface, selectCamera(costSurface, landscape))(...centre, 0).every(
      Number.isFinite,
    ),
  ).toBe(true);
  expect(createSurfaceProjector(costSurface, { azimuth: 0, elevation: 0.1 })(...centre, 0)).toEqual([
    NaN,
    NaN,
  ]);
});

test.each([
  [{ family: 'poisson' }, [0, 2, 1, 5, 4, 9]],
  [{ family: 'poisson', ridge: 3 }, [0, 2, 1, 5, 4, 9]],
  [{ family: 'logistic', link: 'probit' }, [0, 1, 0, 1, 0, 1]],
])('the landscape and the worked step of %j agree with its cost', async (choices, y) => {
  const engine = await openColumns({ x: [1, 2, 3, 4, 5, 6], y }, { ...choices, ridgeOnScaled: false });
  const { costSurface } = await engine.runQuery('getLandscapeView', {
    run: descent,
    scaled: false,
    decibels: false,
  });
  const { x: xRange, y: yRange, values } = costSurface.mesh;
  const corner = await engine.runQuery('computeCostAtTheta', {
    scale: false,
    theta: `${xRange[1]} ${yRange[1]}`,
  });
  expect(values.at(-1) / corner.cost).toBeCloseTo(1, 9);

  const step = await engine.runQuery('getWorkedStep', {
    run: { ...descent, batchSize: 4, solver: 'sgd' },
    step: 1,
  });
  const sum = step.rows.reduce((total, row) => total + row.contributions[1], 0);
  expect(step.gradient[1]).toBeCloseTo(sum / 4, 12);
});

test('a drawn response is split into two classes at its median', async () => {
  const splitValues = async (y) =>
    (await openColumns({ x: y.map((_, row) => row), y })).runQuery('splitResponse');
  expect(await splitValues([2.5, 7, 1, 9])).toEqual([0, 1, 0, 1]);
  expect(await splitValues([1, 2, 9, 9, 9])).toEqual([0, 0, 1, 1, 1]);
});

describe.skipIf(withoutReferenceData[0])('on the courses’ data', () => {
  const openReferenceFiles = (names, choices = {}) =>
    createTestEngine(openPaths(names.map(resolveReferencePath)), choices);
  const openHeights = () => openReferenceFiles(['openclassroom/ex2x.dat', 'openclassroom/ex2y.dat']);

  test('a step that the trace dropped has its own J and θ', async () => {
    const run = { ...descent, learningRate: 0.00001, iterations: 1_000_000 };
    const [runState] = (await (await openHeights()).runQuery('getRunsAtStep', { run, step: 5100 })).runStates;
    expect(runState).toMatchObject({
      step: 5100,
      cost: expect.closeTo(0.059348, 6),
      theta: [expect.closeTo(0.03064, 5), expect.closeTo(0.1469, 4)],
    });
  });

  test.each([true, false])(
    'the calculator’s best fit is the optimum beside it (scaled: %s)',
    async (scale) => {
      const engine = await openReferenceFiles(['coursera/ex2data2.txt'], { degree: 6, ridge: 10 });
      const theta = (await engine.runQuery('computeBestTheta', { scale })).join(', ');
      const { cost, bestCost } = await engine.runQuery('computeCostAtTheta', { scale, theta });
      expect(cost).toBeCloseTo(bestCost, 12);
      if (!scale) expect(cost).toBeCloseTo(0.648, 3);
    },
  );

  test('an overflow is attributed to α, and an early θ then checks the code', async () => {
    const engine = await openHeights();
    const claim = { features: 'raw', learningRate: 0.1, iterations: 1500, theta: 'NaN NaN' };
    expect(await engine.runQuery('checkTheta', claim)).toMatchObject({
      verdict: 'diverged',
      message: expect.stringMatching(
        /^α = 0.1 is above the stability limit of 0.0\d+, so even correct code overflows/,
      ),
      matches: [],
    });
    // The course gives (0.0745, 0.3800) after one step at α = 0.07, so this is α = 0.2.
    const doubled = await engine.runQuery('checkTheta', {
      ...claim,
      early: { iterations: 1, theta: '0.213 1.086' },
    });
    expect(doubled.matches.map(({ name }) => name)).toContain('two-over-m');
  });

  test('0 0 is a θ that never moved', async () => {
    const claim = { features: 'raw', learningRate: 0.07, iterations: 1500, theta: '0 0' };
    expect(await (await openHeights()).runQuery('checkTheta', claim)).toMatchObject({
      verdict: 'mistake',
      matches: [{ name: 'unmoved' }],
    });
  });

  // Printed by correct programs in Octave and in NumPy.
  test.each(['-11.49857 5.85913 1.08582', '[-11.49899634   5.8591383    1.08584457]'])(
    'a chaotic run that ends at %s gets no verdict on the code',
    async (theta) => {
      const engine = await openReferenceFiles(['coursera/ex2data1.txt']);
      const check = await engine.runQuery('checkTheta', {
        features: 'raw',
        learningRate: 0.1,
        iterations: 1500,
        theta,
      });
      expect(check).toMatchObject({
        verdict: 'sensitive',
        matches: [],
        correctTheta: null,
        needsEarlyTheta: true,
      });
    },
  );
});
