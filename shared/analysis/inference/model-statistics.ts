import { computeExplainedFraction, type BestFit } from '../../estimators/best-fit';
import { getFamily, isLeastSquares } from '../../families/registry';
import { createParameterLayout, listParameters } from '../../model/parameter-layout';
import { computeChiSquaredTail, computeFTail } from '../../numeric/distributions';
import { canTestFit } from './coefficients';
import type { LikelihoodConstants } from './likelihood';
import { POISSON_SHAPE } from '../../families/exponential-loss';
import { getPenalty } from '../../penalties/registry';

/** As R's `summary`, `logLik`, `AIC` and `BIC` define them. A field that does not apply is null, never NaN. */
export interface ModelStatistics {
  rSquared: number | null;
  adjustedRSquared: number | null;
  residualStandardDeviation: number | null;
  fStatistic: number | null;
  fPValue: number | null;
  /** For a linear model, the weighted residual sum of squares. */
  deviance: number;
  /** The deviance of the intercept-only model, or of θ = 0 where the model has no intercept. */
  nullDeviance: number;
  likelihoodRatio: number | null;
  likelihoodRatioPValue: number | null;
  /** 1 − deviance / null deviance, which for a response of two classes is McFadden's. */
  pseudoRSquared: number | null;
  logLikelihood: number | null;
  aic: number | null;
  bic: number | null;
  /** Unlike `aic` and `bic`, these compare across transforms of the response. Without one they are the same. */
  responseScaleAic: number | null;
  responseScaleBic: number | null;
  modelDegreesOfFreedom: number;
  residualDegreesOfFreedom: number;
  /** Pearson's estimate, where a family other than least squares has one. */
  dispersion?: number;
  /** The negative binomial's shape, null where it is infinite; or Huber's scale. */
  shape?: number | null;
  shapeStandardError?: number | null;
  scale?: number;
  /** Present where the response has known errors. */
  chiSquared?: number;
  reducedChiSquared?: number | null;
  chiSquaredPValue?: number | null;
}

function computeChiSquaredTest(fit: BestFit): Partial<ModelStatistics> {
  const { deviance, residualDegreesOfFreedom } = fit;
  const isTested = canTestFit(fit) && residualDegreesOfFreedom > 0;
  return {
    chiSquared: deviance,
    reducedChiSquared: isTested ? deviance / residualDegreesOfFreedom : null,
    chiSquaredPValue: isTested ? computeChiSquaredTail(deviance, residualDegreesOfFreedom) : null,
  };
}

/** An equation need not contain the constant model, so it has no test against that. */
const NO_OVERALL_TEST = {
  adjustedRSquared: null,
  fStatistic: null,
  fPValue: null,
  likelihoodRatio: null,
  likelihoodRatioPValue: null,
};

function describeShape({ recipe: { spec }, shapeError }: BestFit): Partial<ModelStatistics> {
  if (spec.shape === undefined) return {};
  if (getFamily(spec).computeRobustnessWeight) return { scale: spec.shape };
  return {
    shape: spec.shape === POISSON_SHAPE ? null : spec.shape,
    shapeStandardError: getPenalty(spec) ? null : shapeError,
  };
}

const toFinite = (value: number): number | null => (Number.isFinite(value) ? value : null);

function computeInformationCriteria(
  { deviance, theta, residualDegreesOfFreedom, recipe }: BestFit,
  { constant, logJacobian, totalWeight }: LikelihoodConstants,
): Partial<ModelStatistics> {
  const family = getFamily(recipe.spec);
  const rowCount = residualDegreesOfFreedom + theta.length;
  const parameterCount = createParameterLayout(recipe).estimatedCount;
  const logLikelihood = constant + family.computeLogLikelihood(deviance, rowCount, totalWeight);
  const [aic, bic] = [2, Math.log(rowCount)].map(
    (penaltyPerParameter) => penaltyPerParameter * parameterCount - 2 * logLikelihood,
  );
  return {
    logLikelihood: toFinite(logLikelihood),
    aic: toFinite(aic),
    bic: toFinite(bic),
    responseScaleAic: toFinite(aic - 2 * logJacobian),
    responseScaleBic: toFinite(bic - 2 * logJacobian),
  };
}

function computeFTest(fit: BestFit, modelDegreesOfFreedom: number): Partial<ModelStatistics> {
  const { deviance, nullDeviance, residualDegreesOfFreedom: degreesOfFreedom } = fit;
  const isLinear = isLeastSquares(fit.recipe.spec);
  // A robust fit's loss has no F distribution.
  if (getFamily(fit.recipe.spec).computeRobustnessWeight) return {};
  const variance = isLinear ? deviance / degreesOfFreedom : fit.dispersion!;
  const f =
    modelDegreesOfFreedom > 0 ? Math.max(0, nullDeviance - deviance) / modelDegreesOfFreedom / variance : NaN;
  return {
    ...(isLinear
      ? {
          adjustedRSquared: toFinite(
            1 - variance / (nullDeviance / (degreesOfFreedom + modelDegreesOfFreedom)),
          ),
          residualStandardDeviation: Math.sqrt(variance),
        }
      : { dispersion: variance }),
    ...(Number.isNaN(f)
      ? {}
      : { fStatistic: f, fPValue: computeFTail(f, modelDegreesOfFreedom, degreesOfFreedom) }),
  };
}

function computeLikelihoodRatioTest(
  { deviance, nullDeviance }: BestFit,
  modelDegreesOfFreedom: number,
): Partial<ModelStatistics> {
  if (modelDegreesOfFreedom === 0) return {};
  const likelihoodRatio = Math.max(0, nullDeviance - deviance);
  return {
    likelihoodRatio,
    likelihoodRatioPValue: computeChiSquaredTail(likelihoodRatio, modelDegreesOfFreedom),
  };
}

export function computeModelStatistics(fit: BestFit, constants: LikelihoodConstants): ModelStatistics {
  const { deviance, nullDeviance, residualDegreesOfFreedom, recipe } = fit;
  const hasRSquared = isLeastSquares(recipe.spec);
  const estimatesDispersion = getFamily(recipe.spec).dispersion === 'estimated';
  const modelDegreesOfFreedom = listParameters(recipe).filter(({ isPenalised }) => isPenalised).length;
  const hasLikelihood = getFamily(recipe.spec).classLoss?.coding !== 'each';
  const isTestable =
    hasLikelihood && canTestFit(fit) && (!estimatesDispersion || residualDegreesOfFreedom > 0);
  const computeTest = estimatesDispersion ? computeFTest : computeLikelihoodRatioTest;
  return {
    rSquared: hasRSquared ? computeExplainedFraction(fit) : null,
    adjustedRSquared: null,
    residualStandardDeviation: null,
    fStatistic: null,
    fPValue: null,
    deviance,
    nullDeviance,
    likelihoodRatio: null,
    likelihoodRatioPValue: null,
    pseudoRSquared: hasRSquared || fit.status === 'separated' ? null : computeExplainedFraction(fit),
    logLikelihood: null,
    aic: null,
    bic: null,
    responseScaleAic: null,
    responseScaleBic: null,
    modelDegreesOfFreedom,
    residualDegreesOfFreedom,
    ...(isTestable && {
      ...computeTest(fit, modelDegreesOfFreedom),
      ...computeInformationCriteria(fit, constants),
    }),
    ...describeShape(fit),
    ...(recipe.spec.equation && NO_OVERALL_TEST),
    ...(recipe.spec.weightsAreSigma && computeChiSquaredTest(fit)),
  };
}
