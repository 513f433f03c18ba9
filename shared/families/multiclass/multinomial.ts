import { isWeighted } from '../../design/blocks/row-source';
import type { Family } from '../family';
import { createClassFamily } from './class-family';

/** The reference class has η = 0. */
const getClassEta = (eta: Float64Array, index: number): number => (index === 0 ? 0 : eta[index - 1]);

function findMaxEta(eta: Float64Array): number {
  let max = 0;
  for (const value of eta) max = Math.max(max, value);
  return max;
}

const listLibraryCalls: Family['listLibraryCalls'] = ({ hasWeights, hasOffset }) => ({
  r: !hasOffset && { callee: 'nnet::multinom', args: ['maxit = 1000', 'reltol = 1e-12', 'trace = FALSE'] },
  python: !hasWeights && !hasOffset && { callee: 'smf.mnlogit', fitArgs: 'disp=False' },
});

/** Softmax: P(k) = exp(ηₖ) / Σ exp(η), with the first class as the reference, as in nnet's `multinom`. */
export const multinomial: Family = createClassFamily(
  'Multinomial',
  {
    coding: 'reference',
    evaluate(eta, y, slopes) {
      const max = findMaxEta(eta);
      let others = y === 0 ? 0 : Math.exp(-max);
      for (let k = 0; k < eta.length; k++) if (k !== y - 1) others += slopes[k] = Math.exp(eta[k] - max);
      const own = Math.exp(getClassEta(eta, y) - max);
      if (y > 0) slopes[y - 1] = -others;
      for (let k = 0; k < eta.length; k++) slopes[k] /= own + others;
      return max - getClassEta(eta, y) + Math.log1p(own - 1 + others);
    },
    computeProbabilities(eta, probabilities) {
      const max = findMaxEta(eta);
      let total = 0;
      for (let k = 0; k <= eta.length; k++) total += probabilities[k] = Math.exp(getClassEta(eta, k) - max);
      for (let k = 0; k <= eta.length; k++) probabilities[k] /= total;
    },
    computeNullPredictors: ([reference, ...others]) => others.map((weight) => Math.log(weight / reference)),
    listMargins: (y, predictorCount) =>
      Array.from({ length: predictorCount }, (_, k) => [y - 1, k < y ? k - 1 : k]),
    // Böhning (1992).
    getCurvatureBound: (first, second, predictorCount) =>
      (Number(first === second) - 1 / (predictorCount + 1)) / 2,
    createKernel(block, predictorCount) {
      const { kernels, runtime, stride, response, weights } = block;
      const probabilities = block.allocateColumns(predictorCount + 1);
      const getColumn = (classIndex: number): number => probabilities + classIndex * stride;
      const weighted = isWeighted(block.source);
      return {
        evaluate: (eta, slopes) =>
          kernels.softmaxLoss(
            probabilities,
            slopes,
            eta,
            stride,
            predictorCount,
            response,
            weights,
            weighted,
            block.length,
          ),
        writeCurvatures(target, first, second) {
          // pₖ(1 − pₖ) is taken as pₖ times the sum of the other probabilities, which does not cancel.
          runtime.fill(target, block.length / 8, 0);
          if (first !== second) kernels.addMultiple(target, getColumn(second + 1), -1, 0, block.length);
          for (let k = 0; first === second && k <= predictorCount; k++)
            if (k !== first + 1) kernels.addMultiple(target, getColumn(k), 1, 0, block.length);
          kernels.multiply(target, target, getColumn(first + 1), 0, block.length);
          kernels.multiply(target, target, weights, 0, block.length);
          return true;
        },
      };
    },
  },
  listLibraryCalls,
);
