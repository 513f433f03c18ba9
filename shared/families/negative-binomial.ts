/** Counts whose variance is h + h² / shape, as in MASS's `glm.nb`. */
import digamma from '@stdlib/math-base-special-digamma';
import trigamma from '@stdlib/math-base-special-trigamma';
import { forEachSlice } from '../base/for-each-slice';
import type { TaskContext } from '../base/task-context';
import { computeLogFactorial } from '../numeric/log-factorial';
import { RootSearch } from '../numeric/root-search';
import { createCountEncoder } from './check-response';
import { createExponentialLoss, type Distribution, POISSON_SHAPE } from './exponential-loss';
import type { Family, FittedRows } from './family';
import { identity } from './links/identity';
import { log } from './links/log';
import { squareRoot } from './links/square-root';
import { poisson } from './poisson';

/** Beyond this many times the largest mean, the likelihood cannot tell a shape from infinity. */
const MAX_RELATIVE_SHAPE = 1e6;
const MAX_SUMMED_COUNT = 100;

/** The derivative of the log-likelihood by the shape, and minus its second derivative. */
async function differentiateByShape(
  { responses, means, weights }: FittedRows,
  shape: number,
  context: TaskContext,
): Promise<[number, number]> {
  // ψ(shape + y) − ψ(shape) is a finite sum, which does not cancel for a large shape.
  const [firstSums, secondSums] = [[0], [0]];
  for (let k = 0; k < MAX_SUMMED_COUNT; k++) {
    firstSums.push(firstSums[k] + 1 / (shape + k));
    secondSums.push(secondSums[k] + 1 / (shape + k) ** 2);
  }
  const [shapeDigamma, shapeTrigamma] = [digamma(shape), trigamma(shape)];
  const totals: [number, number] = [0, 0];
  await forEachSlice(responses.length, context, 'Fitting', (start, end) => {
    let [score, information] = totals;
    for (let row = start; row < end; row++) {
      const [y, mean, weight] = [responses[row], means[row], weights ? weights[row] : 1];
      const first = y <= MAX_SUMMED_COUNT ? firstSums[y] : digamma(shape + y) - shapeDigamma;
      const second = y <= MAX_SUMMED_COUNT ? secondSums[y] : shapeTrigamma - trigamma(shape + y);
      const relativeError = (mean - y) / (mean + shape);
      score += weight * (first - Math.log1p(mean / shape) + relativeError);
      information += weight * (second - (mean / shape - relativeError) / (mean + shape));
    }
    totals.splice(0, 2, score, information);
  });
  return totals;
}

async function estimateShape(
  rows: FittedRows,
  previous: number | undefined,
  context: TaskContext,
): ReturnType<NonNullable<Family['shape']>['estimate']> {
  const { responses, means, weights } = rows;
  let [excess, squares, maxMean] = [0, 0, 1];
  for (let row = 0; row < responses.length; row++) {
    const weight = weights ? weights[row] : 1;
    excess += weight * ((responses[row] - means[row]) ** 2 - responses[row]);
    squares += weight * means[row] ** 2;
    maxMean = Math.max(maxMean, means[row]);
  }
  // `excess` is twice the derivative of the log-likelihood by 1 / shape, at the Poisson limit.
  const initial = previous && previous < POISSON_SHAPE ? previous : squares / excess;
  const search = new RootSearch(-1, initial, 1e-12);
  const isInRange = (): boolean => search.point > 0 && search.point < MAX_RELATIVE_SHAPE * maxMean;
  while (isInRange() && !search.update(-(await differentiateByShape(rows, search.point, context))[0]));
  if (!isInRange()) return { value: POISSON_SHAPE, standardError: null };
  const error = 1 / Math.sqrt((await differentiateByShape(rows, search.point, context))[1]);
  return { value: search.point, standardError: Number.isFinite(error) ? error : null };
}

export function createNegativeBinomial(shape = POISSON_SHAPE): Family {
  const distribution: Distribution = {
    variancePower: 1,
    shape,
    computeHalfDeviance(mean: number, y: number): number {
      const change = (y - mean) / (mean + shape);
      const logRatio = change > -0.5 ? Math.log1p(change) : Math.log((y + shape) / (mean + shape));
      return (y > 0 ? y * Math.log(y / mean) : 0) - (y + shape) * logRatio;
    },
    computeVariance: (mean: number): number => mean * (1 + mean / shape),
    computeVarianceRatio: (mean: number): number => 1 / mean + 1 / (mean + shape),
  };
  return {
    ...poisson,
    losses: [log, squareRoot, identity].map((link) => ({
      ...createExponentialLoss(distribution, link),
      hasUnits: link !== log,
    })),
    mayBeOverdispersed: undefined,
    shape: { label: 'Shape', isCounted: true, createFamily: createNegativeBinomial, estimate: estimateShape },
    encodeResponse: createCountEncoder('A negative binomial model'),
    computeLogLikelihoodConstant(count, weight) {
      if (shape === POISSON_SHAPE || count === 0) return poisson.computeLogLikelihoodConstant(count, weight);
      const combinations =
        computeLogFactorial(count + shape - 1) - computeLogFactorial(shape - 1) - computeLogFactorial(count);
      return weight * (combinations - shape * Math.log1p(count / shape) - count * Math.log1p(shape / count));
    },
    listLibraryCalls: ({ link }) => ({ r: { callee: 'MASS::glm.nb', args: [`link = ${link}`] } }),
    labels: { title: 'Negative binomial', mean: 'expected count' },
    scriptExpressions: {
      loss: (_eta, mean) =>
        `y .* log((y + (y == 0)) ./ atLeast(${mean}, 1e-100)) - (y + ${shape}) .* log1p((y - ${mean}) ./ (atLeast(${mean}, 0) + ${shape}))`,
      variance: (mean) => `${mean} .* (1 + ${mean} / ${shape})`,
    },
  };
}
