/** The samplers and the coverage of intervals, against the values of r/simulation.R and against theory. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { computeBinomialQuantile, createCoverageFigure } from '#shared/plots/statistics/simulation-plots';
import { predictorDistributions, responseDistributions } from '#shared/simulation/distributions';
import { RandomStream } from '#shared/simulation/random-stream';
import { redrawSamples } from '#shared/simulation/redraw';
import { createSimulation, listCoefficients } from '../support/simulations';

const expected = JSON.parse(readFileSync(new URL('simulation-expected.json', import.meta.url), 'utf8'));
const DRAW_COUNT = 40_000;

/** Within four standard errors of a proportion. */
function expectProportion(count, total, probability) {
  const tolerance = 4 * Math.sqrt((probability * (1 - probability)) / total);
  expect(Math.abs(count / total - probability)).toBeLessThanOrEqual(tolerance);
}

function expectDistribution(draw, { points, probabilities }) {
  const stream = new RandomStream('reference');
  const values = Float64Array.from({ length: DRAW_COUNT }, (_, index) => draw(stream, index / DRAW_COUNT));
  for (const [index, point] of points.entries())
    expectProportion(values.filter((value) => value <= point).length, DRAW_COUNT, probabilities[index]);
}

describe('the samplers follow R’s distribution functions', () => {
  test.for(expected.responses)('a $family response with mean $mean and noise $noise', (reference) => {
    const { family, mean, noise } = reference;
    expectDistribution((stream) => responseDistributions[family].draw(stream, mean, noise), reference);
  });

  test.for(expected.predictors)('a $distribution predictor', (reference) => {
    const [a, b] = reference.parameters;
    const { draw } = predictorDistributions[reference.distribution];
    expectDistribution((stream, position) => draw(stream, a, b, position), reference);
  });

  test('every sampler has a case', () => {
    const families = Object.keys(responseDistributions).filter((name) => responseDistributions[name]);
    expect(new Set(expected.responses.map(({ family }) => family))).toEqual(new Set(families));
    expect(expected.predictors.map(({ distribution }) => distribution)).toEqual(
      Object.keys(predictorDistributions),
    );
  });
});

describe('redrawing', () => {
  const SAMPLE_COUNT = 600;
  const computeMean = (values) => values.reduce((sum, value) => sum + value) / values.length;

  test('the t interval of a slope is exact with 4 rows, where a normal interval would cover 81%', async () => {
    const predictors = [{ name: 'x', distribution: 'even', parameters: ['0', '3'] }];
    const redraws = await redrawSamples(
      createSimulation({ predictors, rowCount: 4 }),
      SAMPLE_COUNT,
      noopContext,
    );
    expectProportion(createCoverageFigure(redraws, 1, 0.95).coveredCount, SAMPLE_COUNT, 0.95);
    // The slope's variance is σ² / Σ(x − x̄)² = 1 / 5.
    const variance = computeMean(redraws.fits.map(({ theta }) => (theta[1] - 2) ** 2));
    expect(Math.abs(5 * variance - 1)).toBeLessThan(4 * Math.sqrt(2 / SAMPLE_COUNT));
  });

  test('a logistic slope has the coverage and the bias that it has in R', async () => {
    const coefficients = listCoefficients({ a: -2, b: 0.4 });
    const simulation = createSimulation({ family: 'logistic', coefficients, rowCount: 60 });
    const redraws = await redrawSamples(simulation, SAMPLE_COUNT, noopContext);
    const { coverage, meanSlope, slopeDeviation } = expected.logistic;
    expectProportion(createCoverageFigure(redraws, 1, 0.8).coveredCount, SAMPLE_COUNT, coverage);
    const mean = computeMean(redraws.fits.map(({ theta }) => theta[1]));
    expect(Math.abs(mean - meanSlope)).toBeLessThan((4 * slopeDeviation) / Math.sqrt(SAMPLE_COUNT));
  });

  test('the range that chance allows is R’s qbinom', () => {
    for (const { probability, trials, rate, quantile } of expected.binomial)
      expect(computeBinomialQuantile(probability, trials, rate)).toBe(quantile);
  });
});
