import { getFamily, getLoss } from '../families/registry';
import type { Penalty } from './penalty';

/**
 * −½·ln det I(β), measured from β = 0, so that it is never negative and does not depend on the terms' units.
 * With the logit link it acts as if each row had a further weight equal to its leverage, half success and half
 * failure (Heinze and Schemper, 2002). That gives its gradient exactly, and an upper bound on its Hessian.
 */
export const firth: Penalty = {
  label: 'Firth’s method',
  isActive: (spec) => spec.firth,
  removal: { firth: false },
  allowsStandardErrors: true,
  appliesTo: (spec) => getFamily(spec).hasClasses && !getLoss(spec).computeCurvature,
  informationPart: {
    computeValue: (logDeterminantRatio) => -logDeterminantRatio / 2,
    adjustRows(loss, { eta, variances, slopes, curvatures }) {
      for (let row = 0; row < eta.length; row++) {
        const leverage = curvatures[row] * variances[row];
        slopes[row] += leverage * loss.computeSlope(eta[row], 0.5);
        curvatures[row] += leverage * loss.computeInformation(eta[row]);
      }
    },
    maxAddedWeight: 1,
  },
};
