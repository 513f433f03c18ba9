import { InputError } from '../../base/notice';
import { getFamily, getLink } from '../../families/registry';
import type { ModelInfo } from '../../model/model-info';

/** The means that a row's linear predictors determine: one, or the probability of each class. */
export interface MeanFunction {
  /** The class of each mean, or null. */
  names: (string | null)[];
  /** Writes the means, and for each in turn its derivatives by η. */
  evaluate(eta: Float64Array, means: Float64Array, jacobian: Float64Array): void;
}

export function createMeanFunction({ spec, classLevels }: ModelInfo): MeanFunction {
  const { classLoss } = getFamily(spec);
  if (!classLoss) {
    const link = getLink(spec);
    return {
      names: [null],
      evaluate(eta, means, jacobian) {
        means[0] = link.invert(eta[0]);
        jacobian[0] = link.differentiate(eta[0]);
      },
    };
  }
  if (classLoss.coding === 'each')
    throw new InputError(
      'no-joint-probabilities',
      'Marginal effects need one model of all the classes, and this fits each class separately. Use the multinomial model.',
    );
  return {
    names: classLevels!,
    evaluate(eta, means, jacobian) {
      classLoss.computeProbabilities(eta, means);
      // The loss of class y is −ln pᵧ, so ∇pᵧ = −pᵧ ∇loss.
      means.forEach((probability, y) => {
        const slopes = jacobian.subarray(y * eta.length, (y + 1) * eta.length);
        classLoss.evaluate(eta, y, slopes);
        for (let k = 0; k < slopes.length; k++) slopes[k] *= -probability;
      });
    },
  };
}
