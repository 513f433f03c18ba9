import { describe, expect, test } from 'vitest';
import { computeInference } from '#shared/analysis/inference/inference';
import { noopContext } from '#shared/base/task-context';
import { parseFormula } from '#shared/design/formula-spec';
import { describeModel } from '#shared/documents/report/describe-fit';
import { formatEquation } from '#shared/estimators/fitted-model/equation';
import { evaluateColumns } from '#shared/estimators/fitted-model/evaluate';
import { buildDesign } from '#shared/model/build-design';
import {
  multiplyExactColumns,
  solveExactLeastSquares,
  toExactColumn,
} from '../../support/exact-least-squares';
import {
  countCorrectDigits,
  createSampler,
  createTestTable,
  fitFormula,
  fitTable,
} from '../../support/test-table';

const { column, normal, uniform } = createSampler(4);
const data = {
  x: column(40, (row) => row + 1),
  z: column(40),
  g: column(40, (row) => 'abc'[row % 3]),
  k: column(40, (row) => row % 2),
  y: column(40, (row) => Math.sin(row / 6) + normal() / 4),
};
const table = createTestTable(data);

test.each([
  ['y ~ x + zz', 'zz', /no column named “zz”/],
  ['y ~ x + ns(z, dff = 3)', 'ns(z, dff = 3)', /the arguments of ns are x, df/],
  ['y ~ poly(x, z)', 'poly(x, z)', /z stands where a fixed number should be/],
  ['y ~ x + (1 | g)', '1 | g', /random effects/],
  ['y ~ log(poly(x, 2))', 'poly(x, 2)', /cannot stand inside/],
  ['y ~ x + I(is.na(z))', 'is.na(z)', /computed column/],
  ['y ~ factor(k, c(1, 0))', 'factor(k, c(1, 0))', /relevel/],
  ['y ~ k + relevel(factor(k), "1")', '"1"', /only if every term/],
  ['y ~ 2 * x', '2', /write I\(…\)/],
  ['y ~ (x + z)^k', 'k', /whole order/],
  ['y ~ sqrt(g)', 'g', /a number is needed/],
  ['cbind(y, x, z) ~ g', 'cbind(y, x, z)', /successes, failures/],
])('%s is an error at %s', (formula, marked, message) => {
  const start = formula.lastIndexOf(marked);
  expect(() => parseFormula(formula, table.columns)).toThrow(
    expect.objectContaining({
      notice: expect.objectContaining({
        message: expect.stringMatching(message),
        span: { start, end: start + marked.length },
      }),
    }),
  );
});

test.each([
  ['y ~ poly(k, 2)', /poly\(k, 2\) cannot be made: .* distinct values, which is 2/],
  ['y ~ ns(x, knots = 50)', /between the boundary knots, 1 and 40/],
  ['y ~ cut(x, 3, c("a", "b"))', /3 different labels/],
  ['y ~ log2(k)', /log2\(k\) has no value in row 1 \(the first of 20 such rows\), where k is 0/],
])('%s cannot be fitted to these rows', (formula, message) =>
  expect(fitFormula(table, formula)).rejects.toThrow(message),
);

test('a formula and the check boxes give the same model', async () => {
  const { fit: selected } = await fitTable(table, { predictors: ['x', 'z', 'g'], degree: 2 });
  const { fit: stated } = await fitFormula(table, 'y ~ x + z + g + I(x^2) + I(z^2) + x:z');
  const mapEstimates = ({ recipe, theta }) =>
    Object.fromEntries(recipe.terms.map(({ label }, j) => [label, theta[j].toPrecision(13)]));
  expect(mapEstimates(stated)).toEqual(mapEstimates(selected));
});

test('knots, constants, breaks and means come from the training rows alone', async () => {
  const { design } = await fitFormula(table, 'y ~ ns(x, 2) + poly(z, 2) + cut(x, 2) + I((z - mean(z))^3)');
  const { spec } = design.recipe;
  const fold = await buildDesign(
    table,
    spec,
    noopContext,
    Int32Array.from({ length: 21 }, (_, row) => row),
  );
  const firstRows = Object.fromEntries(
    Object.entries(data).map(([name, values]) => [name, values.slice(0, 21)]),
  );
  const alone = await buildDesign(createTestTable(firstRows), spec, noopContext);
  expect(fold.recipe.derivedVariables[0].basis.state.knots).toEqual([1, 11, 21]);
  expect(fold.recipe.derivedVariables).toEqual(alone.recipe.derivedVariables);
});

test.each(['t * s', 't * s * k', 't + t:s', '0 + t * s', 'k + t:k + I(t^2) * s'])(
  'the badly scaled y ~ %s keeps its digits',
  async (right) => {
    const columns = {
      ...data,
      t: column(40, () => 1.7e9 + Math.round(5000 * uniform())),
      s: column(40, () => 1e6 + normal()),
    };
    const { fit } = await fitFormula(columns, `y ~ ${right}`);
    expect(fit.recipe.redundantTerms).toEqual([]);
    const terms = fit.recipe.terms.map(({ name }) =>
      name
        .replace('I(t^2)', 't:t')
        .split(':')
        .map((part) => toExactColumn(columns[part] ?? column(40, () => 1)))
        .reduce(multiplyExactColumns),
    );
    const { theta } = solveExactLeastSquares(terms, toExactColumn(data.y));
    expect(Math.min(...theta.map((value, j) => countCorrectDigits(fit.theta[j], value)))).toBeGreaterThan(12);
  },
);

describe('the text of a model', () => {
  async function listSentences(formula) {
    const { design, fit } = await fitFormula(table, formula);
    return {
      fit,
      sentences: (await computeInference(design, fit, false, noopContext)).terms.map(
        ({ sentence }) => sentence,
      ),
    };
  }

  test('anchors a spline at its first knot, and does not interpret its terms alone', async () => {
    const { fit, sentences } = await listSentences('y ~ ns(x, df = 3) + k');
    const [prediction] = evaluateColumns(fit, [Float64Array.of(1), Float64Array.of(0)]).linearPredictor;
    expect(prediction).toBeCloseTo(fit.theta[0], 12);
    expect(sentences[0]).toMatch(/^When k is 0 and x is 1, the predicted y is/);
    expect(sentences[1]).toMatch(
      /^Shapes the curve along x, together with the other terms of ns\(x, df = 3\)\./,
    );
    expect(sentences[4]).toMatch(/^Where k is 1 rather than 0, .* with x held fixed\./);
  });

  test('holds nothing fixed that changes with the term', async () => {
    const { sentences } = await listSentences('y ~ x + log(x) + z + offset(z / 2) + I(k > 0)');
    expect(sentences[0]).toMatch(/^When every other term is 0,/);
    expect(sentences[1]).toMatch(/^x and log\(x\) are made from the same data/);
    expect(sentences[3]).toMatch(/^z and offset\(z\/2\) are made from the same data/);
    expect(sentences[4]).toMatch(/^Where I\(k > 0\) is TRUE rather than FALSE, .* with x and z held fixed\./);
  });

  test('shows the formula and its offset', async () => {
    const { fit } = await fitFormula(table, 'y ~ z * k + offset(log(x))');
    expect(describeModel(fit.recipe.spec)).toBe('Linear regression: y ~ z + k + z:k + offset(log(x))');
    expect(formatEquation(fit.recipe, [1, 2, 3, 4])).toBe('y = 1 + 2·z + 3·k + 4·z·k + log(x)');
  });
});
