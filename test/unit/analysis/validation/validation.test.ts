import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { defaultValidation, generateSplits } from '#shared/analysis/validation/splits';
import { CancelledError, noopContext } from '#shared/base/task-context';
import { getValidation, getValidationCurve } from '#shared/engine/queries/statistics';
import { createRandomIntegers } from '#shared/numeric/random';
import { createPlotTable } from '#shared/plots/plot-table';
import { createTestEngine, createExampleEngine } from '../../../support/engine/test-engine';
import { openPaths } from '../../../support/engine/memory-files';
import { resolveReferencePath, withoutReferenceData } from '../../../support/reference-data';
import { openCsvText, readFixture } from '../../../support/statistics-fixtures';
import { openCsvRequest, simulateCsv } from '../../../support/engine/csv-request';

async function collectSplits(population, plan) {
  const all = [];
  for await (const split of generateSplits(
    population,
    { ...defaultValidation, ...plan },
    createRandomIntegers(plan.seed ?? 1),
    noopContext,
  ))
    all.push(split);
  return all;
}

const createRowIndices = (count) => Int32Array.from({ length: count }, (_, row) => row);
const computeMean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

test('folds hold each row out once, and are stratified by class', async () => {
  const classes = fc.uint8Array({ max: 1, minLength: 20, size: 'medium' });
  await fc.assert(
    fc.asyncProperty(classes, fc.integer({ min: 2, max: 20 }), fc.nat(), async (strata, folds, seed) => {
      const rows = createRowIndices(strata.length);
      const all = await collectSplits({ rows, strata }, { folds, seed });
      expect(Int32Array.from(all.flatMap(({ heldOut }) => [...heldOut])).sort()).toEqual(rows);
      for (const { training, heldOut } of all) {
        expect(Int32Array.of(...training, ...heldOut).sort()).toEqual(rows);
        expect(Math.abs(heldOut.length - rows.length / folds)).toBeLessThan(1);
        const positives = heldOut.reduce((sum, row) => sum + strata[row], 0);
        expect(Math.abs(positives - heldOut.length * computeMean(strata))).toBeLessThanOrEqual(1);
      }
    }),
  );
});

test('the seed determines a hold-out split', async () => {
  const heldOut = async (seed) =>
    (await collectSplits({ rows: createRowIndices(40), strata: null }, { method: 'hold-out', seed }))[0]
      .heldOut;
  expect(await heldOut(3)).toHaveLength(10);
  expect(await heldOut(3)).toEqual(await heldOut(3));
  expect(await heldOut(3)).not.toEqual(await heldOut(4));
});

test('a ridge hold-out learns its scaling from the training rows alone', async () => {
  const x = [1, 2, 4, 7, 11, 16, 22, 29, 37, 46, 56, 300];
  const y = [3, 1, 4, 1, 5, 9, 2, 6, 5, 13, 15, 40];
  const { session, request } = await openCsvRequest(
    simulateCsv('x,y', 12, (_, i) => [x[i], y[i]]),
    { ridge: 3, ridgeOnScaled: true },
  );
  const plan = { method: 'hold-out' };
  const [{ training, heldOut }] = await collectSplits({ rows: createRowIndices(12), strata: null }, plan);

  // With one scaled predictor z, the ridge slope is Σzy / (Σz² + λ), and Σz² = m − 1.
  const rows = [...training];
  const [centre, level] = [x, y].map((values) => computeMean(rows.map((row) => values[row])));
  const standardDeviation = Math.sqrt(
    rows.reduce((sum, row) => sum + (x[row] - centre) ** 2, 0) / (rows.length - 1),
  );
  const standardise = (row) => (x[row] - centre) / standardDeviation;
  const slope = rows.reduce((sum, row) => sum + standardise(row) * y[row], 0) / (rows.length - 1 + 3);
  const computeCost = (rowIndices) =>
    computeMean([...rowIndices].map((row) => (level + slope * standardise(row) - y[row]) ** 2)) / 2;

  const { scores } = await getValidation(session, { ...request, validation: plan }, noopContext);
  expect(scores[0].training / computeCost(training)).toBeCloseTo(1, 10);
  expect(scores[0].heldOut / computeCost(heldOut)).toBeCloseTo(1, 10);
});

test('as many folds as rows give the leave-one-out error, Σ(e / (1 − h))²', async () => {
  const { session, request } = await openCsvRequest('x,y\n1,1.1\n2,2.2\n3,2.7\n4,3.8\n');
  const press = 2 * (0.06 / 0.3) ** 2 + 2 * (0.18 / 0.7) ** 2;
  const { scores } = await getValidation(session, request, noopContext);
  expect(scores[0].heldOut).toBeCloseTo(press / 8, 12);
});

const simulateCubic = (rowCount) =>
  simulateCsv('x,y', rowCount, (noise) => {
    const x = 2 * noise();
    return [x, x ** 3 - 2 * x + 0.3 * noise()];
  });

test('the sweep over degree detects a cubic, and offers the degree of minimum cost', async () => {
  const { session, request } = await openCsvRequest(simulateCubic(40));
  const { best, points } = await getValidationCurve(session, { ...request, over: 'degree' }, noopContext);
  expect(points[2].heldOut).toBeLessThan(points[1].heldOut / 10);
  const minCost = Math.min(...points.map(({ heldOut }) => heldOut));
  const bestPoint = points.find(({ heldOut }) => heldOut <= 1.005 * minCost);
  expect(best).toEqual({
    name: `degree ${bestPoint.value}`,
    change: { degree: bestPoint.value },
    isInUse: false,
  });
  const training = points.map((point) => point.training);
  expect(training).toEqual(training.toSorted((a, b) => b - a));

  const adopted = { ...request, model: { ...request.model, ...best.change } };
  expect((await getValidationCurve(session, { ...adopted, over: 'degree' }, noopContext)).best.isInUse).toBe(
    true,
  );
  // The curve refits each fold from its rows, and validation subtracts the folds' cross-products.
  const { scores } = await getValidation(session, adopted, noopContext);
  expect(scores[0].heldOut / bestPoint.heldOut).toBeCloseTo(1, 12);
});

test('a formula of plain predictors has the same sweep over degree as the check boxes', async () => {
  const { session, request } = await openCsvRequest(simulateCubic(40));
  const sweep = (model) => getValidationCurve(session, { ...request, model, over: 'degree' }, noopContext);
  const { points, best } = await sweep({ ...request.model, terms: [['x']] });
  expect(points).toEqual((await sweep(request.model)).points);
  expect(best.change).toStrictEqual({ degree: expect.any(Number), terms: undefined });
});

test('with many rows, no degree past the true one and no penalty is offered for a negligible gain', async () => {
  const { session, request } = await openCsvRequest(simulateCubic(3000), { degree: 3 });
  for (const over of ['degree', 'ridge']) {
    expect((await getValidationCurve(session, { ...request, over }, noopContext)).best.isInUse).toBe(true);
  }
});

test('accuracy is compared with the majority-class baseline', async () => {
  const { session, request } = await openCsvRequest(
    simulateCsv('x,y', 200, (noise, i) => [noise(), Number(i % 5 === 0)]),
  );
  expect((await getValidation(session, request, noopContext)).verdict).toMatch(/against 80% for always/);
});

test('an overfitted polynomial is reported, and the sweep over λ offers a penalty', async () => {
  const { session, request } = await openCsvRequest(simulateCubic(18), { degree: 10 });
  expect((await getValidation(session, request, noopContext)).verdict).toMatch(/overfitting/);
  const { best } = await getValidationCurve(session, { ...request, over: 'ridge' }, noopContext);
  expect(best.change.ridge).toBeGreaterThan(0);
});

test('the learning curve converges to the variance of the noise', async () => {
  const { session, request } = await openCsvRequest(simulateCubic(2000), { degree: 3 });
  const { points } = await getValidationCurve(session, { ...request, over: 'rows' }, noopContext);
  const noiseCost = 0.3 ** 2 / 3 / 2;
  expect(points[0].heldOut).toBeGreaterThan(points[0].training);
  expect(points.at(-1).value).toBe(1600);
  expect(points.at(-1).heldOut / noiseCost).toBeCloseTo(1, 1);
});

test('separated training rows throw an input error with fixes', async () => {
  const { session, request } = await openCsvRequest(
    'x,y\n1,0\n2,0\n3,0\n4,1\n5,0\n6,1\n7,1\n8,1\n9,1\n0,0\n',
  );
  const { notice } = await getValidation(session, request, noopContext).catch((inputError) => inputError);
  expect(notice.code).toBe('not-validated');
  for (const { change } of notice.fixes) {
    const { scores } = await getValidation(
      session,
      { ...request, model: { ...request.model, ...change.model } },
      noopContext,
    );
    expect(scores[1].heldOut).toBeGreaterThan(0.5);
  }
});

test('a held-out row of an unseen category is counted, and the other rows are scored', async () => {
  const text = simulateCsv('x,kind,y', 30, (noise, i) => [
    i,
    i === 7 ? 'rare' : ['a', 'b'][i % 2],
    i + noise(),
  ]);
  const { session, request } = await openCsvRequest(text);
  const { method, scores } = await getValidation(session, request, noopContext);
  expect(method).toMatch(/lacked: 1 row\./);
  expect(scores[1].heldOut).toBeLessThan(1);
});

test('curves of large data report their subsampling, and can be cancelled', async () => {
  const { session, request } = await openCsvRequest(simulateCubic(40_000));
  const { figure } = await getValidationCurve(session, { ...request, over: 'degree' }, noopContext);
  expect(figure.plot.note).toMatch(/one split of 40,000 rows/);
  const cancelling = { ...noopContext, checkpoint: () => Promise.reject(new CancelledError()) };
  await expect(getValidation(session, request, cancelling)).rejects.toBeInstanceOf(CancelledError);
});

test('the overfitting lesson’s corrected models are not reported as overfitted', async () => {
  const getVerdict = async (choices) =>
    (await (await createExampleEngine('curve.csv', choices)).runQuery('getValidation')).verdict;
  expect(await getVerdict({ degree: 10 })).toMatch(/a sign of overfitting/);
  expect(await getVerdict({ degree: 3 })).toMatch(/keeps most of its advantage/);
  expect(await getVerdict({ degree: 10, ridge: 0.3 })).toMatch(/keeps most of its advantage/);
});

test('a learning curve has four points or more, or says why it is absent', async () => {
  const getCurve = async (choices) =>
    (await createExampleEngine('curve.csv', choices)).runQuery('getValidationCurve', { over: 'rows' });
  const penalised = await getCurve({ degree: 10, ridge: 0.3 });
  expect(penalised.points.filter(({ heldOut }) => heldOut > 0).length).toBeGreaterThan(6);
  const { plot } = (await getCurve({ degree: 10 })).figure;
  expect(plot.layers).toEqual([]);
  expect(plot.note).toMatch(/no learning curve: 12 training rows .* 11 terms/);
});

test('a rare level that is separated in one fold excludes only its own rows', async () => {
  const { query } = await openCsvText(readFixture('rare-level'));
  const { scores, method } = await query('getValidation');
  expect(method).toMatch(/no finite estimate: [12] rows?\./);
  expect(scores[0].heldOut).toBeLessThan(Math.LN2);
  for (const over of ['rows', 'degree', 'ridge']) {
    const { points } = await query('getValidationCurve', { over });
    expect(points.filter(({ heldOut }) => heldOut > 0).length, over).toBeGreaterThan(3);
  }
});

test('the course’s example of underfitting is not called overfitted, and has a learning curve', async ({
  skip,
}) => {
  skip(...withoutReferenceData);
  const { runQuery } = await createTestEngine(openPaths([resolveReferencePath('coursera/ex5data1.mat')]));
  expect((await runQuery('getValidation')).verdict).toMatch(/keeps most of its advantage/);
  expect((await runQuery('getValidationCurve', { over: 'rows' })).points.map(({ value }) => value)).toEqual([
    2, 3, 4, 5, 6, 8, 9,
  ]);
});

test('the table of the λ curve starts at 0', async () => {
  const { figure } = await (
    await createExampleEngine('curve.csv')
  ).runQuery('getValidationCurve', { over: 'ridge' });
  expect(
    createPlotTable(figure.plot)
      .rows.slice(0, 3)
      .map((row) => row[1]),
  ).toEqual([0, 0.001, 0.003]);
});
