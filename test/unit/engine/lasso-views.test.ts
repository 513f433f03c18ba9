import { describe, expect, test } from 'vitest';
import { interpolateGrid } from '#shared/analysis/landscape/grid';
import { createSplitPopulation, ModelScorer } from '#shared/analysis/validation/model-scorer';
import { defaultValidation, generateSplits } from '#shared/analysis/validation/splits';
import { noopContext } from '#shared/base/task-context';
import { applyModelChange, createWorkspace } from '#shared/documents/workspace/changes';
import { getBestFit, getDesign, getObjective } from '#shared/engine/results/fit';
import { getCostSurface, getLandscape } from '#shared/engine/results/views';
import { createRandomIntegers } from '#shared/numeric/random';
import { findNaNPaths } from '../../support/engine/csv-request';
import { createExampleEngine } from '../../support/engine/test-engine';

const LENGTHS = ['beak_length', 'beak_depth', 'flipper_length'];
const openPenguins = (choices) =>
  createExampleEngine('penguins.csv', { response: 'body_mass', predictors: LENGTHS, ...choices });

/** Each fold's held-out loss and weight, from a fit to its training rows alone. */
async function scoreEachFold({ session, data }, model) {
  const design = await getDesign(session, { data, model }, noopContext);
  const population = await createSplitPopulation(
    design,
    await getBestFit(session, { data, model }, noopContext),
    noopContext,
  );
  const scores = [];
  for await (const split of generateSplits(
    population,
    defaultValidation,
    createRandomIntegers(1),
    noopContext,
  )) {
    const scorer = new ModelScorer(design.table, model);
    await scorer.scoreSplit(split, noopContext);
    scores.push(scorer.heldOut);
  }
  const total = (getValue) => scores.reduce((sum, score) => sum + getValue(score), 0);
  const cost = total(({ loss }) => loss) / total(({ weight }) => weight);
  const variance = total((score) => score.weight * (score.cost - cost) ** 2) / total(({ weight }) => weight);
  return { cost, standardError: Math.sqrt(variance / 4) };
}

test.each([
  {},
  { ridge: 4, weights: 'beak_depth', predictors: ['island', 'beak_length'] },
  { ridgeOnScaled: false, degree: 2 },
  { intercept: false },
  { response: 'sex', family: 'logistic' },
  { response: 'species', family: 'multinomial' },
])('the lasso curve equals separate fits to each fold, for %o', async (choices) => {
  const engine = await openPenguins(choices);
  const { curve, minimum, oneError } = await engine.runQuery('getLassoValidation');
  const best = curve.points.find(({ value }) => value === minimum);
  for (const point of [best, curve.points.at(-6)]) {
    const { cost, standardError } = await scoreEachFold(engine, { ...engine.model, lasso: point.value });
    expect(point.heldOut / cost).toBeCloseTo(1, 4);
    expect(point.standardError / standardError).toBeCloseTo(1, 3);
  }
  const isWithinOneError = ({ heldOut }) => heldOut <= best.heldOut + best.standardError;
  expect(oneError).toBe(curve.points.findLast(isWithinOneError).value);
});

test.each([{}, { ridge: 30 }, { weights: 'beak_depth', ridge: 5, predictors: ['sex', 'beak_length'] }])(
  'subtracting cross-products gives the held-out cost of separate fits, for %o',
  async (choices) => {
    const engine = await openPenguins(choices);
    const { scores } = await engine.runQuery('getValidation');
    expect(scores[0].heldOut / (await scoreEachFold(engine, engine.model)).cost).toBeCloseTo(1, 11);
  },
);

test.each(['lasso', 'ridge'])('a %s path passes through the best fit at each λ', async (variable) => {
  const { runQuery, model } = await openPenguins({ [variable]: 100 });
  const { plot } = await runQuery('getPathFigure');
  const { x, y } = plot.layers.find(({ label }) => label === 'flipper_length');
  for (const index of [0, 20, x.length - 1]) {
    const { scaledTheta } = await runQuery('getFitSummary', { model: { ...model, [variable]: x[index] } });
    expect(y[index]).toBeCloseTo(scaledTheta[3], 7);
  }
  expect(y[0] === 0).toBe(variable === 'lasso');
});

describe.each([
  { lasso: 30_000 },
  { response: 'sex', family: 'logistic', lasso: 45, ridge: 2 },
  { family: 'gamma', link: 'log', lasso: 3 },
  { family: 'negative-binomial', lasso: 300 },
  { family: 'huber', lasso: 30_000 },
  { response: 'species', family: 'multinomial', lasso: 20 },
  { response: 'island', family: 'ordinal', lasso: 20 },
])('with %o', async (choices) => {
  const { session, data, model, runQuery } = await openPenguins(choices);
  const run = { solver: 'proximal', scale: true };

  test.each(['proximal', 'coordinate', 'newton'])('%s ends on the best fit’s zeros', async (solver) => {
    const { theta } = await runQuery('getFitSummary');
    const summary = await runQuery('getRunSummary', { run: { ...run, solver } });
    expect(summary.status).toBe('converged');
    expect(theta).toContain(0);
    theta.forEach((value, j) =>
      expect(Math.abs(summary.theta[j] - value)).toBeLessThanOrEqual(1e-5 * Math.abs(value)),
    );
  });

  test('the landscape has the cost with its L1 part', async () => {
    const request = { data, model, run };
    const { plan } = await getLandscape(session, request, { scaled: true }, noopContext);
    const { mesh } = await getCostSurface(
      session,
      { data, model, scaled: true, plan, decibels: false, detail: 1 },
      noopContext,
    );
    const { anchor, centre, u, v } = plan.plane;
    const corner = Float64Array.from(
      anchor,
      (value, j) => value + (mesh.x[0] - centre[0]) * u[j] + (mesh.y[0] - centre[1]) * v[j],
    );
    const { cost } = await (
      await getObjective(session, request, true, noopContext)
    ).evaluate(corner, noopContext);
    expect(interpolateGrid(mesh, 0, 0) / cost).toBeCloseTo(1, 6);
  });

  test('the tables, the worked step and the report have no NaN and no standard error', async () => {
    const inference = await runQuery('getInference');
    expect(inference.terms.map(({ standardError }) => standardError).filter(Boolean)).toEqual([]);
    expect(inference.terms.find(({ estimate }) => estimate === 0).sentence).toContain('exactly 0');
    expect((await runQuery('getFitSummary')).equation).not.toMatch(/ 0·/);
    const step = await runQuery('getWorkedStep', { run, step: 2 });
    step.after.theta.forEach((value, j) => {
      const moved = step.before.theta[j] - step.rate * step.gradient[j];
      expect(value).toBeCloseTo(
        Math.sign(moved) * Math.max(0, Math.abs(moved) - step.rate * step.l1Weights[j]),
        9,
      );
    });
    expect(
      findNaNPaths([inference.terms.map(({ estimate, sentence }) => [estimate, sentence]), step.gradient]),
    ).toEqual([]);
    expect((await runQuery('getLassoValidation')).minimum).toBeGreaterThan(0);
    expect(await runQuery('generateReport', { run })).toMatch(/lasso λ[^]*Coefficient paths/);
  });
});

test('adding the lasso switches gradient descent to its proximal form, and removing it switches back', async () => {
  const { data, model } = await openPenguins();
  const withLasso = applyModelChange(createWorkspace(data, model), { lasso: 5 });
  expect(withLasso.run.solver).toBe('proximal');
  expect(applyModelChange(withLasso, { lasso: undefined }).run.solver).toBe('gradient');
  const engine = await openPenguins({ lasso: 5 });
  await expect(engine.run({ solver: 'momentum', scale: true })).rejects.toMatchObject({
    notice: { code: 'needs-smooth-cost', fixes: [{ option: '--solver proximal' }] },
  });
});
