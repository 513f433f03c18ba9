import type { TaskContext } from '../base/task-context';
import type { Design } from '../model/design';
import { toDoubleDoubleArray } from '../numeric/double-double';
import { evaluateLikelihood, createLikelihood } from '../objective/likelihood';
import { computeNullLoss, computeSaturatedLoss } from '../objective/null-model';
import { getPenalty } from '../penalties/registry';
import type { BasisSolution } from './least-squares-fit';
import { maximiseLikelihood } from './maximise-likelihood';
import { createNotConvergedNotice } from './not-converged-notice';
import { findLimitingFit } from './separation/limiting-fit';
import { describeSeparation } from './separation/separation-notice';
import { estimateDispersion, listShapeNotices } from './dispersion';

export async function fitLikelihood(design: Design, context: TaskContext): Promise<BasisSolution> {
  const {
    recipe: { spec },
    sums: { response },
  } = design;
  const { status, iterations, separation, ...optimum } = await maximiseLikelihood(design, context);
  const limit = separation && (await findLimitingFit(design, separation, context));
  const point = limit
    ? await evaluateLikelihood(createLikelihood(design), limit.coefficients, 'loss', context)
    : optimum.point;
  const saturatedLoss = await computeSaturatedLoss(design, context);
  const computeDeviance = (loss: number): number => 2 * Math.max(0, loss - saturatedLoss);
  const isConstant = spec.intercept && spec.offset === undefined && response.minimum === response.maximum;
  const hasErrors = status === 'converged' && (getPenalty(spec)?.allowsStandardErrors ?? true);
  const { dispersion, notices } = hasErrors
    ? await estimateDispersion(design, point.coefficients, context)
    : { dispersion: null, notices: [] };
  const nullLoss = isConstant ? 0 : await computeNullLoss(design, context);
  return {
    status,
    iterations,
    coefficients: toDoubleDoubleArray(point.coefficients),
    whitening: dispersion !== null ? point.information!.factor.getInverseRows() : null,
    cost: point.loss / design.rowCount,
    deviance: computeDeviance(point.unpenalisedLoss),
    nullDeviance: Number.isFinite(nullLoss) ? computeDeviance(nullLoss) : 0,
    dispersion,
    ...(limit && { divergence: limit.divergence }),
    notices: limit
      ? [await describeSeparation(design, limit.divergence, limit.separatedRowCount, context)]
      : status === 'converged'
        ? [...(optimum.notices ?? []), ...notices, ...listShapeNotices(design)]
        : [await createNotConvergedNotice(design, point.coefficients, context)],
  };
}
