import type { TaskContext } from '../../base/task-context';
import type { Design } from '../../model/design';
import { createParameterLayout } from '../../model/parameter-layout';
import { createLikelihood, evaluateLikelihood } from '../../objective/likelihood';
import { expandProducts } from '../../objective/multiclass/class-curvature';
import { fitClassNullModel, sumClassWeights } from '../../objective/multiclass/class-null-model';
import { MAX_DENSE_PARAMETERS } from '../../objective/objective';
import { getPenalty, hasL1Penalty } from '../../penalties/registry';
import type { BestFit } from '../best-fit';
import { createNotConvergedNotice } from '../not-converged-notice';
import { maximiseLikelihood, type Optimum, type OptimumSearch } from '../maximise-likelihood';
import type { Separation } from '../separation/separation';
import { findClassLimit } from './class-limit';
import { ClassMargins } from './class-margins';
import { describeClassSeparation } from './class-separation-notice';
import { computeParameterErrors, createParameterConverter } from './class-units';
import { minimiseWithoutHessian } from './matrix-free-fit';

/** A rarer class might be absent from the sample that gives a warm start. */
const MIN_SAMPLED_CLASS_FRACTION = 0.01;

async function findOptimum(design: Design, context: TaskContext): Promise<Optimum> {
  const { recipe, sums } = design;
  const layout = createParameterLayout(recipe);
  const margins = new ClassMargins(design, context);
  const verifyCompleteSeparation = async (direction: Float64Array): Promise<Separation | null> =>
    (await margins.evaluate(direction)).some((margin) => margin < 1e-6)
      ? null
      : { isComplete: true, direction };
  let start = fitClassNullModel(design).coefficients;
  // In a large model Newton's method starts from a quasi-Newton optimum, and runs only for the standard errors.
  const isLarge = layout.size > MAX_DENSE_PARAMETERS;
  if (isLarge && !hasL1Penalty(recipe.spec)) {
    const optimum = await minimiseWithoutHessian(design, start, verifyCompleteSeparation, context);
    if (getPenalty(recipe.spec) || optimum.status !== 'converged') return optimum;
    start = optimum.point.coefficients;
  }
  const search: OptimumSearch = {
    start,
    products: expandProducts(layout, sums.unweightedProducts),
    canSample:
      !isLarge && Math.min(...sumClassWeights(design)) > MIN_SAMPLED_CLASS_FRACTION * sums.totalWeight,
    verifyCompleteSeparation,
    async findSeparation() {
      const direction = await margins.findSeparatingDirection();
      return direction && { isComplete: false, direction };
    },
  };
  return maximiseLikelihood(design, context, search);
}

/** The best fit of a family with a `classLoss`. Its basis has no whitening, so its predictions have no intervals. */
export async function fitClasses(design: Design, context: TaskContext): Promise<BestFit> {
  const { recipe, frame, rowCount } = design;
  const { status, iterations, separation, ...optimum } = await findOptimum(design, context);
  const limit = separation && (await findClassLimit(design, separation.direction, context));
  const point = limit
    ? await evaluateLikelihood(createLikelihood(design), limit.coefficients, 'loss', context)
    : optimum.point;
  const hasErrors = status === 'converged' && (getPenalty(recipe.spec)?.allowsStandardErrors ?? true);
  const notices = limit
    ? [await describeClassSeparation(design, limit.divergence, context)]
    : status === 'converged'
      ? (optimum.notices ?? [])
      : [await createNotConvergedNotice(design, point.coefficients, context)];
  // Adding 0 replaces −0, which JSON does not preserve.
  const toJsonNumbers = (values: Float64Array): number[] => Array.from(values, (value) => value + 0);
  return {
    ...{ recipe, status, iterations },
    theta: toJsonNumbers(createParameterConverter(design)(point.coefficients)),
    basis: { ...frame, coefficients: toJsonNumbers(point.coefficients), whitening: null },
    cost: point.loss / rowCount,
    deviance: 2 * point.unpenalisedLoss,
    nullDeviance: 2 * fitClassNullModel(design).loss,
    dispersion: hasErrors ? 1 : null,
    residualDegreesOfFreedom: Math.max(0, rowCount - point.coefficients.length),
    standardErrors: hasErrors
      ? computeParameterErrors(design, point.information!.factor.getInverseRows())
      : null,
    ...(limit && { divergence: limit.divergence }),
    notices: [...notices, ...design.notices],
  };
}
