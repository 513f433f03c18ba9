/** Formulas against R's `model.matrix`, `lm` and `glm`, on the simulated data of r/formulas.R. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { computeInference } from '#shared/analysis/inference/inference';
import { noopContext } from '#shared/base/task-context';
import { readRows } from '#shared/design/blocks/row-blocks';
import { formatFormula, parseFormula } from '#shared/design/formula-spec';
import { evaluateModel } from '#shared/estimators/fitted-model/evaluate';
import { createObjective } from '#shared/objective/create-objective';
import { runSolver } from '#shared/solvers/driver';
import { listApplicableSolvers } from '#shared/solvers/solvers';
import { createTestTable, fitFormula } from '../support/test-table';

const expected = JSON.parse(readFileSync(new URL('formulas-expected.json', import.meta.url), 'utf8'));
const [table, cases] = [expected.data, expected.cases].map((columns) => createTestTable(columns));

function expectClose(actual, values, label, floor = 0) {
  expect(actual, label).toHaveLength(values.length);
  values.forEach((value, index) =>
    value === null
      ? expect(actual[index], label).toBeNaN()
      : expect(Math.abs(actual[index] - value), label).toBeLessThanOrEqual(1e-9 * (Math.abs(value) + floor)),
  );
}

function computeFingerprints(recipe, rowsTable) {
  const { rowCount } = rowsTable;
  const { terms } = readRows({ recipe, table: rowsTable, rows: null, rowCount }, 0, rowCount);
  return terms.map((values) => values.reduce((sum, value, row) => sum + value * Math.cos(row + 1), 0));
}

/** R has no `=` before a level, and keeps `factor` and the back quotes around a column's name. */
const normaliseName = (name) =>
  name
    .replace('(Intercept)', 'intercept')
    .replace(/factor\(k\)/g, 'k')
    .replace(/[`=]/g, '');

test('random formulas have the columns of model.matrix, in training and for new cases', async () => {
  const columns = table.columns.filter(({ name }) => expected.formulaColumns.includes(name));
  expect(expected.matrices.length).toBeGreaterThan(150);
  for (const { formula, names, assign, rank, training, cases: newRows } of expected.matrices) {
    const { recipe } = (await fitFormula({ ...table, columns }, formula)).design;
    const terms = recipe.redundantTerms.reduce(
      (all, term) => all.toSpliced(term.position, 0, term),
      recipe.terms,
    );
    expect(
      terms.map(({ name }) => normaliseName(name)),
      formula,
    ).toEqual(names.map(normaliseName));
    expect(
      terms.map(({ group = -1 }) => group + 1),
      formula,
    ).toEqual(assign);
    expect(recipe.terms.length, formula).toBe(rank);
    expectClose(computeFingerprints({ ...recipe, terms }, table), training, formula, 1);
    if (newRows) expectClose(computeFingerprints({ ...recipe, terms }, cases), newRows, formula, 1);

    const listSortedTerms = (spec) => spec.terms.map((term) => term.toSorted());
    const reparsed = parseFormula(formatFormula(recipe.spec), columns);
    expect(listSortedTerms(reparsed), formula).toEqual(listSortedTerms(recipe.spec));
  }
});

test.each(expected.fits)('$formula agrees with R', async (reference) => {
  const { design, fit } = await fitFormula(table, reference.formula, { family: reference.family });
  expect(design.rowCount).toBe(reference.rowCount);
  expectClose(fit.theta, reference.estimates, 'estimates');
  expectClose(fit.standardErrors, reference.standardErrors, 'standard errors');
  const { terms, statistics } = await computeInference(design, fit, true, noopContext);
  expectClose(
    terms.map(({ standardError }) => standardError),
    reference.robustErrors,
    'HC3 errors',
  );
  expectClose([fit.deviance, statistics.aic], [reference.deviance, reference.aic], 'deviance and AIC');
  if (reference.nullDeviance) expectClose([fit.nullDeviance], [reference.nullDeviance], 'null deviance');

  if (!reference.predictions) return;
  const { linearPredictor, variance } = await evaluateModel(fit, cases, noopContext, { variance: true });
  expectClose(linearPredictor, reference.predictions, 'predictions');
  expectClose(
    variance.map((value) => Math.sqrt(value * fit.dispersion)),
    reference.predictionErrors,
    'their errors',
  );
});

test.each(expected.fits.filter(({ formula }) => /offset|\* h/.test(formula)))(
  'every solver reaches R’s fit of $formula',
  async ({ formula, family, estimates }) => {
    const { design } = await fitFormula(table, formula, { family });
    const objective = await createObjective(design, true, noopContext);
    for (const solver of listApplicableSolvers(objective)) {
      const { status, theta } = await runSolver(objective, { solver, scale: true }, noopContext);
      expect(status, solver).toBe('converged');
      estimates.forEach((value, j) => expect(theta[j] / value, solver).toBeCloseTo(1, 4));
    }
  },
);
