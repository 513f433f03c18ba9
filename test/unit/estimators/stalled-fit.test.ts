import { afterEach, expect, test, vi } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { evaluateModel } from '#shared/estimators/fitted-model/evaluate';
import { SearchBudget } from '#shared/objective/search-budget';
import { createSampler, fitTable } from '../../support/test-table';

afterEach(() => vi.restoreAllMocks());

/** Stands for a problem large enough to spend the budget. */
const spendBudget = () => vi.spyOn(SearchBudget.prototype, 'spentFraction', 'get').mockReturnValue(2);

const { column, outcome } = createSampler(7);
const [a, b] = [column(2000), column(2000)];
const distances = a.map((value, row) => value ** 2 + b[row] ** 2 - 1.4);
const ring = { a, b, y: distances.map((distance) => outcome(4 * distance)) };

test('a stalled search counts its saturated rows, and each of its fixes converges', async () => {
  spendBudget();
  const { fit, table } = await fitTable(ring, { degree: 8 });
  expect([fit.status, fit.standardErrors]).toEqual(['iteration-limit', null]);
  const { linearPredictor } = await evaluateModel(fit, table, noopContext);
  const count = linearPredictor.filter((eta, row) => (2 * ring.y[row] - 1) * eta > 30).length;
  const [{ message, fixes }] = fit.notices;
  expect(message).toContain(`separated, or all but: in ${count} rows the fitted probability is 0 or 1`);
  expect(fixes[0].label).toBe('Use degree 4');

  vi.restoreAllMocks();
  for (const { change } of fixes)
    expect((await fitTable(ring, { degree: 8, ...change.model })).fit.status).toBe('converged');
});

test('full Newton steps are never cut short', async () => {
  spendBudget();
  expect((await fitTable(ring, { degree: 2 })).fit.status).toBe('converged');
});

test('the low-order terms of a high polynomial prove its separation', async () => {
  spendBudget();
  const { fit } = await fitTable(
    { a, b, y: distances.map((distance) => Number(distance > 0)) },
    { degree: 11 },
  );
  expect(fit.notices[0].message).toContain('completely separated: a and b together');
});
