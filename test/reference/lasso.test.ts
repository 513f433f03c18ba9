import { expect, test } from 'vitest';
import { fitTable } from '../support/test-table';
import cases from './lasso-expected.json';

// The problems are simulated, and the expected values are glmnet's: see r/lasso.R.
test.each(cases)('$title agrees with glmnet', async ({ columns, model, theta }) => {
  const { fit } = await fitTable(columns, model);
  expect(fit.status).toBe('converged');
  expect(fit.standardErrors).toBeNull();
  expect(fit.theta.map((value) => value === 0)).toEqual(theta.map((value) => value === 0));
  const errors = theta.map((value, j) => (value === 0 ? 0 : Math.abs(fit.theta[j] / value - 1)));
  // With a link that is not canonical, glmnet converges linearly and stops on the cost, which leaves it about 7 digits.
  expect(Math.max(...errors)).toBeLessThan(model.link ? 1e-6 : 1e-8);
});
