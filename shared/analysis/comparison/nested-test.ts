import type { BestFit } from '../../estimators/best-fit';
import { getFamily } from '../../families/registry';
import { computeChiSquaredTail, computeFTail } from '../../numeric/distributions';
import { getPenalty } from '../../penalties/registry';
import { getReferenceDegreesOfFreedom } from '../inference/coefficients';

/** What tests and information criteria need of a fit. */
export interface FitScore {
  deviance: number;
  /** NaN where there is none, as under separation. */
  logLikelihood: number;
  /** The length of θ. */
  size: number;
}

export interface NestedTest {
  df: number;
  /** The fall in deviance, which for least squares is a sum of squares. Null for a Wald test. */
  devianceChange: number | null;
  /** Null, like `pValue`, where `df` is 0 or a model has no best fit. */
  statistic: number | null;
  pValue: number | null;
}

export const getTestName = (fit: BestFit): 'F' | 'χ²' =>
  getReferenceDegreesOfFreedom(fit) === Infinity ? 'χ²' : 'F';

/** Why classical tests do not apply to `fit`; null where they do. */
export function findTestObstacle({ status, recipe, standardErrors }: BestFit): string | null {
  const penalty = getPenalty(recipe.spec);
  if (penalty) return `with ${penalty.label} the fit is penalised`;
  if (getFamily(recipe.spec).computeRobustnessWeight) return 'a robust fit has no likelihood';
  if (getFamily(recipe.spec).classLoss?.coding === 'each')
    return 'separate fits to each class have no joint likelihood';
  if (status === 'separated') return 'the data is separated';
  if (status !== 'converged') return 'the search for the best fit did not settle';
  return standardErrors ? null : 'the fit leaves no scatter to estimate errors from';
}

/** The test of `chiSquared` on `df` degrees of freedom: as an F test where `reference` estimates its dispersion. */
export function completeTest(chiSquared: number, df: number, reference: BestFit): NestedTest {
  const test = { df, devianceChange: null };
  if (df === 0 || Number.isNaN(chiSquared)) return { ...test, statistic: null, pValue: null };
  const residualDf = getReferenceDegreesOfFreedom(reference);
  return residualDf === Infinity
    ? { ...test, statistic: chiSquared, pValue: computeChiSquaredTail(chiSquared, df) }
    : { ...test, statistic: chiSquared / df, pValue: computeFTail(chiSquared / df, df, residualDf) };
}

/** An F test on the dispersion of `reference` where that is estimated, and otherwise the likelihood-ratio test. */
export function testNestedFits(smaller: FitScore, larger: FitScore, reference: BestFit): NestedTest {
  const df = larger.size - smaller.size;
  const devianceChange = df === 0 ? 0 : Math.max(0, smaller.deviance - larger.deviance);
  // Each fit may have a shape parameter of its own, so the likelihood ratio is not always the change in deviance.
  const chiSquared =
    getTestName(reference) === 'F'
      ? devianceChange / reference.dispersion!
      : Math.max(0, 2 * (larger.logLikelihood - smaller.logLikelihood));
  return { ...completeTest(chiSquared, df, reference), devianceChange };
}
