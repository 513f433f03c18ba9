/** Multinomial, ordinal and one-vs-all models against R, on the simulated data of r/classes.R. */

import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { computeInference } from '#shared/analysis/inference/inference';
import { noopContext } from '#shared/base/task-context';
import { findBestFit } from '#shared/estimators/find-best-fit';
import { evaluateClasses } from '#shared/estimators/fitted-model/evaluate-classes';
import { buildDesign } from '#shared/model/build-design';
import { createFormulaModel } from '#shared/model/default-model';
import { createObjective } from '#shared/objective/create-objective';
import { runSolver } from '#shared/solvers/driver';
import { listApplicableSolvers } from '#shared/solvers/solvers';
import { createTestTable, fitTable } from '../support/test-table';

const expected = JSON.parse(readFileSync(new URL('classes-expected.json', import.meta.url), 'utf8'));
const table = createTestTable(expected.data);

function expectClose(actual, values, tolerance = 1e-9) {
  expect(actual).toHaveLength(values.length);
  values.forEach((value, index) =>
    expect(Math.abs(actual[index] / value - 1), `${actual[index]}, R ${value}`).toBeLessThan(tolerance),
  );
}

async function fitFormula(formula, choices) {
  const design = await buildDesign(table, createFormulaModel(table, formula, choices), noopContext);
  return { design, fit: await findBestFit(design, noopContext) };
}

test.each([
  ['multinomial', 'kind ~ x + group', { family: 'multinomial' }],
  ['multinomialYears', 'kind ~ x + year', { family: 'multinomial' }],
  ['multinomialWeights', 'kind ~ x * group', { family: 'multinomial', weights: 'weight' }],
  ['multinomialNoIntercept', 'kind ~ 0 + x + weight', { family: 'multinomial' }],
  ['multinomialReference', 'kind ~ x', { family: 'multinomial', referenceClass: 'cedar' }],
  ['ordinal', 'grade ~ x + group', { family: 'ordinal' }],
  ['ordinalYears', 'grade ~ x + year', { family: 'ordinal' }],
  ['ordinalWeights', 'grade ~ x * group', { family: 'ordinal', weights: 'weight' }],
  ['oneVsAll', 'kind ~ x + group', { family: 'one-vs-all' }],
])('the best fit of %s agrees with R', async (name, formula, choices) => {
  const reference = expected.fits[name];
  const { design, fit } = await fitFormula(formula, choices);
  expect(fit.status).toBe('converged');
  expectClose(fit.theta, reference.estimates);
  expectClose(fit.standardErrors, reference.standardErrors);
  expectClose([fit.deviance], [reference.deviance]);
  const { statistics } = await computeInference(design, fit, false, noopContext);
  if (reference.aic) expectClose([statistics.aic], [reference.aic]);
  const predictions = await evaluateClasses(fit, table, noopContext);
  reference.fitted.forEach((fitted, row) => expectClose(predictions.getProbabilities(row), fitted));
});

describe.each([
  ['multinomial', 'kind'],
  ['ordinal', 'grade'],
  ['one-vs-all', 'kind'],
])('solvers on a %s model', (family, response) => {
  test.each(listApplicableSolvers({ isQuadratic: false }))('%s reaches the best fit', async (solver) => {
    const { design, fit } = await fitFormula(`${response} ~ x + group`, { family, ridge: 2 });
    const objective = await createObjective(design, true, noopContext);
    const run = await runSolver(objective, { solver, scale: true }, noopContext, { hasOptimum: true });
    expect(run.status).toBe('converged');
    expectClose(run.theta, fit.theta, 1e-5);
  });
});

test('an awkward problem is separated exactly when R finds it so, and otherwise has R’s answer', async () => {
  for (const [index, { family, data, separated, estimates, standardErrors }] of expected.awkward.entries()) {
    const { fit } = await fitTable(data, { family, response: 'y', predictors: ['u', 'v'], weights: 'w' });
    expect(fit.status, `problem ${index}`).toBe(separated ? 'separated' : 'converged');
    expect([...fit.theta, fit.cost, fit.deviance].every(Number.isFinite)).toBe(true);
    if (separated) continue;
    expectClose(fit.standardErrors, standardErrors, 1e-7);
    estimates.forEach((estimate, j) =>
      expect((fit.theta[j] - estimate) / standardErrors[j]).toBeCloseTo(0, 8),
    );
  }
});
