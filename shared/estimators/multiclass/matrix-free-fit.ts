import type { TaskContext } from '../../base/task-context';
import type { Design } from '../../model/design';
import { dot } from '../../numeric/vectors';
import { cacheRows } from '../../objective/gradient-pass';
import { createLikelihood, evaluateLikelihood } from '../../objective/likelihood';
import { ClassPreconditioner } from '../../objective/multiclass/class-preconditioner';
import { getPenalty } from '../../penalties/registry';
import { takeDampedStep } from '../../solvers/damped-step';
import { LimitedMemoryInverse } from '../../solvers/methods/limited-memory-bfgs';
import type { Optimum, OptimumSearch } from '../maximise-likelihood';
import { computePredictorNorm } from '../newton-iterations';

const MAX_ITERATIONS = 2000;
const HISTORY_LENGTH = 20;
/** The root-mean-square change in a linear predictor of a step at convergence. */
const TOLERANCE = 1e-10;
/** The curvatures change fastest at first. */
const PRECONDITIONER_UPDATES = [0, 10, 25, 45, 150, 300, 600, 1200];

/** Preconditioned L-BFGS, for thousands of parameters, whose Hessian would cost as much as a thousand gradients. */
export async function minimiseWithoutHessian(
  design: Design,
  start: Float64Array,
  verifyCompleteSeparation: OptimumSearch['verifyCompleteSeparation'],
  outerContext: TaskContext,
): Promise<Optimum> {
  const { recipe, sums, rowCount, source } = design;
  let progress = 0;
  const context = {
    threads: outerContext.threads,
    checkpoint: () => outerContext.checkpoint('Fitting', progress),
  };
  function isNegligible(step: Float64Array): boolean {
    for (let offset = 0; offset < step.length; offset += source.termCount) {
      const norm = computePredictorNorm(
        step.subarray(offset, offset + source.termCount),
        sums.unweightedProducts,
      );
      if (!(norm < TOLERANCE * Math.sqrt(rowCount))) return false;
    }
    return true;
  }

  const likelihood = cacheRows(createLikelihood(design));
  const preconditioner = new ClassPreconditioner(design);
  let inverse!: LimitedMemoryInverse;
  let point = await evaluateLikelihood(likelihood, start, 'gradient', context);
  const initialLoss = point.loss;
  for (let iterations = 0; iterations < MAX_ITERATIONS; iterations++) {
    const { loss, gradient, coefficients } = point;
    if (PRECONDITIONER_UPDATES.includes(iterations)) {
      await preconditioner.update(coefficients, context);
      inverse = new LimitedMemoryInverse((vector) => preconditioner.solve(vector), HISTORY_LENGTH);
    }
    const step = inverse.computeDirection(gradient).map((entry) => -entry);
    if (isNegligible(step)) return { status: 'converged', iterations, point };
    const decrement = dot(gradient, step);
    progress = Math.min(
      1,
      Math.max(progress, Math.log(decrement / initialLoss) / Math.log(TOLERANCE ** 2) || 0),
    );
    if (!getPenalty(recipe.spec) && loss < (0.5 * sums.totalWeight) / rowCount) {
      const separation = await verifyCompleteSeparation(coefficients);
      if (separation) return { status: 'separated', iterations, point, separation };
    }
    const next = await takeDampedStep(
      coefficients,
      step,
      (trial) => evaluateLikelihood(likelihood, trial, 'gradient', context),
      // Where rounding hides the decrease, the loss is quadratic, and the slopes at the two ends show it.
      (trial) => trial.loss < loss || (decrement < 1e-10 * loss && dot(trial.gradient, step) > -decrement),
    );
    if (!next) return { status: 'iteration-limit', iterations, point };
    point = next.point;
    inverse.addStep(
      { theta: coefficients, gradient },
      { theta: point.coefficients, gradient: point.gradient },
    );
  }
  return { status: 'iteration-limit', iterations: MAX_ITERATIONS, point };
}
