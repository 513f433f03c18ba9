/** The values of a parameter at which the best fit of the others is not significantly worse (Bates and Watts, 1988, 6.1). */
import type { TaskContext } from '../../base/task-context';
import { createResidualProblem } from '../../equation/residuals';
import { minimiseSquares } from '../../equation/trust-region';
import type { BestFit } from '../../estimators/best-fit';
import type { Design } from '../../model/design';
import { computeCriticalValue } from '../../numeric/distributions';
import { RootSearch } from '../../numeric/root-search';
import { getReferenceDegreesOfFreedom, type Interval } from '../inference/coefficients';

/** Beyond this many standard errors, an interval has no end. */
const MAX_DISTANCE = 1e4;

/** An end is infinite where the data never rules a value out, and stops at a bound. The fit must have standard errors. */
export async function computeEquationProfileIntervals(
  design: Design,
  fit: BestFit,
  level: number | undefined,
  context: TaskContext,
): Promise<Interval[]> {
  const { data, best } = design.equation!;
  const critical = computeCriticalValue(getReferenceDegreesOfFreedom(fit), level);

  async function findEnd(j: number, sign: number): Promise<number> {
    const fraction = (j + (sign + 1) / 4) / best.theta.length;
    const problem = createResidualProblem(data, {
      ...context,
      checkpoint: () => context.checkpoint('Profiling', fraction),
    });
    const step = sign * fit.standardErrors![j];
    const bound = (sign > 0 ? problem.upper : problem.lower)[j];
    const search = new RootSearch(-critical, critical / 2, 1e-10);
    // Each trial starts from the last one inside the interval, so that it follows one valley.
    for (let inside = best.theta; search.point < MAX_DISTANCE;) {
      const isPastBound = search.point >= (bound - best.theta[j]) / step;
      const value = isPastBound ? bound : best.theta[j] + search.point * step;
      const held = { ...problem, lower: problem.lower.with(j, value), upper: problem.upper.with(j, value) };
      const start = await held.linearise(inside.with(j, value));
      const { theta, squares } = await minimiseSquares(held, start, { tolerance: 1e-14, maxIterations: 200 });
      const excess = Math.sqrt(Math.max(0, squares - best.squares) / fit.dispersion!) - critical;
      if (excess < 0 && isPastBound) return bound;
      if (excess < 0) inside = theta;
      if (search.update(excess < Infinity ? excess : NaN)) return best.theta[j] + search.point * step;
    }
    return sign * Infinity;
  }

  const intervals: Interval[] = [];
  for (const j of best.theta.keys())
    intervals.push(
      fit.standardErrors![j] > 0
        ? [await findEnd(j, -1), await findEnd(j, 1)]
        : [best.theta[j], best.theta[j]],
    );
  return intervals;
}
