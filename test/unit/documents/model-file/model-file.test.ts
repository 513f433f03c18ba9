import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '#shared/base/notice';
import { noopContext } from '#shared/base/task-context';
import { isModelFile } from '#shared/documents/model-file/signature';
import { inspectModel, predictCase, saveModel, savePredictions } from '#shared/engine/queries/prediction';
import { getPredictions } from '#shared/engine/results/prediction';
import { Session } from '#shared/engine/session';
import { openCsvRequest, findNaNPaths, simulateCsv } from '../../../support/engine/csv-request';
import { MemoryFiles } from '../../../support/engine/memory-files';
import { expectedByR } from '../../../support/r-fits';

const readFixture = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const version1Model = readFixture('../../../fixtures/models/version-1.json');
const training = readFixture('../../../reference/r/training.csv');
const cases = readFixture('../../../reference/r/new.csv');

/** Opens `text` in a new session without the training data. */
function openModelText(text) {
  const files = new MemoryFiles();
  const source = { file: files.add('model.json', text) };
  const request = { source, cases: [{ file: files.add('new.csv', cases), options: {} }] };
  return { files, session: new Session(files), source, request };
}

async function captureOutput(files, write) {
  const target = files.add('written');
  await write(target);
  return files.contents.get(target.id).toString();
}

const predictCsv = ({ files, session, request }) =>
  captureOutput(files, (target) => savePredictions(session, { ...request, target }, noopContext));
const saveModelText = ({ files, session, request }) =>
  captureOutput(files, (target) => saveModel(session, { ...request, target }, noopContext));
const createPredictors = (...columns) => columns.map((column) => ({ column }));

test.each([
  {
    response: 'height',
    family: 'linear',
    predictors: createPredictors('age', 'dose', 'site'),
    degree: 3,
    weights: 'share',
  },
  {
    response: 'height',
    family: 'linear',
    predictors: [{ column: 'dose', transform: 'log' }],
    responseTransform: 'sqrt',
  },
  {
    response: 'height',
    family: 'linear',
    predictors: createPredictors('age', 'site', 'months'),
    intercept: false,
  },
  {
    response: 'height',
    family: 'linear',
    predictors: [{ column: 'copies', categorical: true, reference: '3' }],
    ridge: 2,
  },
  { response: 'height', family: 'linear', predictors: [] },
  {
    response: 'cured',
    family: 'logistic',
    predictors: createPredictors('age', 'site'),
    firth: true,
    swapClasses: true,
  },
  { response: 'cured', family: 'logistic', predictors: createPredictors('age', 'dose', 'mass'), degree: 4 },
  { response: 'survived', family: 'logistic', predictors: createPredictors('age'), trials: 'tried' },
])('a saved model gives predictions bit-identical to the fitted model’s: %j', async (changes) => {
  const fitted = await openCsvRequest(training, changes);
  const direct = {
    source: fitted.request,
    cases: [{ file: fitted.files.add('new.csv', cases), options: {} }],
  };
  expect(await predictCsv(openModelText(await saveModelText(fitted)))).toBe(
    await predictCsv({ ...fitted, request: direct }),
  );
});

test('the file contains no rows, and no name of a column outside the model', async () => {
  const text = await saveModelText(
    await openCsvRequest(
      simulateCsv('x,secret,y', 5000, (noise, i) => [i === 9 ? 0.1234567 : noise(), 'Ann', noise()]),
      { predictors: createPredictors('x') },
    ),
  );
  expect(text.length).toBeLessThan(2500);
  expect(text).not.toMatch(/0\.1234567|secret|Ann/);
});

test('the frozen sample of version 1 still gives R’s predictions', async () => {
  const expected = expectedByR.fits.categories.predictions;
  const { session, request } = openModelText(version1Model);
  const { getPrediction: at } = await getPredictions(session, request, noopContext);
  const expectCloseTo = (value) => expect.closeTo(value, 10);
  expect(expected.value.map((_, row) => at(row))).toEqual(
    expected.value.map((value, row) => ({
      value: expectCloseTo(value),
      confidenceInterval: expected.confidence[row].map(expectCloseTo),
      predictionInterval: expected.prediction[row].map(expectCloseTo),
    })),
  );
});

const withoutChecksum = version1Model.replace(/.*"checksum".*\n/, '');
const reverseKeys = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;

test.each([
  ['Windows line endings and a byte-order mark', `\uFEFF${version1Model.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\uFEFF${version1Model}`, 'utf16le')],
  ['another layout and key order', JSON.stringify(JSON.parse(version1Model), reverseKeys)],
  ['no checksum', withoutChecksum],
])('a model saved again with %s is the same model', async (_, text) => {
  const opened = openModelText(text);
  expect(await isModelFile(opened.files, opened.source.file)).toBe(true);
  expect(await predictCsv(opened)).toBe(await predictCsv(openModelText(version1Model)));
});

const findLineNumber = (text) => version1Model.slice(0, version1Model.indexOf(text)).split('\n').length;

describe('an error names the file and the cause', () => {
  test.each([
    ['empty', '', /model\.json.*empty/],
    ['a table', 'x,y\n1,2\n', /model\.json is not a Slopewise model/],
    ['other JSON', '{"name": "x"}', /model\.json is not a Slopewise model/],
    [
      'newer',
      version1Model.replace('"version": 1', '"version": 3'),
      /newer version of Slopewise: it is in model format 3/,
    ],
    [
      'truncated',
      version1Model.slice(0, version1Model.indexOf('"basis"')),
      /model\.json, line \d+: .*ends too soon/,
    ],
    [
      'an invalid token',
      version1Model.replace('"dispersion": ', '"dispersion": oops'),
      new RegExp(`line ${findLineNumber('"dispersion"')}: .*not valid JSON`),
    ],
    [
      'a missing quote',
      version1Model.replace('"recipe"', '"recipe'),
      new RegExp(`line ${findLineNumber('"recipe"')}: .*not valid JSON`),
    ],
    ['a missing field', version1Model.replace('"theta"', '"thet"'), /theta is missing/],
    [
      'a wrong type',
      version1Model.replace('"theta": [', '"theta": ["a", '),
      /theta\[0\] should be of type number/,
    ],
    [
      'an altered digit',
      version1Model.replace('"dispersion": 0.', '"dispersion": 1.'),
      /not as it was saved/,
    ],
    [
      'θ edited alone',
      withoutChecksum.replace('"theta": [0.', '"theta": [1.'),
      /coefficient of intercept disagrees/,
    ],
  ])('%s', async (_, text, message) => {
    const { session, source } = openModelText(text);
    await expect(inspectModel(session, source, noopContext)).rejects.toThrow(message);
  });
});

const catchInputError = (result) =>
  result.catch((error) => {
    if (error instanceof InputError) return null;
    throw error;
  });

test('a file with mutated bytes is rejected, or predicts as before', async () => {
  const before = await predictCsv(openModelText(version1Model));
  const bytes = Buffer.from(version1Model);
  const edit = fc.tuple(
    fc.noBias(fc.nat(bytes.length - 1)),
    fc.nat(3),
    fc.oneof(fc.uint8Array({ maxLength: 2 }), fc.constantFrom(...'019-.e"[]{},')),
  );
  await fc.assert(
    fc.asyncProperty(edit, async ([at, removed, added]) => {
      const mutated = Buffer.concat([
        bytes.subarray(0, at),
        Buffer.from(added),
        bytes.subarray(at + removed),
      ]);
      expect([null, before]).toContain(await catchInputError(predictCsv(openModelText(mutated))));
    }),
    { numRuns: 600 },
  );
});

test('any modified value, with the checksum deleted, gives an input error or a result without NaN', async () => {
  const listPaths = (value) =>
    typeof value === 'object' && value
      ? Object.keys(value).flatMap((key) => [[key], ...listPaths(value[key]).map((rest) => [key, ...rest])])
      : [];
  const replacement = fc.constantFrom(
    undefined,
    null,
    0,
    -1,
    2,
    499,
    1e308,
    1e-320,
    '',
    'log',
    'date',
    'logistic',
    true,
    [],
    {},
    [[]],
  );
  await fc.assert(
    fc.asyncProperty(
      fc.noBias(fc.constantFrom(...listPaths(JSON.parse(withoutChecksum)))),
      replacement,
      async (path, value) => {
        const content = JSON.parse(withoutChecksum);
        path.slice(0, -1).reduce((parent, key) => parent[key], content)[path.at(-1)] = value;
        const opened = openModelText(JSON.stringify(content));
        const typed = await catchInputError(
          predictCase(opened.session, { source: opened.source, values: [] }, noopContext),
        );
        expect(
          findNaNPaths([await catchInputError(predictCsv(opened)), typed?.measures, typed?.notices]),
        ).toEqual([]);
      },
    ),
    { numRuns: 1000 },
  );
});

test('the frozen sample of version 2 keeps its probit link, and gives R’s predictions', async () => {
  const { data, likelihoods } = JSON.parse(readFixture('../../../reference/models-expected.json'));
  const { files, session, request } = openModelText(readFixture('../../../fixtures/models/version-2.json'));
  const csv = `x,year,group\n${[0, 1, 2].map((row) => [data.x[row], data.year[row], data.group[row]]).join('\n')}\n`;
  const cases = [{ file: files.add('cases.csv', csv), options: {} }];
  const { getPrediction: at } = await getPredictions(session, { ...request, cases }, noopContext);
  likelihoods.probit.fitted.forEach((value, row) => expect(at(row).value).toBeCloseTo(value, 10));
});
