import { isWeighted } from '../../design/blocks/row-source';
import { binomial } from '../binomial';
import type { Family } from '../family';
import { createClassFamily } from './class-family';

const [{ computeLoss, computeSlope }] = binomial.losses;

/** A logistic model of each class against the rest. The loss is the sum of theirs, so they are fitted independently. */
export const oneVsAll: Family = createClassFamily('One-vs-all', {
  coding: 'each',
  evaluate(eta, y, slopes) {
    let loss = 0;
    for (let k = 0; k < eta.length; k++) {
      loss += computeLoss(eta[k], Number(k === y));
      slopes[k] = computeSlope(eta[k], Number(k === y));
    }
    return loss;
  },
  // As in scikit-learn, each σ(ηₖ) is divided by their sum. Logarithms keep that defined where all of them underflow.
  computeProbabilities(eta, probabilities) {
    let [minLoss, total] = [Infinity, 0];
    for (let k = 0; k < eta.length; k++)
      minLoss = Math.min(minLoss, (probabilities[k] = computeLoss(eta[k], 1)));
    for (let k = 0; k < eta.length; k++) total += probabilities[k] = Math.exp(minLoss - probabilities[k]);
    for (let k = 0; k < eta.length; k++) probabilities[k] /= total;
  },
  computeNullPredictors: (classWeights) =>
    classWeights.map((weight, k) => Math.log(weight / classWeights.toSpliced(k, 1).reduce((a, b) => a + b))),
  listMargins: (y, predictorCount) =>
    Array.from({ length: predictorCount }, (_, k) => (k === y ? [k, -1] : [-1, k])),
  getCurvatureBound: (first, second) => Number(first === second) / 4,
  createKernel(block, predictorCount) {
    const { kernels, runtime, stride, weights } = block;
    const [outcomes, decays, curvatures] = [1, 1, predictorCount].map((count) =>
      block.allocateColumns(count),
    );
    return {
      evaluate(eta, slopes) {
        const { length } = block;
        let loss = 0;
        for (let k = 0, offset = 0; k < predictorCount; k++, offset += stride) {
          kernels.indicate(outcomes, block.response, k, length);
          loss += kernels.logisticLoss(
            decays,
            eta + offset,
            outcomes,
            weights,
            isWeighted(block.source),
            length,
          );
          kernels.logisticSlopes(
            slopes + offset,
            curvatures + offset,
            decays,
            eta + offset,
            outcomes,
            weights,
            length,
          );
        }
        return loss;
      },
      writeCurvatures(target, first, second) {
        if (first === second)
          runtime.write(target, runtime.view(curvatures + first * stride, block.length / 8));
        return first === second;
      },
    };
  },
});
