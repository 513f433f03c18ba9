import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { computeRateMarks } from '#shared/analysis/run/rate-marks';
import { getLoss } from '#shared/families/registry';
import { createTestEngine } from '../../../support/engine/test-engine';
import { createSampler } from '../../../support/test-table';
import { openContents } from '../../../support/engine/memory-files';

const scenarios = fc.record({
  seed: fc.integer({ min: 1, max: 1e6 }),
  model: fc.constantFrom(
    { family: 'linear' },
    { family: 'linear' },
    { family: 'logistic' },
    { family: 'logistic', link: 'probit' },
    { family: 'poisson' },
  ),
  ridge: fc.constantFrom(0, 0, 3),
  spread: fc.constantFrom(0.3, 1, 3),
  offset: fc.constantFrom(0, 2),
  solver: fc.constantFrom('gradient', 'gradient', 'momentum', 'adam', 'sgd', 'bfgs', 'newton'),
  scale: fc.boolean(),
  /** α over the stability limit of gradient descent. */
  rateRatio: fc.constantFrom(undefined, 0.01, 0.2, 0.9, 0.99, 1, 1.02, 3, 30),
  iterations: fc.constantFrom(3, 30, 200, 1000),
  batchSize: fc.constantFrom(undefined, 4),
});

async function openScenario({ seed, model, ridge, spread, offset, scale }) {
  const { normal, outcome, column } = createSampler(seed);
  const rows = column(40, () => {
    const [a, b] = [normal(), normal()];
    const y = {
      linear: 3 + a - b + normal(),
      logistic: outcome(a),
      poisson: Math.round(Math.exp(1 + a / 2 + normal() / 3)),
    };
    return [spread * (a + offset), b + a / 2, y[model.family]];
  });
  return createTestEngine(openContents({ 'a.csv': ['a,b,y', ...rows].join('\n') }), {
    ...model,
    ridge,
    ridgeOnScaled: scale,
  });
}

/** The claims of one run's advice that the numbers contradict. */
async function findFalseClaims(scenario) {
  const { solver, scale, rateRatio, iterations, batchSize } = scenario;
  const engine = await openScenario(scenario);
  const { curvature } = await engine.run({ solver: 'gradient', scale, iterations: 0 });
  const learningRate = rateRatio && (rateRatio * 2) / curvature.largest;
  const settings = { solver, scale, learningRate, iterations, batchSize };
  const run = await engine.run(settings);
  const [{ message = '', fixes = [] } = {}] = run.notices;
  const falseClaims = [];
  const checkClaim = (isTrue, text) => isTrue || falseClaims.push(`${text}: ${run.outcome} ${message}`);
  const runLonger = (change = {}) => engine.run({ ...settings, iterations: 50_000, ...change });

  checkClaim(!/NaN|undefined|Infinity|∞|–/.test(run.outcome + message), 'every figure is a number');
  if (run.status === 'converged') checkClaim(run.distance < 1e-6, 'it converged');
  if (run.status === 'diverged') checkClaim((await runLonger()).status !== 'converged', 'it diverged');
  if (/never settles|more than the last|instead of settling/.test(message))
    checkClaim((await runLonger()).status !== 'converged', 'it does not settle');
  const { limit } = computeRateMarks(run.settings, run.curvature, getLoss(engine.model));
  if (/is above the/.test(message)) checkClaim(learningRate > limit, 'α is above the limit');
  if (run.stepsNeeded !== null && run.stepsNeeded < 20_000) {
    const finished = await runLonger();
    const actual = finished.iterations - iterations;
    checkClaim(finished.status === 'converged', 'it would converge');
    checkClaim(Math.abs(run.stepsNeeded - actual) <= 0.35 * actual + 10, `${actual} more steps are needed`);
  }
  for (const { label, change } of fixes) {
    const isStepCount = change.run.iterations !== undefined;
    if (isStepCount && change.run.iterations > 50_000) continue;
    const fixedRun = await (isStepCount ? engine.run({ ...settings, ...change.run }) : runLonger(change.run));
    const hasFixedMiniBatch = fixedRun.settings.batchSize !== undefined;
    checkClaim(fixedRun.status !== 'diverged', `“${label}” does not diverge`);
    if (isStepCount || (!hasFixedMiniBatch && /^Try|Newton/.test(label)))
      checkClaim(
        fixedRun.status === 'converged' || (!isStepCount && fixedRun.stepsNeeded !== null),
        `“${label}” converges`,
      );
  }
  return falseClaims;
}

test('every claim in the advice on a run holds when it is tried', async () => {
  await fc.assert(
    fc.asyncProperty(scenarios, async (scenario) => {
      expect(await findFalseClaims(scenario)).toEqual([]);
    }),
    { numRuns: Number(process.env.PROPERTY_RUNS ?? 40) },
  );
});
