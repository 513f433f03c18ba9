import { describe, expect, test } from 'vitest';
import { listRaceSettings, listSweepSettings } from '#shared/analysis/run/comparisons';
import { computeRateMarks } from '#shared/analysis/run/rate-marks';
import { getLoss } from '#shared/families/registry';
import { openContents } from '../../../support/engine/memory-files';
import { createExampleEngine, createTestEngine } from '../../../support/engine/test-engine';

// By R, the stability limit on these unscaled ages is 0.07146272.
const openHeights = () => createExampleEngine(['heightx.dat', 'heighty.dat']);
const createUnscaledSettings = (learningRate, iterations, solver = 'gradient') => ({
  solver,
  scale: false,
  learningRate,
  iterations,
});

test('a run that converges quickly gets no advice', async () => {
  const { outcome, notices } = await (await openHeights()).run({ solver: 'gradient', scale: true });
  expect(outcome).toMatch(/^Converged after \d\d steps\.$/);
  expect(notices).toEqual([]);
});

test('a stopped run says how far it is from the optimum', async () => {
  // R gives (0.48480, 0.11373) for the run and (0.71961, 0.07089) for the best fit.
  const { outcome } = await (await openHeights()).run(createUnscaledSettings(0.007, 1500));
  expect(outcome).toBe('Stopped at the limit of 1,500 steps, 0.24 from the optimum.');
});

test('a run with an iteration limit of 0 gets no warning', async () => {
  const { outcome, notices } = await (await openHeights()).run(createUnscaledSettings(0.007, 0));
  expect([outcome, notices]).toEqual(['No step taken yet: θ is 0.72 from the optimum.', []]);
});

describe.each([
  ['diverges', createUnscaledSettings(0.072, 1500), 'diverged', /above the stability limit of 0\.07146/],
  ['overflows', createUnscaledSettings(1e300, 10), 'diverged', /above the stability limit/],
  ['oscillates at a near-optimal α', createUnscaledSettings(0.07, 400), 'not-converged', /It zigzags/],
  ['oscillates', createUnscaledSettings(0.0713, 200), 'not-converged', /It zigzags/],
  [
    'has too small an α',
    createUnscaledSettings(0.007, 1500),
    'not-converged',
    /It crawls: α could safely be/,
  ],
  ['is ill-conditioned', createUnscaledSettings(0.035, 1500), 'not-converged', /narrow valley/],
  [
    'is underdamped',
    { solver: 'momentum', scale: true, learningRate: 0.1, iterations: 60 },
    'not-converged',
    /It swings/,
  ],
  [
    'has gradient noise',
    { ...createUnscaledSettings(0.005, 500, 'sgd'), batchSize: 1 },
    'not-converged',
    /wanders/,
  ],
  [
    'overshoots on single rows',
    { ...createUnscaledSettings(1.9, 50, 'sgd'), scale: true, batchSize: 1 },
    'diverged',
    /small batch/,
  ],
  [
    'reaches its iteration limit',
    { solver: 'bfgs', scale: false, iterations: 1 },
    'not-converged',
    /ran out of steps/,
  ],
])('a run that %s', (_, settings, code, reason) => {
  test('says why, and each fix lowers the cost', async () => {
    const engine = await openHeights();
    const { notices, cost, status } = await engine.run(settings);
    expect(notices).toMatchObject([{ code, message: expect.stringMatching(reason) }]);
    expect(notices[0].fixes).not.toEqual([]);
    for (const { change } of notices[0].fixes) {
      const fixedRun = await engine.run({ ...settings, ...change.run });
      expect(fixedRun.status).not.toBe('diverged');
      if (status !== 'diverged') expect(fixedRun.cost).toBeLessThan(cost);
    }
  });
});

test.each([
  [['heightx.dat', 'heighty.dat'], createUnscaledSettings(0.007, 1500)],
  [['heightx.dat', 'heighty.dat'], createUnscaledSettings(0.001, 100, 'momentum')],
  ['small-logistic.dat', createUnscaledSettings(0.5, 100)],
])('the estimate of the steps still needed is within a tenth (%s, %j)', async (files, settings) => {
  const engine = await createExampleEngine(files);
  const { stepsNeeded, notices } = await engine.run(settings);
  const finished = await engine.run({ ...settings, ...notices[0].fixes.at(-1).change.run });
  expect(finished.status).toBe('converged');
  expect(Math.abs(stepsNeeded / (finished.iterations - settings.iterations) - 1)).toBeLessThan(0.1);
});

test.each([
  [50, true],
  [20_000, false],
])('millions of steps on %i rows are offered: %s', async (rowCount, isOffered) => {
  const rows = Array.from({ length: rowCount }, (_, row) => `${row % 10},${Number(row % 7 > 3)}`);
  const engine = await createTestEngine(openContents({ 'rows.csv': `x,y\n${rows.join('\n')}\n` }));
  const { stepsNeeded, notices } = await engine.run(createUnscaledSettings(1e-4, 10));
  expect(stepsNeeded).toBeGreaterThan(1e6);
  expect(notices[0].fixes.some(({ change }) => change.run.iterations > 1e6)).toBe(isOffered);
});

test('the marks are the α that just diverges and the α that is fastest', async () => {
  const engine = await openHeights();
  const { limit, fastest } = computeRateMarks(
    createUnscaledSettings(),
    (await engine.run(createUnscaledSettings())).curvature,
    getLoss(engine.model),
  );
  expect(limit).toBeCloseTo(0.07146272, 8);
  const [below, at, above] = await Promise.all(
    [0.95 * fastest, fastest, (fastest + limit) / 2].map((rate) => engine.run(createUnscaledSettings(rate))),
  );
  expect(at.iterations).toBeLessThan(Math.min(below.iterations, above.iterations));
  expect((await engine.run(createUnscaledSettings(1.0001 * limit))).status).toBe('diverged');
});

test('a race includes every other solver, and a sweep ends past the limit', async () => {
  const engine = await openHeights();
  const getStatuses = async (runs) =>
    (await engine.runQuery('getPinnedSummaries', { pinned: runs.map((run, slot) => ({ slot, run })) })).map(
      (run) => run.status,
    );
  expect(await getStatuses(listRaceSettings(createUnscaledSettings(), { isQuadratic: true }))).toEqual(
    Array(7).fill('converged'),
  );
  const { curvature, startCost } = await engine.run(createUnscaledSettings());
  expect(
    await getStatuses(
      listSweepSettings(createUnscaledSettings(), curvature, startCost, { isQuadratic: true }),
    ),
  ).toEqual([...Array(5).fill('iteration-limit'), 'diverged']);
});

test('Firth’s method rejects batches of a fixed size, and its fix converges', async () => {
  const engine = await createExampleEngine('small-logistic.dat', { firth: true });
  const settings = { solver: 'sgd', scale: true, batchSize: 2 };
  const { notice } = await engine.run(settings).catch((inputError) => inputError);
  expect((await engine.run({ ...settings, ...notice.fixes[0].change.run })).status).toBe('converged');
});

test('Adam’s failure to settle on an ill-conditioned cost is reported', async () => {
  const engine = await createExampleEngine('curve.csv', { degree: 9 });
  const { notices } = await engine.run({
    solver: 'adam',
    scale: true,
    learningRate: 0.5,
    iterations: 10_000,
  });
  expect(notices[0].message).toContain('It hovers');
});

test('a race never has more runs than there are pins', () => {
  for (const cost of [{ isQuadratic: true }, { isQuadratic: false, isEquation: true }])
    for (const solver of ['gradient', 'lbfgs', 'proximal'])
      expect(listRaceSettings({ solver, scale: true }, cost)).toHaveLength(7);
});
