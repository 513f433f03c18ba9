import { expect, test } from 'vitest';
import { createDefaultModel } from '#shared/model/default-model';
import { fitTable, createTestTable } from '../../support/test-table';
import { readTestTable } from '../../support/engine/read-table';

const x = [1, 2, 3, 4];
const listPredictors = ({ predictors }) => predictors.map(({ column }) => column);
const replaceColumn = (table, name, change) => ({
  ...table,
  columns: table.columns.map((column) => (column.name === name ? { ...column, ...change } : column)),
});

test('the response is the y file’s column, else the one named y, else the last', () => {
  const table = createTestTable({ a: x, Y: x, b: x });
  expect(createDefaultModel({ ...table, pairedResponse: 'a' }).response).toBe('a');
  expect(createDefaultModel(table).response).toBe('Y');
  expect(createDefaultModel(createTestTable({ a: x, b: x, n: x }), { trials: 'N' })).toMatchObject({
    response: 'b',
    trials: 'n',
    family: 'logistic',
    predictors: [{ column: 'a' }],
  });
});

test.for([
  [[0, 1, null, 0], 'logistic'],
  [[1, 2, 2, 1], 'logistic'],
  [[-1, 1, 1, 1], 'logistic'],
  [['no', 'yes', 'no', 'no'], 'logistic'],
  [[3, 4, 4, 4], 'linear'],
  [[0, 1, 2, 1], 'linear'],
])('a response of %j is %s', ([y, family]) => {
  expect(createDefaultModel(createTestTable({ x, y })).family).toBe(family);
});

test('a last column of remarks is neither the response nor a predictor', () => {
  const spec = createDefaultModel(createTestTable({ x, height: x, Remarks: ['ok', 'ok', 'late', 'ok'] }));
  expect([spec.response, listPredictors(spec)]).toEqual(['height', ['x']]);
});

test('selected names match in any case, and keep the file’s order', () => {
  const table = createTestTable({ Age: x, Mass: x, y: x });
  expect(listPredictors(createDefaultModel(table, { predictors: ['mass', 'AGE'] }))).toEqual(['Age', 'Mass']);
  expect(() => createDefaultModel(table, { response: 'size' })).toThrow(
    'no column named “size”. Its columns are Age, Mass and y',
  );
});

test('IDs and dates are left out with a notice, but a mere count or a name ending in id is not', async () => {
  const table = replaceColumn(
    createTestTable({ patientId: [7, 9, 8, 3], day: x, step: x, acid: [5, 1, 2, 9], y: [2, 4, 5, 9] }),
    'day',
    { kind: 'date' },
  );
  const { fit } = await fitTable(table);
  expect(listPredictors(fit.recipe.spec)).toEqual(['step', 'acid']);
  expect(fit.notices[0].message).toContain('patientId names the rows and day holds dates');
  expect(listPredictors(fit.notices[0].fixes[1].change.model)).toEqual(['day', 'step', 'acid']);
});

test('a last column of occasional remarks is neither the response nor a predictor', async () => {
  const { fit } = await fitTable({ x, height: [2, 4, 5, 9], notes: [null, 'wilted', null, null] });
  expect(fit.recipe.spec).toMatchObject({ response: 'height', predictors: [{ column: 'x' }] });
  expect(fit.notices[0].message).toContain('notes is mostly empty');
});

test('a column with a problem stays in the model, which is rejected with that notice', async () => {
  const problem = { code: 'stray-text', severity: 'error', message: 'Line 3 has “oops”.' };
  const table = replaceColumn(createTestTable({ id: x, b: [1, 5, 2, 3], y: x }), 'id', { problem });
  await expect(fitTable(table)).rejects.toMatchObject({ notice: problem });
  expect((await fitTable(table, { predictors: ['b'] })).fit.status).toBe('converged');
});

test('an index column that the import has explained gets no second notice', async () => {
  const table = await readTestTable(',x,y\n0,1,2\n1,3,5\n2,4,4\n3,7,9\n');
  expect(table.notices).toMatchObject([{ code: 'index-column', column: table.columns[0].name }]);
  expect((await fitTable(table)).fit.notices).toEqual([]);
});
