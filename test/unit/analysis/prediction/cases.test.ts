import { expect, test } from 'vitest';
import { simulateCsv } from '../../../support/engine/csv-request';
import { openCsvText, readFixture } from '../../../support/statistics-fixtures';

test('an invalid response value excludes only its row from the score, and is reported', async () => {
  const { query, addCases, predictRows } = await openCsvText(readFixture('houses'), {
    predictors: ['area', 'age', 'district'].map((column) => ({ column })),
  });
  const cases = readFixture('houses-test');
  const { measures, notices } = await query('scoreFile', { cases: addCases(cases) });
  // R's predictions for the first row and the last.
  expect(measures[1].number).toBeCloseTo(Math.hypot(330 - 328.463878503, 300 - 281.33882588) / Math.SQRT2, 7);
  expect(notices[0].message).toBe('2 rows are not scored. In row 2, price is “tbd”.');
  expect((await predictRows(cases)).price).toEqual(['330', 'tbd', '', '300']);
});

test('an invalid weight does not make the column categorical', async () => {
  // The fit is y = 0.3 + 0.86x.
  const { query, addCases } = await openCsvText('w,x,y\n1,1,1.1\n1,2,2.2\n1,3,2.7\n1,4,3.8\n', {
    predictors: [{ column: 'x' }],
    weights: 'w',
  });
  const { measures } = await query('scoreFile', { cases: addCases('x,y,w\n0,2.3,3\n0,0.3,1\n0,9,soon\n') });
  expect(measures[0].number).toBeCloseTo(1.5, 9);
});

test.each([
  ['numbers and a word', ['1', '2', '3', 'other'], ['1', '2', '3', '1', '2', '3', '1', '2', '3', 'other']],
  ['codes that are equal as numbers', ['1.1', '1.10', 'other'], ['1.1', '1.10']],
  ['levels that differ in case', ['a', 'A', 'b'], ['a', 'A']],
])('a known category is read as one in a file of cases: %s', async (_, levels, cases) => {
  const training = simulateCsv('grade,y', 24, (_, index) => [
    levels[index % levels.length],
    10 * (index % levels.length) + 5,
  ]);
  const options = { columnTypes: [{ column: 'grade', type: 'category' }], similarLevels: 'keep' };
  const { predictRows, saveModel } = await openCsvText(training, {}, options);
  const columns = await predictRows(`grade,x\n${cases.map((level) => `${level},1\n`).join('')}`, {
    source: await saveModel(),
  });
  expect(columns['Predicted y']).toEqual(cases.map((level) => String(10 * levels.indexOf(level) + 5)));
});

test('the threshold decides the class and the accuracy, and is saved with the model', async () => {
  // The probability of yes is 1/3 at x = 0, and 2/3 at x = 1.
  const {
    query,
    source: fitted,
    predictRows,
    saveModel,
    addCases,
  } = await openCsvText('x,y\n0,no\n0,no\n0,yes\n1,no\n1,yes\n1,yes\n');
  const cases = 'x,y\n0,yes\n1,yes\n';
  expect((await predictRows(cases)).Class).toEqual(['no', 'yes']);
  for (const source of [{ ...fitted, threshold: 0.3 }, await saveModel({ threshold: 0.3 })]) {
    expect((await predictRows(cases, { source }))['Class at 0.3']).toEqual(['yes', 'yes']);
    expect((await query('scoreFile', { source, cases: addCases(cases) })).measures[1].number).toBe(1);
    const { measures } = await query('predictCase', { source, values: [{ column: 'x', value: 0 }] });
    expect(measures.at(-1).value).toBe('yes');
  }
});

test('a column’s own missing code holds in a file of cases, in that column alone', async () => {
  const options = { columnMissingCodes: [{ column: 'a', codes: ['99'] }] };
  // y = a + b.
  const { predictRows, saveModel } = await openCsvText(
    'a,b,y\n1,99,100\n2,5,7\n99,1,0\n4,7,11\n3,1,4\n',
    {},
    options,
  );
  const source = await saveModel();
  for (const header of ['A,B\n', ''])
    expect((await predictRows(`${header}99,2\n2,99\n`, { source }))['Predicted y']).toEqual(['–', '101']);
});

test('an indicator defaults to its mode', async () => {
  const { query } = await openCsvText('smokes,y\n0,1\n0,2\n1,4\n');
  expect((await query('predictCase', { values: [] })).values).toEqual([0]);
});

test('dates as levels are written as dates, and match dates in a file', async () => {
  const training = 'day,y\n2024-03-01,1\n2024-03-01,3\n2024-03-08,6\n2024-03-08,8\n';
  const { query, predictRows } = await openCsvText(training, {
    predictors: [{ column: 'day', categorical: true }],
  });
  expect((await query('getInference')).terms[1].name).toBe('day=2024-03-08');
  expect((await predictRows('day\n2024-03-08\n2024-03-01\n'))['Predicted y']).toEqual(['7', '2']);
  // Workbooks of the first release hold such a reference level as a count of days.
  const stored = await openCsvText(training, {
    predictors: [{ column: 'day', categorical: true, reference: '19790' }],
  });
  expect((await stored.query('getInference')).terms[1].name).toBe('day=2024-03-01');
});

test('a reference level without rows is reported with the one in use', async () => {
  const { query } = await openCsvText(readFixture('level-without-rows'), {
    predictors: [{ column: 'district', reference: 'South' }],
  });
  const { notices, variables } = await query('getFitSummary');
  expect(variables[0].levels).toEqual(['East', 'North', 'Old Town']);
  expect(notices.find(({ code }) => code === 'unused-reference').message).toMatch(/“South” .* is “East”/);
});

test('an intercept that is 0 up to rounding is written as 0', async () => {
  // Sxy / Sxx = 10.7 / 5, and the mean of y is 2.14 times the mean of x.
  const { query } = await openCsvText('x,y\n1,2.1\n2,4.5\n3,6.1\n4,8.7\n');
  expect((await query('inspectModel')).equation).toBe('y = 0 + 2.14·x');
});
