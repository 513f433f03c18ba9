import { crc32 } from 'node:zlib';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { CancelledError, noopContext } from '#shared/base/task-context';
import * as queries from '#shared/engine/queries';
import { getBestFit } from '#shared/engine/results/fit';
import { familyNames, getLink, listLinkNames } from '#shared/families/registry';
import { responseDistributions } from '#shared/simulation/distributions';
import { portableFunctions, portableInverseLinks } from '#shared/simulation/portable-functions';
import { redrawSamples } from '#shared/simulation/redraw';
import { formatSimulatedCsv, simulateTable } from '#shared/simulation/simulate-table';
import { simulationTemplates } from '#shared/simulation/templates';
import { createTrueModel } from '#shared/simulation/true-model';
import { rowFunctions } from '#shared/table/expressions/functions';
import { openContents } from '../../support/engine/memory-files';
import { createSimulation, listCoefficients } from '../../support/simulations';

const simulatedFamilies = familyNames.filter((family) => responseDistributions[family]);
const familyLinks = simulatedFamilies.flatMap((family) =>
  listLinkNames({ family }).map((link) => ({ family, link })),
);

const simulateCsv = async (simulation) =>
  formatSimulatedCsv(await simulateTable(simulation, noopContext), noopContext);

function createFamilySimulation({ family, link }, changes) {
  const noise = responseDistributions[family].noise?.initial ?? 0;
  return createSimulation({
    family,
    link,
    noise,
    coefficients: listCoefficients({ a: 0.4, b: 0.05 }),
    ...changes,
  });
}

/** Fits the stored CSV, and expects each coefficient within 4.5 standard errors of the truth. */
async function expectRecovery(simulation) {
  const { session } = openContents({});
  const request = await queries.storeSimulation(session, { simulation }, noopContext);
  const { theta, standardErrors } = await getBestFit(session, request, noopContext);
  const { coefficients } = createTrueModel(simulation, await simulateTable(simulation, noopContext));
  expect(theta).toHaveLength(simulation.coefficients.length);
  coefficients.forEach(({ value }, index) =>
    expect(Math.abs(theta[index] - value)).toBeLessThan(4.5 * standardErrors[index]),
  );
  return request.model;
}

describe('reproducibility', () => {
  afterEach(() => vi.restoreAllMocks());

  it('gives frozen bytes for every family and link, without the engine’s transcendental functions', async () => {
    const predictors = [
      { name: 'x', distribution: 'log-normal', parameters: ['2', '0.5'] },
      { name: 'z', distribution: 'normal', parameters: ['sin(x) + log(x)', 'exp(-x) + x^0.3'] },
    ];
    const names = 'exp expm1 log log1p log2 log10 pow sin cos tan asin acos atan sinh cosh tanh'.split(' ');
    const spies = names.map((name) => vi.spyOn(Math, name));
    let checksum = 0;
    for (const spec of familyLinks) {
      const equation = 'y = a + b * (cos(z) + atan(x))';
      checksum = crc32(await simulateCsv(createFamilySimulation(spec, { predictors, equation })), checksum);
    }
    expect(names.filter((_, index) => spies[index].mock.calls.length > 0)).toEqual([]);
    expect(checksum).toMatchInlineSnapshot(`3408854916`);
  });

  it('replaces every function whose result depends on the engine', () => {
    const exactNames =
      '+ - * / %*% %% %/% == != < <= > >= & | ! ifelse is.na sqrt abs sign floor ceiling pmin pmax';
    const keptNames = [...rowFunctions.keys()].filter(
      (name) => portableFunctions.get(name) === rowFunctions.get(name),
    );
    expect(keptNames.toSorted()).toEqual(exactNames.split(' ').toSorted());
  });

  it('computes the same functions and inverse links as a fit does', () => {
    const [a, b] = [Float64Array.of(-30, -1, -0.3, 0, 0.7, 1, 2.5), Float64Array.of(2, 3, 1, 2, 1, -1, 0)];
    const evaluate = ({ evaluateBlock }, target = new Float64Array(a.length)) => (
      evaluateBlock(target, a.length, a, b, b),
      [...target]
    );
    const roundValue = (value) => Number(value.toPrecision(12)) + 0;
    for (const [name, original] of rowFunctions)
      expect(evaluate(portableFunctions.get(name)).map(roundValue), name).toEqual(
        evaluate(original).map(roundValue),
      );
    for (const spec of familyLinks)
      expect(portableInverseLinks[spec.link](0.7)).toBeCloseTo(getLink(spec).invert(0.7), 14);
  });

  it('keeps the predictors when the noise changes, and not when the seed does', async () => {
    const getPredictor = async (changes) =>
      (await simulateTable(createSimulation(changes), noopContext)).columns[0];
    expect(await getPredictor({ noise: 5 })).toEqual(await getPredictor({}));
    expect(await getPredictor({ seed: 2 })).not.toEqual(await getPredictor({}));
  });
});

describe('the opened model estimates the true coefficients', () => {
  it.for(familyLinks)('$family with the $link link', async (spec) => {
    const noise = spec.family === 'linear' && { noise: 0.05 };
    await expectRecovery(createFamilySimulation(spec, { rowCount: 500, ...noise }));
  });

  it.for(Object.keys(simulationTemplates))('the template “%s”', async (label) => {
    await expectRecovery(simulationTemplates[label]);
  });

  it.for([
    ['y = c * x^2 - x * b / 2 + a', false],
    ['y = b * x * z + c * z + a * x', false],
    ['y = c * x^3 + a * x^2 + b * x', false],
    ['y = a + b * log(x) + c * (z > 0) + z', false],
    ['y = 3 + a * x + b * z + c * x^2', true],
    ['y = a + b * (x - c)^2', true],
  ])('%s', async ([equation, isEquation]) => {
    const predictors = [
      ...createSimulation().predictors,
      { name: 'z', distribution: 'normal', parameters: ['0', '1'] },
    ];
    const coefficients = listCoefficients({ a: 1, b: 2, c: 3 });
    const model = await expectRecovery(createSimulation({ equation, predictors, coefficients, noise: 0.01 }));
    expect(model.equation !== undefined).toBe(isEquation);
  });

  it('keeps noise that is small beside the mean', async () => {
    await expectRecovery(createSimulation({ coefficients: listCoefficients({ a: 1e7, b: 2 }), noise: 1e-3 }));
  });
});

describe('bad input', () => {
  const createPredictors = (changes) => ({
    predictors: [{ ...createSimulation().predictors[0], ...changes }],
  });

  it.for([
    [{ equation: 'a + b * x' }, 'needs the response'],
    [{ equation: 'log(y) = a + b * x' }, 'just the name of the response'],
    [{ equation: 'y = a + b * y' }, 'cannot also be on the right'],
    [{ equation: 'X = a + b * x' }, 'Two columns are named X'],
    [{ equation: 'y = a + k * x' }, 'Give a value for k'],
    [{ equation: 'y = 1 + x' }, 'needs a coefficient'],
    [{ equation: 'y = a + b * log(x - 20)' }, 'is not a finite number'],
    [{ equation: 'y = a + b * mean(x)' }, 'mean'],
    [{ equation: 'y = a - b * x', family: 'poisson', link: 'identity' }, 'must be above 0'],
    [{ equation: 'y = a * sin(b * x)', family: 'poisson' }, 'must be a sum'],
    [{ family: 'ordinal' }, 'cannot be simulated'],
    [{ family: 'gamma', noise: 0 }, 'Dispersion must be'],
    [createPredictors({ name: 'x,z' }), 'cannot name a column'],
    [createPredictors({ parameters: ['5', '1'] }), '“From” must be below “To”'],
    [createPredictors({ parameters: ['w', '1'] }), 'x, “From”. At character 1'],
  ])('%j', async ([changes, message]) => {
    const request = { simulation: createSimulation(changes) };
    await expect(queries.previewSimulation(null, request, noopContext)).rejects.toMatchObject({
      notice: { message: expect.stringContaining(message) },
    });
  });
});

describe('redrawing', () => {
  it('says how many samples it leaves out', async () => {
    const simulation = { ...simulationTemplates['Two classes'], rowCount: 10 };
    const request = { simulation, sampleCount: 20, coefficient: 'b', confidenceLevel: 0.95 };
    const [curves, , coverage] = await queries.redrawSimulation(
      openContents({}).session,
      request,
      noopContext,
    );
    const omittedCount = Number(/(\d+) of the 20 samples gave no estimate/.exec(curves.guide)[1]);
    expect(coverage.guide).toContain(`of ${20 - omittedCount} samples`);
    const segments = coverage.plot.layers.filter(({ kind }) => kind === 'segments');
    expect(segments.flatMap(({ x }) => x)).toHaveLength(20 - omittedCount);
  });

  it('draws the curves of an equation around the truth', async () => {
    const simulation = { ...simulationTemplates['Exponential decay'], noise: 1e-3 };
    const { curves, trueCurve } = await redrawSamples(simulation, 2, noopContext);
    curves[1].forEach((mean, index) =>
      expect(mean).toBeCloseTo(10 * Math.exp(-0.5 * trueCurve.x[index]) + 2, 2),
    );
  });

  it('reports progress, and can be cancelled', async () => {
    const checkpoint = async (_label, fraction) => {
      if (fraction >= 0.01) throw new CancelledError();
    };
    await expect(redrawSamples(createSimulation(), 1000, { ...noopContext, checkpoint })).rejects.toThrow(
      CancelledError,
    );
  });
});
