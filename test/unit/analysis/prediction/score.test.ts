import { expect, test } from 'vitest';
import { createTestEngine } from '../../../support/engine/test-engine';
import { openContents, openPaths } from '../../../support/engine/memory-files';
import { resolveReferencePath, withoutReferenceData } from '../../../support/reference-data';

async function scoreCases(training, cases, choices = {}) {
  const opened = openContents({ 'training.csv': training });
  const { runQuery, data, model } = await createTestEngine(opened, choices);
  const file = opened.files.add('cases.csv', cases);
  return (await runQuery('scoreFile', { source: { data, model }, cases: [{ file, options: {} }] })).measures;
}
const getNumbers = (measures) => measures.map(({ number }) => number);
const toCloseMatchers = (values) => values.map((value) => expect.closeTo(value, 9));

// The fit is y = 0.3 + 0.86x.
const line = 'x,y,w\n1,1.1,1\n2,2.2,1\n3,2.7,1\n4,3.8,1\n';
const onX = { predictors: ['x'], response: 'y' };

test('a file that holds the response is scored on its complete rows', async () => {
  const measures = await scoreCases(line, 'Y,x\n1.3,0\n7.9,10\n,5\n3,\n', onX);
  expect(getNumbers(measures)).toEqual(toCloseMatchers([0.5, 1]));
  expect(measures[0].meaning).toBe('On 2 of these 4 rows.');
});

test('the score is weighted only where the file has the weights', async () => {
  const choices = { ...onX, weights: 'w' };
  expect(getNumbers(await scoreCases(line, 'x,y,w\n0,2.3,3\n0,0.3,1\n', choices))[0]).toBeCloseTo(1.5, 9);
  expect(getNumbers(await scoreCases(line, 'x,y\n0,2.3\n0,0.3\n', choices))[0]).toBeCloseTo(1, 9);
});

test.each(['x\n1\n2\n', 'x,y\n1,low\n2,high\n', 'x,y\n1,\n2,\n'])(
  'no response, no score: %j',
  async (cases) => {
    expect(await scoreCases(line, cases, onX)).toEqual([]);
  },
);

test('a class that training never saw is not scored as the other one', async () => {
  // The probability of yes is 1/3 at x = 0, and 2/3 at x = 1.
  const training = 'x,y\n0,no\n0,no\n0,yes\n1,no\n1,yes\n1,yes\n';
  const measures = await scoreCases(training, 'x,y\n0,no\n1,no\n0,maybe\n');
  expect(getNumbers(measures)).toEqual(toCloseMatchers([-Math.log(2 / 9) / 2, 0.5]));
});

test('the test set beside a MATLAB file’s training set gives the published cost', async ({ skip }) => {
  skip(...withoutReferenceData);
  const opened = openPaths([resolveReferencePath('coursera/ex5data1.mat')]);
  const { runQuery, data, model } = await createTestEngine(opened, { degree: 8, ridge: 3 });
  const parts = await runQuery('listOtherTables');
  expect(parts.map(({ label }) => label).sort()).toEqual(['Xtest and ytest', 'Xval and yval']);
  const cases = [parts.find(({ label }) => label.startsWith('Xtest')).source];
  const { measures } = await runQuery('scoreFile', { source: { data, model }, cases });
  expect(measures[0].number).toBeCloseTo(3.859888, 6);
});

test('cases with the original column names match a model whose columns were renamed, saved or not', async () => {
  const opened = openContents({ 'training.csv': line });
  const edits = [
    ['x', 'a'],
    ['a', 'Age'],
    ['y', 'Height'],
  ].map(([column, name]) => ({ kind: 'rename', column, name }));
  const choices = { predictors: ['Age'], response: 'Height' };
  const { runQuery, data, model } = await createTestEngine(
    { ...opened, data: { ...opened.data, edits } },
    choices,
  );
  const cases = [{ file: opened.files.add('cases.csv', 'y,x\n1.3,0\n7.9,10\n'), options: {} }];
  const target = opened.files.add('model.json');
  await runQuery('saveModel', { data, model, target });
  const saved = opened.files.add('model.json', opened.files.contents.get(target.id));
  for (const source of [{ data, model }, { file: saved }])
    expect(getNumbers((await runQuery('scoreFile', { source, cases })).measures)).toEqual(
      toCloseMatchers([0.5, 1]),
    );
});
