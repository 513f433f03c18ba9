import { LuDecomposition, Matrix, solve } from 'ml-matrix';
import { overrideProgress } from '../../base/fixed-progress';
import type { TaskContext } from '../../base/task-context';
import type { BestFit } from '../../estimators/best-fit';
import { ConstrainedFitter } from '../../estimators/constrained-fitter';
import type { Design } from '../../model/design';
import { computeCriticalValue } from '../../numeric/distributions';
import { RootSearch } from '../../numeric/root-search';
import { addScaled, dot } from '../../numeric/vectors';
import { createObjective } from '../../objective/create-objective';
import type { CostPoint, Objective } from '../../objective/objective';
import { takeDampedStep } from '../../solvers/damped-step';
import type { Interval } from './coefficients';

const MAX_NEWTON_ITERATIONS = 100;
/** A bound that is more standard errors away than this is reported as infinite. */
const MAX_DISTANCE = 1e6;

/** A minimum of J subject to normalᵀθ being fixed, with the derivative of its θ by that fixed value. */
interface ProfilePoint extends Pick<CostPoint, 'theta' | 'cost'> {
  tangent: Float64Array;
}

/** Newton's method on the plane through `start`. Null where J is not finite there. */
async function minimiseOnPlane(
  objective: Objective,
  normal: Float64Array,
  start: Float64Array,
  tolerance: number,
  context: TaskContext,
): Promise<ProfilePoint | null> {
  const { size } = objective;
  let point = await objective.evaluate(start, context);
  for (let iteration = 0; Number.isFinite(point.cost); iteration++) {
    const hessian = Matrix.from1DArray(size, size, await objective.computeHessian(point.theta, context));
    // The KKT system: its two solutions are the Newton step within the plane and the tangent of the profile.
    const system = hessian.addRow([...normal]).addColumn([...normal, 0]);
    const targets = new Matrix([
      [...point.gradient, 0],
      [...new Float64Array(size), 1],
    ]).transpose();
    // Weights that underflow make the system singular. LU then throws, and the SVD gives the minimum-norm solution.
    const factor = new LuDecomposition(system);
    const isSingular = factor.isSingular() || system.diag().slice(0, size).includes(0);
    const solutions = isSingular ? solve(system, targets, true) : factor.solve(targets);
    const [step, tangent] = [0, 1].map((column) =>
      Float64Array.from(solutions.getColumn(column).slice(0, size)),
    );
    const { cost } = point;
    const hasConverged = dot(step, point.gradient) < tolerance || iteration === MAX_NEWTON_ITERATIONS;
    const move =
      !hasConverged &&
      (await takeDampedStep(
        point.theta,
        step,
        (theta) => objective.evaluate(theta, context),
        (trial) => trial.cost < cost,
      ));
    if (!move) return { ...point, tangent };
    point = move.point;
  }
  return null;
}

/**
 * For each θⱼ, the values at which the deviance, minimised over the other parameters, has risen by the χ² quantile.
 * R's `confint` interpolates the same profile. With Firth's method it is the penalised deviance.
 */
export async function computeProfileIntervals(
  design: Design,
  fit: BestFit,
  outer: TaskContext,
): Promise<Interval[]> {
  const intervals: Interval[] = [];
  const context = overrideProgress(
    outer,
    'Profiling the likelihood',
    () => intervals.length / fit.theta.length,
  );
  const objective = await createObjective(design, true, context);
  const fitter = await ConstrainedFitter.create(design, fit, context);
  const criticalValue = computeCriticalValue(Infinity, fit.confidenceLevel);
  const devianceScale = (2 * design.rowCount) / fit.dispersion!;
  const tolerance = 1e-12 / devianceScale;
  const unitChanges = fit.theta.map((_, index) =>
    objective.toDataUnits(new Float64Array(objective.size).with(index, 1)),
  );

  for (const [index, estimate] of fit.theta.entries()) {
    const error = fit.standardErrors![index];
    // In standard errors of θⱼ, so that the system is well scaled in any units.
    const normal = Float64Array.from(unitChanges, (change) => change[index] / error);
    const optimum = fitter
      ? {
          theta: fitter.optimum.theta,
          cost: fitter.optimum.loss / design.rowCount,
          tangent: fitter.computeTangent(normal),
        }
      : (await minimiseOnPlane(objective, normal, objective.fromDataUnits(fit.theta), tolerance, context))!;
    /** By gradients where they suffice, and otherwise by Newton's method. */
    async function minimiseFrom(start: Float64Array): Promise<ProfilePoint | null> {
      const result = await fitter?.fitOnPlane(normal, start, context);
      if (!result) return minimiseOnPlane(objective, normal, start, tolerance, context);
      const chord = addScaled(result.theta, -1, optimum.theta);
      const length = dot(chord, normal);
      const tangent = chord.map((entry) => entry / length);
      return { theta: result.theta, cost: result.loss / design.rowCount, tangent };
    }
    const findBound = async (sign: number): Promise<number> => {
      const search = new RootSearch(-criticalValue, criticalValue, 1e-9);
      let inner = { point: optimum, distance: 0 };
      for (let hasEnded = false; !hasEnded;) {
        const distance = search.point;
        if (distance > MAX_DISTANCE) return sign * Infinity;
        const start = addScaled(inner.point.theta, sign * (distance - inner.distance), inner.point.tangent);
        const point = await minimiseFrom(start);
        const excess = point
          ? Math.sqrt(Math.max(0, devianceScale * (point.cost - optimum.cost))) - criticalValue
          : NaN;
        if (excess < criticalValue) inner = { point: point!, distance };
        hasEnded = search.update(excess);
      }
      return estimate + sign * search.point * error;
    };
    intervals.push([await findBound(-1), await findBound(1)]);
  }
  return intervals;
}
