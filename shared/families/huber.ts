/** Huber's M-estimator as in MASS's `rlm`: squares for small residuals, and absolute values for large ones. */
import { InputError } from '../base/notice';
import { aggregates } from '../table/expressions/aggregates';
import type { Family, FittedRows } from './family';
import { createFamilyFix } from './family-fix';
import { createHuberKernel, gaussian } from './gaussian';
import { identity } from './links/identity';

/** In units of the scale. It keeps 95% of the efficiency of least squares where the errors are normal. */
const THRESHOLD = 1.345;
const MEDIAN_OF_ABSOLUTE_NORMAL = 0.6745;

async function estimateScale({
  responses,
  means,
}: FittedRows): Promise<{ value: number; standardError: null }> {
  const [residuals, magnitudes] = [new Float64Array(means.length), new Float64Array(means.length)];
  for (let row = 0; row < means.length; row++) {
    residuals[row] = Math.abs(responses[row] - means[row]);
    magnitudes[row] = Math.abs(responses[row]);
  }
  const [median, magnitude] = [residuals, magnitudes].map(aggregates.get('median')!);
  if (median > 1e-12 * magnitude) return { value: median / MEDIAN_OF_ABSOLUTE_NORMAL, standardError: null };
  const message =
    'Half of the rows or more lie exactly on the fit, so Huber’s method has no scale by which to judge the others.';
  throw new InputError('zero-scale', message, [createFamilyFix('linear')]);
}

/** With an infinite scale it is least squares, from which the search for the scale starts. */
export function createHuber(scale = Infinity): Family {
  const limit = THRESHOLD * scale;
  function computeLoss(eta: number, y: number): number {
    const size = Math.abs(eta - y);
    return size <= limit ? (size * size) / 2 : limit * (size - limit / 2);
  }
  const formatClipped = (residual: string): string => `-atLeast(-atLeast(${residual}, -${limit}), -${limit})`;
  return {
    ...gaussian,
    losses: [
      {
        link: identity,
        hasUnits: true,
        computeLoss,
        computeDeviance: (eta, y) => 2 * computeLoss(eta, y),
        computeSlope: (eta, y) => Math.max(-limit, Math.min(limit, eta - y)),
        computeInformation: () => 1,
        computeCurvature: (eta, y) => Number(Math.abs(eta - y) <= limit),
        curvatureBound: 1,
        evaluateBlock: createHuberKernel(limit),
      },
    ],
    shape: { label: 'Scale', isCounted: false, createFamily: createHuber, estimate: estimateScale },
    computeRobustnessWeight: (residual) => Math.min(1, limit / Math.abs(residual)),
    encodeResponse(data) {
      if (data.spec.weights === undefined) return gaussian.encodeResponse(data);
      throw new InputError(
        'robust-with-weights',
        'Huber’s method finds a weight for each row itself, and takes no others.',
        [{ label: 'Fit without weights', change: { model: { weights: undefined } } }],
      );
    },
    computeLogLikelihood: () => NaN,
    listLibraryCalls: () => ({ r: { callee: 'MASS::rlm', args: ['maxit = 500', 'acc = 1e-10'] } }),
    labels: { title: 'Huber', mean: 'value' },
    scriptExpressions: {
      loss: (_eta, mean) => `((${mean} - y) .^ 2 - atLeast(abs(${mean} - y) - ${limit}, 0) .^ 2) / 2`,
      scoringWeight: (mean) => `(${limit} ./ atLeast(abs(${mean} - y), ${limit}))`,
      slope: (mean) => formatClipped(`${mean} - y`),
    },
  };
}
