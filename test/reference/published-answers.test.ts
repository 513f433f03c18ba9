import { beforeEach, describe, expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { getBestFit } from '#shared/engine/results/fit';
import { getSecondaryTable, getTable } from '#shared/engine/results/table';
import { evaluateModel } from '#shared/estimators/fitted-model/evaluate';
import { getLink } from '#shared/families/registry';
import { getCostProperties } from '#shared/solvers/requirements';
import { listApplicableSolvers } from '#shared/solvers/solvers';
import { createTestEngine } from '../support/engine/test-engine';
import { createTestTable } from '../support/test-table';
import { openPaths } from '../support/engine/memory-files';
import { resolveReferencePath, withoutReferenceData } from '../support/reference-data';

/** The figures of Andrew Ng's OpenClassroom and Coursera exercises, as the reference data's README lists them. */

beforeEach((context) => context.skip(...withoutReferenceData));

const openPair = (name, choices) =>
  createTestEngine(
    openPaths(['x', 'y'].map((part) => resolveReferencePath(`openclassroom/${name}${part}.dat`))),
    choices,
  );
const openCoursera = (name, choices, options) =>
  createTestEngine(openPaths([resolveReferencePath(`coursera/${name}`)], options), choices);

/** Each value, rounded to as many decimals as the printed figure has, is that figure. */
function expectPrinted(values, printed) {
  const figures = printed.split(', ');
  const rounded = figures.map((figure, j) => [values].flat()[j].toFixed(figure.split('.')[1].length));
  expect(rounded).toEqual(figures);
}

const createDescentSettings = (learningRate, iterations, scale = false) => ({
  solver: 'gradient',
  scale,
  learningRate,
  iterations,
});
const createRawRidge = (degree, ridge) => ({ degree, ridge, ridgeOnScaled: false });
const fitPublishedData = ({ session, data, model }) => getBestFit(session, { data, model }, noopContext);
const evaluateCost = ({ runQuery }, theta) => runQuery('computeCostAtTheta', { scale: false, theta });

async function predictTable(fit, table) {
  const { linearPredictor } = await evaluateModel(fit, table, noopContext);
  return [...linearPredictor].map(getLink(fit.recipe.spec).invert);
}

const predict = (fit, ...columns) =>
  predictTable(
    fit,
    createTestTable(Object.fromEntries(fit.recipe.variables.map(({ column }, j) => [column, columns[j]]))),
  );

async function countCorrectRows(engine) {
  const table = await getTable(engine.session, engine.data, noopContext);
  const probabilities = await predictTable(await fitPublishedData(engine), table);
  return probabilities.filter(
    (probability, row) => Number(probability >= 0.5) === table.columns.at(-1).values[row],
  ).length;
}

describe('ex2, age and height', () => {
  test.each([
    [0.07, 1, '0.07452802, 0.38002167'],
    [0.07, 1500, '0.75015039, 0.06388338'],
    [0.007, 1500, '0.510931673, 0.107406246'],
    [0.007, 10_000, '0.749678583, 0.063969215'],
  ])('descent at α = %d for %d steps ends before convergence, at %s', async (rate, steps, theta) => {
    const run = await (await openPair('ex2')).run(createDescentSettings(rate, steps));
    expectPrinted(run.theta, theta);
    expect(run).toMatchObject({ status: 'iteration-limit', iterations: steps });
  });

  test('the line after 1,500 steps at α = 0.07 gives the heights at 3.5 and 7', async () => {
    const [intercept, slope] = (await (await openPair('ex2')).run(createDescentSettings(0.07, 1500))).theta;
    expectPrinted([intercept + 3.5 * slope, intercept + 7 * slope], '0.97374221, 1.19733402');
  });

  test('the best fit', async () => {
    const { theta, cost } = await fitPublishedData(await openPair('ex2'));
    expectPrinted([...theta, cost], '0.75016254, 0.06388117, 0.00098706997');
  });

  test.each([undefined, 50, 1500])('α = 0.072 diverges, and says why (%s steps)', async (steps) => {
    const { status, notices } = await (await openPair('ex2')).run(createDescentSettings(0.072, steps));
    expect(status).toBe('diverged');
    expect(notices[0].message).toContain('above the stability limit of 0.07127');
  });
});

describe('ex3, house prices', () => {
  test('scaled descent at α = 1 for 100 steps', async () => {
    const { scaledTheta } = await (await openPair('ex3')).run(createDescentSettings(1, 100, true));
    expectPrinted(scaledTheta, '340412.6596, 110631.0503, -6649.4743');
  });

  test('the best fit, and the price of 1,650 square feet with 3 bedrooms', async () => {
    const fit = await fitPublishedData(await openPair('ex3'));
    expectPrinted(fit.theta, '89597.9095, 139.210674, -8738.0191');
    expectPrinted(await predict(fit, [1650], [3]), '293081.4643');
  });
});

describe('ex4, admissions', () => {
  test('Newton’s method', async () => {
    const { theta, cost } = await (await openPair('ex4')).run({ solver: 'newton', scale: false });
    expectPrinted([...theta, cost], '-16.37874341, 0.14834077, 0.15890845, 0.40544742');
  });

  test('the probability of not being admitted with 20 and 80', async () => {
    const [admitted] = await predict(await fitPublishedData(await openPair('ex4')), [20], [80]);
    expectPrinted(1 - admitted, '0.66802186');
  });
});

describe('ex5, regularisation', () => {
  test.each([
    [0, '0.4725, 0.6814, -1.3801, -5.9777, 2.4417, 4.7371', '8.16868030'],
    [1, '0.3976, -0.4207, 0.1296, -0.3975, 0.1753, -0.3394', '0.80976562'],
    [10, '0.5205, -0.1825, 0.0606, -0.1482, 0.0743, -0.1280', '0.59306886'],
  ])('a quintic with λ = %d', async (ridge, printed, norm) => {
    const engine = await openPair('ex5Lin', createRawRidge(5, ridge));
    for (const { theta } of [
      await fitPublishedData(engine),
      await engine.run({ solver: 'normal', scale: false }),
    ]) {
      expectPrinted(theta, printed);
      expectPrinted(Math.hypot(...theta), norm);
    }
  });

  test.each([
    [0, '7172.6946, 0.19983750'],
    [1, '4.24000928, 0.52463264'],
    [10, '0.93841846, 0.64758396'],
  ])('a logistic model of degree 6 with λ = %d', async (ridge, normAndCost) => {
    const engine = await openPair('ex5Log', createRawRidge(6, ridge));
    const runs = await Promise.all(['newton', 'bfgs'].map((solver) => engine.run({ solver, scale: false })));
    for (const { theta, cost, status } of [await fitPublishedData(engine), ...runs]) {
      expect(status).toBe('converged');
      expectPrinted([Math.hypot(...theta), cost], normAndCost);
    }
  });
});

describe('ex1data1, food trucks', () => {
  test.each([
    ['0, 0', '32.072734'],
    ['-1, 2', '54.242455'],
  ])('J(%s) = %s', async (theta, cost) => {
    expectPrinted((await evaluateCost(await openCoursera('ex1data1.txt'), theta)).cost, cost);
  });

  test('descent at α = 0.01 for 1,500 steps, and its profits at 3.5 and 7', async () => {
    const { theta, status } = await (
      await openCoursera('ex1data1.txt')
    ).run(createDescentSettings(0.01, 1500));
    expectPrinted(theta, '-3.63029144, 1.16636235');
    expectPrinted(
      [3.5, 7].map((x) => 10_000 * (theta[0] + x * theta[1])),
      '4519.77, 45342.45',
    );
    expect(status).toBe('iteration-limit');
  });

  test('the optimum lies beyond, and the stability limit is 0.02432', async () => {
    const { theta, curvature } = await (
      await openCoursera('ex1data1.txt')
    ).run({ solver: 'gradient', scale: false });
    expectPrinted([...theta, 2 / curvature.largest], '-3.89578088, 1.19303364, 0.02432');
  });
});

describe('ex2data1, admissions', () => {
  test.each([
    ['0, 0, 0', '0.693, -0.1000, -12.0092, -11.2628'],
    ['-24, 0.2, 0.2', '0.21833019, 0.043, 2.566, 2.647'],
  ])('the cost and gradient at %s', async (theta, printed) => {
    const { cost, gradient } = await evaluateCost(await openCoursera('ex2data1.txt'), theta);
    expectPrinted([cost, ...gradient], printed);
  });

  test('the optimum, the probability at 45 and 85, and the accuracy', async () => {
    const engine = await openCoursera('ex2data1.txt');
    const fit = await fitPublishedData(engine);
    expectPrinted([...fit.theta, fit.cost], '-25.16133357, 0.20623171, 0.20147160, 0.20349770');
    expectPrinted(await predict(fit, [45], [85]), '0.77629069');
    expect(await countCorrectRows(engine)).toBe(89);
  });

  test.each(listApplicableSolvers(getCostProperties({ family: 'logistic' })))(
    '%s reaches it on automatic settings',
    async (solver) => {
      const { theta, status } = await (await openCoursera('ex2data1.txt')).run({ solver, scale: true });
      expectPrinted(theta, '-25.161334, 0.206232, 0.201472');
      expect(status).toBe('converged');
    },
  );
});

describe('ex2data2, microchips at degree 6', () => {
  test.each([
    [1, 0, '0.693, 0.0085, 0.0188, 0.0001, 0.0503, 0.0115'],
    [10, 1, '3.16450933, 0.3460, 0.1614, 0.1948, 0.2269, 0.0922'],
  ])('the cost and gradient with λ = %d and every θ at %d', async (ridge, value, printed) => {
    const engine = await openCoursera('ex2data2.txt', createRawRidge(6, ridge));
    const { cost, gradient } = await evaluateCost(engine, Array(28).fill(value).join());
    expectPrinted([cost, ...gradient], printed);
  });

  test('the optimum with λ = 1', async () => {
    const engine = await openCoursera('ex2data2.txt', createRawRidge(6, 1));
    expectPrinted((await fitPublishedData(engine)).cost, '0.52900273');
    expect(await countCorrectRows(engine)).toBe(98);
  });
});

describe('ex5data1, water flow', () => {
  test('the cost and gradient at (1, 1) with λ = 1', async () => {
    const { cost, gradient } = await evaluateCost(
      await openCoursera('ex5data1.mat', createRawRidge(1, 1)),
      '1, 1',
    );
    expectPrinted([cost, ...gradient], '303.993192, -15.303016, 598.250744');
  });

  test('the straight line', async () => {
    expectPrinted(
      (await fitPublishedData(await openCoursera('ex5data1.mat'))).theta,
      '13.08790351, 0.36777923',
    );
  });

  test('the validation set Xval picks λ = 3 at degree 8', async () => {
    const { runQuery } = await openCoursera('ex5data1.mat', { degree: 8 });
    const { source } = (await runQuery('listOtherTables')).find(({ label }) => label === 'Xval and yval');
    const request = { testSources: [source], validation: { method: 'test-set' } };
    expect((await runQuery('getValidationCurve', { ...request, over: 'ridge' })).best.name).toBe('λ = 3');
  });

  test('the test cost at degree 8, scaled, with λ = 3', async () => {
    const engine = await openCoursera('ex5data1.mat', { degree: 8, ridge: 3 });
    const source = { ...engine.data.sources[0], options: { variables: ['Xtest', 'ytest'] } };
    const [x, y] = (await getSecondaryTable(engine.session, [source], noopContext)).columns.map(
      ({ values }) => [...values],
    );
    const predicted = await predict(await fitPublishedData(engine), x);
    const cost = predicted.reduce((sum, value, row) => sum + (value - y[row]) ** 2, 0) / (2 * y.length);
    expectPrinted(cost, '3.859888');
  });
});
