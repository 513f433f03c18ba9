import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { predictTable } from '#shared/analysis/prediction/predict-table';
import { noopContext } from '#shared/base/task-context';
import { writePredictionsJson } from '#shared/documents/predictions/prediction-output';
import { predictCase, savePredictions } from '#shared/engine/queries/prediction';
import { getPredictions } from '#shared/engine/results/prediction';
import { openCsvRequest, simulateCsv } from '../../../support/engine/csv-request';

/** y = 1 + 2a + 10b, exactly. */
const plane = 'y,a,unused,b\n13,1,5,1\n15,2,3,1\n27,3,8,2\n39,4,1,3\n21,5,9,1\n';
const planeModel = { response: 'y', predictors: [{ column: 'a' }, { column: 'b' }] };
const colours = 'size,colour,price\n1,red,3\n2,blue,5\n3,red,8\n4,blue,8.5\n5,red,12\n6,blue,13\n';

async function predictCases(training, changes, text) {
  const { files, session, request } = await openCsvRequest(training, changes);
  const cases = { source: request, cases: [{ file: files.add('cases.csv', text), options: {} }] };
  const predictions = await getPredictions(session, cases, noopContext);
  const target = files.add('out.csv');
  await savePredictions(session, { ...cases, target }, noopContext);
  const csv = files.contents.get(target.id).toString();
  return { predictions, csv, rows: Papa.parse(csv, { header: true, skipEmptyLines: true }).data };
}

describe('columns match', () => {
  test.each([
    ['by name, in any order and case', 'B,note,A\n3,first,2\n1,second,4\n'],
    ['by position, with the predictors alone', '2,3\n4,1\n'],
    ['by position, in the training layout', '0,2,0,3\n0,4,0,1\n'],
    ['by position, in the training layout without the response', '2,0,3\n4,0,1\n'],
  ])('%s', async (_, text) => {
    const { rows } = await predictCases(plane, planeModel, text);
    expect(rows.map((row) => row.a ?? row.A)).toEqual(['2', '4']);
    expect(rows.map((row) => Number(row.prediction))).toEqual([
      expect.closeTo(35, 10),
      expect.closeTo(19, 10),
    ]);
  });

  test.each([
    ['a,c\n1,2\n', /needs a column named b, but cases.csv has a and c/],
    ['1\n2\n', /has 1 column, and no names .* needs a and b/],
    ['a,b\n1,high\n2,low\n', /needs numbers for b, .* holds text/],
    ['a,b\n1,2024-01-05\n2,2024-01-06\n', /needs numbers for b, .* holds dates/],
  ])('or %j is rejected', async (text, message) => {
    await expect(predictCases(plane, planeModel, text)).rejects.toThrow(message);
  });
});

test('a missing value, an unseen level or an undefined logarithm flags only its row', async () => {
  const model = { predictors: [{ column: 'size', transform: 'log' }, { column: 'colour' }] };
  const { rows, predictions } = await predictCases(
    colours,
    model,
    'size,colour\n2,red\n,red\n2,green\n-1,blue\n9,blue\n9,\n',
  );
  expect(rows.map(({ prediction, note }) => [prediction !== '', note])).toEqual([
    [true, ''],
    [false, 'size is missing'],
    [false, 'colour is “green”, which training never saw'],
    [false, 'size needs a value above zero for its logarithm'],
    [true, 'size is outside the training range (1 to 6)'],
    [false, 'colour is missing'],
  ]);
  expect(predictions.notices.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^1 row is beyond .* In row 5, size is outside/),
    '4 rows are without a prediction. In row 2, size is missing.',
  ]);
});

test('a category is matched by its text, whichever levels the file happens to have', async () => {
  const both = await predictCases(colours, {}, 'size,colour\n2,blue\n2,red\n2,red\n');
  const one = await predictCases(colours, {}, 'size,colour\n2,red\n');
  expect(one.rows).toEqual([both.rows[1]]);
  expect(both.rows[0].prediction).not.toBe(both.rows[1].prediction);
});

test('the CSV keeps the input’s columns, and none of its text can become a formula', async () => {
  const text = '=who,size,colour,note\n"=HYPERLINK(""x"")",2.5,red,2024-03-01\n@me,3,+pink,2024-03-02\n';
  const { csv } = await predictCases(colours, {}, text);
  const [header, first, second] = Papa.parse(csv).data;
  expect(header.join()).toBe(
    "'=who,size,colour,note,prediction,confidence_lower,confidence_upper,prediction_lower,prediction_upper,note_2",
  );
  expect(first.slice(0, 4)).toEqual(['\'=HYPERLINK("x")', '2.5', 'red', '2024-03-01']);
  expect(second.slice(0, 3)).toEqual(["'@me", '3', "'+pink"]);
});

test.each([
  ['with a header', 'card,a,memo,b\n'],
  ['without one', ''],
])('a long ID and an invalid value are copied to the output unchanged, %s', async (_, header) => {
  const lines = [
    '12345678901234567891,2,12,3',
    '12345678901234567892,2,13,3',
    '12345678901234567893,4,tbc,1',
    '12345678901234567894,4,14,1',
  ];
  const { csv } = await predictCases(plane, planeModel, `${header}${lines.join('\n')}\n`);
  expect(
    csv
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.split(',').slice(0, 4).join()),
  ).toEqual(lines);
});

test('JSON and CSV give the same numbers for every row of a long file', async () => {
  const cases = simulateCsv('size,colour', 20_000, (noise, i) => [i === 9 ? '' : 3 + noise(), 'red']);
  const { predictions, rows } = await predictCases(colours, {}, cases);
  const parts = [];
  for await (const part of writePredictionsJson(predictions, noopContext)) parts.push(Buffer.from(part));
  const json = JSON.parse(Buffer.concat(parts).toString()).predictions;
  expect(json[9]).toEqual({
    value: null,
    confidenceInterval: null,
    predictionInterval: null,
    note: 'size is missing',
  });
  expect(json.map((row) => `${row.value ?? ''} ${row.predictionInterval?.[1] ?? ''}`)).toEqual(
    rows.map((row) => `${row.prediction} ${row.prediction_upper}`),
  );
});

test('a typed case shows its arithmetic, and warns outside the training range', async () => {
  const { session, request } = await openCsvRequest(plane, planeModel);
  const predictAtValue = (a) =>
    predictCase(
      session,
      {
        source: request,
        values: [
          { column: 'a', value: a },
          { column: 'b', value: 3 },
        ],
      },
      noopContext,
    );
  const { arithmetic, notices } = await predictAtValue(2);
  expect(arithmetic.steps.map(({ contribution }) => contribution)).toEqual(
    [1, 4, 30].map((value) => expect.closeTo(value, 10)),
  );
  expect(arithmetic.totals).toEqual([{ label: 'Sum = y', value: expect.closeTo(35, 10) }]);
  expect(notices).toEqual([]);
  expect((await predictAtValue(6)).notices[0].message).toMatch(/a is outside the training range \(1 to 5\)/);
});

test('a logistic case gives the probability of each class', async () => {
  const { session, request } = await openCsvRequest('x,y\n0,0\n0,0\n0,0\n0,1\n1,0\n1,1\n');
  const { measures } = await predictCase(
    session,
    { source: request, values: [{ column: 'x', value: 0 }] },
    noopContext,
  );
  expect(measures[0].value).toBe('0.25');
  expect(measures.at(-1).meaning).toMatch(/probability of 0 is 0\.75\./);
});

test('chunks that threads finish out of order are written in order', async () => {
  const { session, request } = await openCsvRequest(plane, { response: 'y', predictors: [{ column: 'a' }] });
  const { model, table } = await getPredictions(session, { source: request }, noopContext);
  const values = new Float64Array(500_000).map((_, row) => 1 + row / 2 ** 17);
  const long = { ...table, rowCount: values.length, columns: [{ ...table.columns[1], values }] };
  const predictions = await predictTable(model, long, noopContext);
  const used = new Set();
  async function run(thread, job, input) {
    used.add(thread);
    if (thread === 1) await setImmediate();
    return job.run(input);
  }
  async function computeDigest(threads) {
    const hash = createHash('sha1');
    for await (const part of writePredictionsJson(predictions, { ...noopContext, threads }))
      hash.update(part);
    return hash.digest('hex');
  }
  expect(await computeDigest({ ...noopContext.threads, count: 3, run })).toBe(
    await computeDigest(noopContext.threads),
  );
  expect(used).toEqual(new Set([1, 2]));
});

test('known levels are predicted among thousands of unseen ones', async () => {
  const unseenLines = Array.from({ length: 6000 }, (_, index) => `1,shade ${index}\n`).join('');
  const model = { response: 'price', predictors: [{ column: 'size' }, { column: 'colour' }] };
  const { rows, predictions } = await predictCases(
    colours,
    model,
    `size,colour\n${unseenLines}3,red\n4,blue\n3,red\n`,
  );
  // At its group's mean size, the prediction is that group's mean price.
  expect(rows.slice(-3).map((row) => Number(row.prediction))).toEqual(
    [23 / 3, 26.5 / 3, 23 / 3].map((mean) => expect.closeTo(mean, 10)),
  );
  expect(rows[5999].note).toBe('colour is “shade 5999”, which training never saw');
  expect([...predictions.table.notices, ...predictions.notices].map(({ code }) => code)).toEqual([
    'rows-not-predicted',
  ]);
});
