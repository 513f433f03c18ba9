/** The distributions from which predictors and responses are drawn. */
import exp from '@stdlib/math-base-special-exp';
import type { FamilyName } from '../families/registry';
import type { SimulatedPredictor } from '../table/generated-data';
import type { RandomStream } from './random-stream';

export interface PredictorDistribution {
  label: string;
  parameters: { label: string; initial: string }[];
  /** What the parameters `a` and `b` must satisfy. */
  requirement: string;
  isValid(a: number, b: number): boolean;
  /** `position` goes from 0 in the first row to 1 in the last. */
  draw(stream: RandomStream, a: number, b: number, position: number): number;
}

const range = {
  parameters: [
    { label: 'From', initial: '0' },
    { label: 'To', initial: '10' },
  ],
  requirement: '“From” must be below “To”',
  isValid: (from: number, to: number) => from < to,
};

export const predictorDistributions: Record<SimulatedPredictor['distribution'], PredictorDistribution> = {
  uniform: {
    label: 'Uniform',
    ...range,
    draw: (stream, from, to) => from + (to - from) * stream.drawUniform(),
  },
  even: { label: 'Evenly spaced', ...range, draw: (_, from, to, position) => from + (to - from) * position },
  integer: {
    label: 'Whole numbers',
    ...range,
    requirement: '“From” and “To” must be whole numbers, in that order',
    isValid: (from, to) => Number.isInteger(from) && Number.isInteger(to) && from < to,
    draw: (stream, from, to) => from + Math.floor((to - from + 1) * stream.drawUniform()),
  },
  normal: {
    label: 'Normal',
    parameters: [
      { label: 'Mean', initial: '0' },
      { label: 'SD', initial: '1' },
    ],
    requirement: 'the SD must be above 0',
    isValid: (_, deviation) => deviation > 0,
    draw: (stream, mean, deviation) => mean + deviation * stream.drawNormal(),
  },
  'log-normal': {
    label: 'Log-normal',
    parameters: [
      { label: 'Median', initial: '1' },
      { label: 'SD of log', initial: '0.5' },
    ],
    requirement: 'the median and the SD must be above 0',
    isValid: (median, deviation) => median > 0 && deviation > 0,
    draw: (stream, median, deviation) => median * exp(deviation * stream.drawNormal()),
  },
  binary: {
    label: '0 or 1',
    parameters: [{ label: 'Chance of 1', initial: '0.5' }],
    requirement: 'the chance must be from 0 to 1',
    isValid: (probability) => probability >= 0 && probability <= 1,
    draw: (stream, probability) => Number(stream.drawUniform() < probability),
  },
};

export interface ResponseDistribution {
  /** As in "normal noise". */
  label: string;
  /** Absent where the mean determines the distribution. `isAdditive` means in the response's units, and may be 0. */
  noise?: { label: string; initial: number; isAdditive?: boolean };
  draw(stream: RandomStream, mean: number, noise: number): number;
}

const HEAVY_TAIL_DEGREES = 3;

/** Null for a family that has a linear predictor or a threshold for each class, which one equation cannot state. */
export const responseDistributions: Record<FamilyName, ResponseDistribution | null> = {
  linear: {
    label: 'normal noise',
    noise: { label: 'Noise SD', initial: 1, isAdditive: true },
    draw: (stream, mean, deviation) => mean + deviation * stream.drawNormal(),
  },
  huber: {
    label: `heavy-tailed noise (t, ${HEAVY_TAIL_DEGREES} df)`,
    noise: { label: 'Noise scale', initial: 1, isAdditive: true },
    draw: (stream, mean, scale) =>
      mean +
      (scale * stream.drawNormal()) /
        Math.sqrt((2 * stream.drawGamma(HEAVY_TAIL_DEGREES / 2)) / HEAVY_TAIL_DEGREES),
  },
  logistic: { label: '0 or 1', draw: (stream, probability) => Number(stream.drawUniform() < probability) },
  poisson: { label: 'counts', draw: (stream, mean) => stream.drawPoisson(mean) },
  'negative-binomial': {
    label: 'counts that vary more',
    noise: { label: 'Shape', initial: 2 },
    draw: (stream, mean, shape) => stream.drawPoisson((mean * stream.drawGamma(shape)) / shape),
  },
  gamma: {
    label: 'positive amounts',
    noise: { label: 'Dispersion', initial: 0.1 },
    draw: (stream, mean, dispersion) => mean * dispersion * stream.drawGamma(1 / dispersion),
  },
  'inverse-gaussian': {
    label: 'a long tail',
    noise: { label: 'Dispersion', initial: 0.05 },
    draw: (stream, mean, dispersion) => stream.drawInverseGaussian(mean, dispersion),
  },
  multinomial: null,
  ordinal: null,
  'one-vs-all': null,
};
