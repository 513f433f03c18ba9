import { expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { evaluateModel, evaluateColumns } from '#shared/estimators/fitted-model/evaluate';
import { fittedModelSchema } from '#shared/estimators/fitted-model/fitted-model-schema';
import { fitTable, createTestTable } from '../../../support/test-table';

const roundTripJson = (fit) => JSON.parse(JSON.stringify(fit));

test('a stored line predicts with the textbook variance, 1/m + (x − x̄)²/Sxx, even in timestamps', async () => {
  const { fit } = await fitTable({ time: [1, 2, 3, 4].map((x) => 1.7e12 + x), y: [1.1, 2.2, 2.7, 3.8] });
  const model = fittedModelSchema.parse(roundTripJson(fit));
  const { linearPredictor, variance } = evaluateColumns(model, [Float64Array.of(1.7e12 + 6)], {
    variance: true,
  });
  expect(linearPredictor[0]).toBeCloseTo(0.3 + 0.86 * 6, 13);
  expect(variance[0]).toBeCloseTo(1 / 4 + 3.5 ** 2 / 5, 13);
});

test('columns and levels match by name, and a row that cannot be predicted leaves the others valid', async () => {
  const x = [1, 2, 4, 8, 1, 2];
  const training = { x, g: [...'aaabbb'], y: x.map((value, row) => Math.log(value) + (row < 3 ? 1 : 3)) };
  const { fit } = await fitTable(training, { predictors: [{ column: 'x', transform: 'log' }, 'g'] });
  const table = createTestTable({ G: ['b', 'A', null, 'b', 'b', 'a'], x: [Math.E, 1, 1, 0, null, 1] });
  const { linearPredictor } = await evaluateModel(fit, table, noopContext);
  expect([...linearPredictor].map((value) => +value.toFixed(12))).toEqual([4, NaN, NaN, NaN, NaN, 1]);
});

test.for([
  ['an edited θ', (model) => (model.theta[1] *= 1.001), 'disagrees'],
  ['a short θ', (model) => model.theta.pop(), 'one coefficient'],
  ['a term of no variable', (model) => (model.recipe.terms[1].factors[0].variable = 4), 'does not suit'],
  ['a skipped power', (model) => (model.recipe.terms[2].factors[0].power = 3), 'lower power'],
  ['a ragged covariance', (model) => model.basis.whitening[1].pop(), 'wrong shape'],
])('a stored model with %s is rejected', async ([, corrupt, message]) => {
  const model = roundTripJson(
    (await fitTable({ x: [1, 2, 3, 4], y: [1.1, 2.2, 2.7, 3.9] }, { degree: 2 })).fit,
  );
  corrupt(model);
  expect(fittedModelSchema.safeParse(model).error.issues[0].message).toContain(message);
});
