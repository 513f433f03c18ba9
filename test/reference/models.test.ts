/** Families, links and term lists against R, on the simulated data of r/models.R. */

import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { computeInference } from '#shared/analysis/inference/inference';
import { noopContext } from '#shared/base/task-context';
import { findBestFit } from '#shared/estimators/find-best-fit';
import { evaluateModel } from '#shared/estimators/fitted-model/evaluate';
import { getLink } from '#shared/families/registry';
import { evaluateTerms } from '#shared/design/blocks/row-blocks';
import { buildDesign } from '#shared/model/build-design';
import { createFormulaModel } from '#shared/model/default-model';
import { createObjective } from '#shared/objective/create-objective';
import { runSolver } from '#shared/solvers/driver';
import { getCostProperties } from '#shared/solvers/requirements';
import { listApplicableSolvers } from '#shared/solvers/solvers';
import { fitTable, createTestTable } from '../support/test-table';

const expected = JSON.parse(readFileSync(new URL('models-expected.json', import.meta.url), 'utf8'));
const table = createTestTable(expected.data);

function expectClose(actual, values, tolerance = 1e-9) {
  expect(actual).toHaveLength(values.length);
  values.forEach((value, index) =>
    expect(Math.abs(actual[index] / value - 1), `${actual[index]}, R ${value}`).toBeLessThan(tolerance),
  );
}

const predictors = ['x', 'year', 'group'];
const createPoissonChoices = (response, rest = {}) => ({ family: 'poisson', response, predictors, ...rest });
const createProbitChoices = (response, rest = {}) => ({ link: 'probit', response, predictors, ...rest });

describe.each(
  Object.entries({
    poisson: createPoissonChoices('count'),
    poissonLarge: createPoissonChoices('large'),
    poissonWeights: createPoissonChoices('count', { predictors: ['x', 'group'], weights: 'weight' }),
    poissonNoIntercept: createPoissonChoices('large', { predictors: ['x'], intercept: false }),
    poissonQuadratic: createPoissonChoices('count', { predictors: ['x'], degree: 2 }),
    probit: createProbitChoices('cured'),
    probitWeights: createProbitChoices('cured', { predictors: ['x', 'group'], weights: 'weight' }),
    probitNoIntercept: createProbitChoices('cured', { predictors: ['x', 'weight'], intercept: false }),
    probitTrials: createProbitChoices('successes', { predictors: ['x', 'group'], trials: 'trials' }),
  }),
)('%s', (name, choices) => {
  const reference = expected.likelihoods[name];

  test('the best fit agrees with glm', async () => {
    const { design, fit } = await fitTable(table, choices);
    expect(fit.status).toBe('converged');
    expectClose(fit.theta, reference.estimates);
    expectClose(fit.standardErrors, reference.standardErrors);
    const { statistics } = await computeInference(design, fit, false, noopContext);
    expectClose(
      [fit.deviance, fit.nullDeviance, statistics.aic],
      [reference.deviance, reference.nullDeviance, reference.aic],
    );
    const { linearPredictor } = await evaluateModel(fit, table, noopContext);
    expectClose(linearPredictor.slice(0, 3).map(getLink(fit.recipe.spec).invert), reference.fitted);
  });

  test('every solver that applies reaches it on automatic settings', async () => {
    const { design } = await fitTable(table, choices);
    const objective = await createObjective(design, true, noopContext);
    for (const solver of listApplicableSolvers(getCostProperties(design.recipe.spec))) {
      const run = await runSolver(objective, { solver, scale: true }, noopContext);
      expect(run.status, solver).toBe('converged');
      expectClose(run.theta, reference.estimates, 1e-6);
    }
  });
});

describe('under partial separation, only the terms that diverge lack an estimate', () => {
  test.each([
    ['zeroInC', createPoissonChoices('zeroInC'), ['group=c']],
    ['zeroInA', createPoissonChoices('zeroInA'), ['intercept', 'group=b', 'group=c']],
    ['logit', { response: 'curedInC', predictors }, ['group=c']],
    ['probit', createProbitChoices('curedInC'), ['group=c']],
  ])('%s', async (name, choices, divergingNames) => {
    const { fit } = await fitTable(table, choices);
    const reference = expected.limits[name];
    const { terms, standardErrors } = fit.divergence;
    expect(fit.status).toBe('separated');
    expect(terms.map((term) => fit.recipe.terms[term].name)).toEqual(divergingNames);
    const pickFinite = (values) => values.filter((_, term) => !terms.includes(term));
    expectClose(pickFinite(fit.theta), pickFinite(reference.estimates));
    expectClose(pickFinite(standardErrors), pickFinite(reference.standardErrors));
    expectClose([fit.deviance], [reference.deviance], 1e-8);
    expect(terms.map((term) => standardErrors[term])).toEqual(terms.map(() => null));
  });
});

describe('an explicit term list agrees with lm', () => {
  test.each(Object.keys(expected.products))('y ~ %s', async (formula) => {
    const design = await buildDesign(table, createFormulaModel(table, `y ~ ${formula}`), noopContext);
    const fit = await findBestFit(design, noopContext);
    const reference = expected.products[formula];
    expectClose(fit.theta, reference.estimates);
    expectClose(fit.standardErrors, reference.standardErrors);
    const { linearPredictor } = await evaluateModel(fit, table, noopContext);
    expectClose(linearPredictor.slice(0, 3), reference.fitted);

    const firstRow = fit.recipe.variables.map(
      ({ column }) => table.columns.find(({ name }) => name === column).values[0],
    );
    const { terms: values } = evaluateTerms(fit.recipe, firstRow);
    expectClose(
      [values.reduce((sum, value, term) => sum + value * fit.theta[term], 0)],
      [reference.fitted[0]],
    );
  });
});
