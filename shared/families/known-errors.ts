import type { Family } from './family';
import { gaussian } from './gaussian';

/** The normal distribution where each row's σ is known, so that the deviance is χ². */
export const gaussianWithKnownErrors: Family = {
  ...gaussian,
  dispersion: 'fixed',
  computeLogLikelihood: (deviance, rowCount) => -(deviance + rowCount * Math.log(2 * Math.PI)) / 2,
};
