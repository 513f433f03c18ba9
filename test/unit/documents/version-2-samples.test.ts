/**
 * The files in test/fixtures/version-2 represent users' saved files. Add new ones; never modify existing ones.
 * Their data is simulated, and the R scripts there compute the expected values.
 */
import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { createGradebook, formatGradebookCsv } from '#shared/documents/marking/gradebook';
import { listComparedModels } from '#shared/documents/workspace/pinned-models';
import * as queries from '#shared/engine/queries';
import { getPredictions } from '#shared/engine/results/prediction';
import { getTable } from '#shared/engine/results/table';
import { Settings } from '../../../main/app/storage/settings';
import { createCipher } from '../../../renderer/platform/cipher';
import { openPaths } from '../../support/engine/memory-files';
import { splitWorkbook } from '../../support/workbook-bytes';

vi.mock('electron', () => ({ app: { getPath: () => directory } }));

const directory = 'test/fixtures/version-2/';
const readSample = (name) => readFileSync(directory + name);
const expected = JSON.parse(readSample('expected.json'));

function expectClose(actual, values, tolerance = 1e-6) {
  expect(actual).toHaveLength(values.length);
  values.forEach((value, index) =>
    expect(Math.abs(actual[index] - value)).toBeLessThanOrEqual(tolerance * Math.abs(value)),
  );
}

/** Also asserts that every stored field is kept, and that the workbook uses version 2. */
async function openWorkbook(name) {
  const { files, session, data } = openPaths([`${directory}${name}.slopewise`]);
  const workspace = await queries.loadWorkbook(session, { file: data.sources[0].file }, noopContext);
  const stored = splitWorkbook(readSample(`${name}.slopewise`));
  expect(stored.header.version).toBe(2);
  expect(workspace).toMatchObject(stored.workspace);
  const runQuery = (query, request = {}) =>
    queries[query](session, { ...workspace, ...request }, noopContext);
  return { files, session, workspace, runQuery };
}

describe.each(Object.entries(expected.models))('%s', (name, { theta, errors, predictions, tolerance }) => {
  test('the workbook opens without loss, and gives R’s fit', async () => {
    const { runQuery } = await openWorkbook(name);
    const { terms } = await runQuery('getInference');
    expectClose(
      terms.map(({ estimate }) => estimate),
      theta,
      tolerance,
    );
    if (errors)
      expectClose(
        terms.map(({ standardError }) => standardError),
        errors,
        tolerance,
      );
  });

  test('the model file gives R’s predictions', async () => {
    const { session, data } = openPaths([`${directory}${name}.json`, `${directory}cases.csv`]);
    const [{ file }, cases] = data.sources;
    const { getPrediction } = await getPredictions(
      session,
      { source: { file }, cases: [cases] },
      noopContext,
    );
    expectClose(
      [0, 1, 2].map((row) => getPrediction(row).value),
      predictions,
      tolerance,
    );
  });
});

test('pinned models give R’s AIC and F tests', async () => {
  const { workspace, runQuery } = await openWorkbook('analysis');
  const { models, tests } = await runQuery('getComparison', { models: listComparedModels(workspace) });
  expectClose(
    models.map(({ inference }) => inference.statistics.aic),
    expected.comparison.aic,
  );
  expectClose(
    tests.map(({ statistic }) => statistic),
    expected.comparison.f,
  );
});

test.each([
  ['analysis', expected.heldOutCost],
  ['test-file', expected.testFileCost],
])('the test set of %s has R’s cost', async (name, cost) => {
  const { workspace, runQuery } = await openWorkbook(name);
  const { scores } = await runQuery('getValidation', { validation: workspace.statistics.validation });
  expectClose([scores[0].heldOut], [cost]);
});

test('a workbook of an SPSS file keeps its labels and missing values', async () => {
  const { runQuery } = await openWorkbook('spss');
  expectClose((await runQuery('getFitSummary')).theta, expected.spss);
});

describe.each(['resample', 'simulation'])('an assignment with a %s for each student', (method) => {
  test.each(['ada', 'ben'])('the hand-out gives %s the same rows', async (studentId) => {
    const { session, workspace, runQuery } = await openWorkbook(`${method}-hand-out`);
    const { data } = await runQuery('assignStudentData', { workspace, studentId });
    const { columns } = await getTable(session, data, noopContext);
    const lines = Array.from(columns[0].values, (_, row) => columns.map(({ values }) => values[row]).join());
    expect(['x,y', ...lines, ''].join('\n')).toBe(String(readSample(`${method}-${studentId}.csv`)));
  });

  // Ada's earlier file is selected, and her text has a manual mark. Ben answered an earlier hand-out, which is
  // accepted, with Ada's slope and the wrong choice.
  test('submissions are marked by R’s answers and the teacher’s decisions', async () => {
    const { files, workspace, runQuery } = await openWorkbook(method);
    const returnedFiles = ['ada', 'ada-later', 'ben'].map((name) => {
      const path = `${method}-${name}.submission`;
      return { path, file: files.add(path, readSample(path)) };
    });
    const gradebook = createGradebook(
      await runQuery('markSubmissions', { files: returnedFiles }),
      workspace.marking,
    );
    expect(formatGradebookCsv(gradebook).split('\n').slice(1)).toEqual([
      'Ada,1,1,1,2,1,1.5,2,9.5,10,0',
      'ben,0,1,1,2,0,0,0,4,10,0',
      '',
    ]);
    const answers = JSON.parse(readSample('answers.json'));
    for (const { normalisedId, marks } of gradebook.rows)
      expectClose(
        marks.slice(0, 4).map((mark) => Number(mark.expected.replace('−', '-'))),
        answers[`${method}-${normalisedId}`],
      );
  });
});

// The record is lasso.slopewise, encrypted by node:crypto.
test('the web edition finds and decrypts its record of unsaved work', async () => {
  const cipher = await createCipher('frozen page key', '/home/student/slopewise.html');
  expect(cipher.id).toBe(
    '2401192055-2565692861-691837778-2470033636-2543125036-635212852-527412873-92704073',
  );
  const workbook = await cipher.decrypt(new Blob([readSample('web-recovery.bin')]));
  expect(Buffer.from(await workbook.arrayBuffer())).toEqual(readSample('lasso.slopewise'));
});

test('the desktop app keeps every setting', () => {
  expect(new Settings().values).toMatchObject(JSON.parse(readSample('settings.json')));
});
