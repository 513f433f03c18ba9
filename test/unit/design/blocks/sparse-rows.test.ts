import { expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { evaluateModel } from '#shared/estimators/fitted-model/evaluate';
import { estimateCrossProductFlops } from '#shared/design/blocks/cross-products';
import { toExactColumn, solveExactLeastSquares } from '../../../support/exact-least-squares';
import { countCorrectDigits, fitTable, createSampler } from '../../../support/test-table';

const LEVELS = 48;
const formatLevel = (level) => `g${String(level).padStart(2, '0')}`;

/** A category between two numbers, and the same terms as plain columns, which take the dense path. */
function simulateLevels(rows, respond) {
  const draws = createSampler(3);
  const { column, uniform, normal } = draws;
  const levels = column(rows, () => Math.floor(LEVELS * uniform() ** 1.5));
  const [a, b] = [0, 1].map(() => column(rows, () => Math.round(64 * normal()) / 64));
  // No effect is near 0, where an estimate has few digits of its own.
  const getEffect = (level) => (level === 0 ? -1 : Math.sin(level) / 2);
  const y = column(rows, (row) => respond(a[row] - b[row] + getEffect(levels[row]), draws));
  const dummies = Array.from({ length: LEVELS - 1 }, (_, index) => [
    formatLevel(index + 1),
    levels.map((level) => Number(level === index + 1)),
  ]);
  return {
    coded: { a, group: levels.map(formatLevel), b, y },
    spelt: { a, ...Object.fromEntries(dummies), b, y },
    w: column(rows, () => Math.ceil(7 * uniform())),
  };
}

const getMinDigits = (actual, expected) =>
  Math.min(...Array.from(actual, (value, index) => countCorrectDigits(value, expected[index])));

test.for([
  ['double precision', 1],
  ['double-double', 2 ** -20],
])('a weighted fit to many levels in %s agrees with exact arithmetic', async ([, noise]) => {
  const respond = (eta, { normal }) => Math.round(64 * eta) / 64 + (noise * Math.round(64 * normal())) / 64;
  const { coded, spelt: expanded, w } = simulateLevels(4000, respond);
  const { fit, design } = await fitTable({ w, ...coded }, { weights: 'w' });
  const size = design.source.termCount;
  expect(estimateCrossProductFlops(design.source, size, 1)).toBeLessThan(size ** 2 / 2);

  const { y, ...terms } = expanded;
  const columns = [y.map(() => 1), ...Object.values(terms)].map(toExactColumn);
  const exact = solveExactLeastSquares(columns, toExactColumn(y), toExactColumn(w));
  expect(getMinDigits(fit.theta, exact.theta)).toBeGreaterThan(13);
  expect(getMinDigits(fit.standardErrors, exact.standardErrors)).toBeGreaterThan(13);
});

test.for([false, true])(
  'a logistic fit to many levels is the fit to their columns (Firth: %s)',
  async (firth) => {
    const { coded, spelt: expanded } = simulateLevels(3001, (eta, { outcome }) => outcome(eta));
    const [sparse, dense] = [await fitTable(coded, { firth }), await fitTable(expanded, { firth })];
    expect(sparse.fit.status).toBe('converged');
    expect(getMinDigits(sparse.fit.theta, dense.fit.theta)).toBeGreaterThan(9);
    expect(getMinDigits(sparse.fit.standardErrors, dense.fit.standardErrors)).toBeGreaterThan(10);
    const computeVariances = async ({ fit, table }) =>
      (await evaluateModel(fit, table, noopContext, { variance: true })).variance;
    expect(getMinDigits(await computeVariances(sparse), await computeVariances(dense))).toBeGreaterThan(10);
  },
);

test('a category that another determines is redundant', async () => {
  const { coded } = simulateLevels(20_000, (eta, { normal }) => eta + normal());
  const half = coded.group.map((name) => (name < formatLevel(10) ? 'early' : 'late'));
  const { fit } = await fitTable({ group: coded.group, half, a: coded.a, y: coded.y });
  expect(fit.recipe.redundantTerms.map(({ label }) => label)).toEqual([expect.stringContaining('late')]);
});
