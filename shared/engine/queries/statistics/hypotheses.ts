import { computeTermTests, type TermTests } from '../../../analysis/comparison/term-tests';
import { canTestFit, getReferenceDegreesOfFreedom } from '../../../analysis/inference/coefficients';
import {
  estimateContrasts,
  listCoefficientNames,
  parseContrast,
} from '../../../analysis/inference/contrasts';
import type { DerivedEstimate, DerivedEstimates } from '../../../analysis/inference/derived-estimate';
import { computeMarginalEffects } from '../../../analysis/inference/marginal-effects';
import type { CovarianceSettings } from '../../../analysis/statistics-settings';
import { InputError } from '../../../base/notice';
import type { TaskContext } from '../../../base/task-context';
import type { BestFit } from '../../../estimators/best-fit';
import { computeClassicalCovariance, type CovarianceFactor } from '../../../estimators/covariance-factor';
import type { Design } from '../../../model/design';
import type { ModelRequest } from '../../requests';
import { getBestFit } from '../../results/fit';
import { type CachedQuery, createBestFitQuery, getInferenceFit } from '../../results/statistics';
import type { Session } from '../../session';

type EstimateRequest = ModelRequest & CovarianceSettings;

export const getTermTests: CachedQuery<ModelRequest & { robust?: boolean }, TermTests> = createBestFitQuery(
  4,
  async (design, _fit, context, request, session) =>
    computeTermTests(design, await getInferenceFit(session, request, context), context),
);

/** Gives `estimate` the covariance that the coefficient table uses, or null for a fit that allows no tests. */
async function deriveEstimates(
  session: Session,
  design: Design,
  request: EstimateRequest,
  context: TaskContext,
  estimate: (
    fit: BestFit,
    covariance: CovarianceFactor | null,
  ) => DerivedEstimate[] | Promise<DerivedEstimate[]>,
): Promise<DerivedEstimates> {
  const fit = await getInferenceFit(session, request, context);
  if (fit.status !== 'converged')
    throw new InputError(
      'no-estimates',
      'This needs estimates of all the coefficients, and the model has no finite best fit.',
    );
  const hasErrors = canTestFit(fit) && fit.standardErrors !== null;
  const covariance = hasErrors ? await computeClassicalCovariance(design, fit, context) : null;
  return {
    statisticName: getReferenceDegreesOfFreedom(fit) === Infinity ? 'z' : 't',
    confidenceLevel: fit.confidenceLevel,
    isRobust: fit.isRobust ?? false,
    rows: await estimate(fit, covariance),
  };
}

export const getContrasts: CachedQuery<EstimateRequest & { contrasts: string[] }, DerivedEstimates> =
  createBestFitQuery(4, (design, _fit, context, request, session) =>
    deriveEstimates(session, design, request, context, (fit, covariance) =>
      estimateContrasts(fit, covariance, request.contrasts),
    ),
  );

/** Throws for an invalid contrast, with the span to mark. */
export async function checkContrast(
  session: Session,
  { data, model, contrast }: ModelRequest & { contrast: string },
  context: TaskContext,
): Promise<void> {
  parseContrast(contrast, listCoefficientNames(await getBestFit(session, { data, model }, context)));
}

export const getMarginalEffects: CachedQuery<EstimateRequest, DerivedEstimates> = createBestFitQuery(
  4,
  (design, _fit, context, request, session) =>
    deriveEstimates(session, design, request, context, (fit, covariance) =>
      computeMarginalEffects(design, fit, covariance, context),
    ),
);
