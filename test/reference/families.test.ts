/** Every family with one linear predictor against R, on the simulated data of r/families.R. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { computeInference } from '#shared/analysis/inference/inference';
import { InputError } from '#shared/base/notice';
import { noopContext } from '#shared/base/task-context';
import { findBestFit } from '#shared/estimators/find-best-fit';
import { addFittedShape } from '#shared/estimators/shape';
import { buildDesign } from '#shared/model/build-design';
import { createFormulaModel } from '#shared/model/default-model';
import { createObjective } from '#shared/objective/create-objective';
import { runSolver } from '#shared/solvers/driver';
import { getCostProperties } from '#shared/solvers/requirements';
import { listApplicableSolvers } from '#shared/solvers/solvers';
import { createTestTable } from '../support/test-table';

const expected = JSON.parse(readFileSync(new URL('families-expected.json', import.meta.url), 'utf8'));

async function fitFormula(data, formula, { estimatesDispersion, ...choices }) {
  const table = createTestTable(data);
  const spec = { ...createFormulaModel(table, formula, choices), estimatesDispersion };
  const design = await addFittedShape(await buildDesign(table, spec, noopContext), noopContext);
  return { design, fit: await findBestFit(design, noopContext) };
}

function expectClose(actual, values, tolerance = 1e-8) {
  expect(actual).toHaveLength(values.length);
  values.forEach((value, j) =>
    expect(Math.abs(actual[j] / value - 1), `${actual[j]}, R ${value}`).toBeLessThan(tolerance),
  );
}

describe.each(expected.cases.map((entry) => [entry.formula, Object.values(entry.choices).join(' '), entry]))(
  '%s, %s',
  (formula, _, reference) => {
    test('has R’s estimates, errors and statistics', async () => {
      const { design, fit } = await fitFormula(expected.data, formula, reference.choices);
      const { terms, statistics } = await computeInference(design, fit, false, noopContext);
      expect(fit.status).toBe('converged');
      expectClose(fit.theta, reference.estimates);
      expectClose(fit.standardErrors, reference.standardErrors);
      if (reference.scale) return expectClose([statistics.scale], [reference.scale]);
      expectClose(
        terms.map(({ pValue }) => pValue),
        reference.pValues,
        1e-6,
      );
      expectClose([fit.deviance, fit.nullDeviance], [reference.deviance, reference.nullDeviance], 1e-7);
      if (reference.aic === null) expect(statistics.aic).toBeNull();
      else expectClose([statistics.aic], [reference.aic]);
      // glm.nb takes the shape's information one Newton step before its estimate.
      if (reference.shape) expectClose([statistics.shape], [reference.shape]);
      if (reference.shape) expectClose([statistics.shapeStandardError], [reference.shapeError], 1e-3);
    });

    test('is reached by every solver that applies', async () => {
      const { design } = await fitFormula(expected.data, formula, reference.choices);
      const objective = await createObjective(design, true, noopContext);
      for (const solver of listApplicableSolvers(getCostProperties(design.recipe.spec))) {
        const run = await runSolver(objective, { solver, scale: true }, noopContext);
        // Adam may hover, but no automatic setting may diverge.
        expect(run.status, solver).toMatch(solver === 'adam' ? /converged|iteration-limit/ : /converged/);
        if (run.status === 'converged') expectClose([...run.theta], reference.estimates, 1e-4);
      }
    });
  },
);

test('no awkward problem converges to a wrong answer, and none that R solves is missed', async () => {
  const faults = [];
  for (const [index, { data, choices, deviance, estimates }] of expected.awkward.entries()) {
    const { fit } = await fitFormula(data, 'y ~ x + g', choices).catch((error) => {
      if (error instanceof InputError) return {};
      throw error;
    });
    const report = (fault) =>
      faults.push(
        `${index} ${choices.family} ${choices.link}: ${fault} ${fit?.status} ${fit?.theta} ${fit?.deviance} R ${estimates} ${deviance}`,
      );
    if (
      fit &&
      ![...fit.theta, fit.cost, fit.nullDeviance, ...(fit.standardErrors ?? [])].every(Number.isFinite)
    )
      report('not finite');
    const isLower = fit && deviance !== null && fit.deviance < deviance * (1 - 1e-7);
    if (fit?.status !== 'converged') {
      if (estimates && fit?.status !== 'separated' && !isLower) report('missed');
    } else if (deviance !== null && fit.deviance > deviance * (1 + 1e-9) + 1e-9 * fit.nullDeviance)
      report('higher than R');
    else if (
      estimates &&
      !isLower &&
      fit.theta.some((value, j) => Math.abs(value - estimates[j]) > 1e-6 * fit.standardErrors[j])
    )
      report('differs');
  }
  expect(faults).toEqual([]);
});

describe('degenerate data', () => {
  const x = [1, 2, 3, 4, 5, 6, 7, 8];
  const g = ['a', 'a', 'a', 'a', 'a', 'b', 'b', 'b'];
  const listCodes = ({ notices }) => notices.map(({ code }) => code);

  test('overdispersion is pointed out, with both fixes', async () => {
    const { fit } = await fitFormula(expected.data, 'spread ~ x', { family: 'poisson' });
    expect(fit.notices[0].fixes.map(({ label }) => label)).toEqual([
      'Estimate the dispersion',
      'Fit a negative binomial model',
    ]);
    expect(listCodes((await fitFormula(expected.data, 'count ~ x', { family: 'poisson' })).fit)).toEqual([]);
  });

  test('an infinite shape gives the Poisson fit, and says so', async () => {
    const data = { x, y: [3, 4, 4, 5, 5, 6, 6, 7] };
    const [{ fit }, { fit: poisson }] = [
      await fitFormula(data, 'y ~ x', { family: 'negative-binomial' }),
      await fitFormula(data, 'y ~ x', { family: 'poisson' }),
    ];
    expect(listCodes(fit)).toEqual(['shape-infinite']);
    expectClose(fit.theta, poisson.theta);
  });

  test('a level whose counts are all 0 is separated', async () => {
    const { fit } = await fitFormula({ g, y: [1, 9, 30, 2, 14, 0, 0, 0] }, 'y ~ g', {
      family: 'negative-binomial',
    });
    expect(fit.status).toBe('separated');
    expect(fit.theta[0]).toBeCloseTo(Math.log(11.2), 8);
  });

  test.each([
    ['poisson', 'identity', [1, 9, 3, 2, 4, 0, 0, 0]],
    ['poisson', 'sqrt', [1, 9, 3, 2, 4, 0, 0, 0]],
    ['linear', 'log', [1, 9, 3, 2, 4, -1, 0.5, -2]],
  ])('an optimum on the edge of the domain is not converged: %s, %s', async (family, link, y) => {
    const { fit } = await fitFormula({ g, y }, 'y ~ g', { family, link });
    expect([fit.status, fit.standardErrors, listCodes(fit)]).toEqual([
      'iteration-limit',
      null,
      ['not-converged'],
    ]);
  });

  test.each([
    ['gamma', [1, 2, 0, 4, 5, 6, 7, 8], 'above 0, but y is 0 in row 3'],
    ['negative-binomial', [1, 2.5, 3, 4, 5, 6, 7, 8], 'y is 2.5 in row 2'],
    ['poisson', [1, 2, 3, -4, 5, 6, 7, 8], 'y is −4 in row 4'],
    ['huber', [1, 2, 3, 4, 5, 6, 7, 80], 'no scale'],
  ])('%s refuses %j with the cause', (family, y, message) =>
    expect(fitFormula({ x, y }, 'y ~ x', { family })).rejects.toThrow(message),
  );
});
