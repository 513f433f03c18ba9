import type { TaskContext } from '../../base/task-context';
import { getBlockRowCount } from '../../design/blocks/block';
import { sumOverRows } from '../../design/blocks/row-pass';
import type { BestFit } from '../../estimators/best-fit';
import type { Design } from '../../model/design';
import { createParameterLayout, selectCoefficients } from '../../model/parameter-layout';
import { Coordinates } from '../../objective/coordinates';
import { createLikelihood, evaluateLikelihood } from '../../objective/likelihood';
import type { Objective } from '../../objective/objective';
import { addScaled, dot } from '../../numeric/vectors';
import { takeDampedStep } from '../../solvers/damped-step';
import type { PointEvaluator } from './adaptive-grid';
import { factorOtherParameters, getThetaOnPlane, type NumberPair, type Plane } from './plane';
import { estimatePointFlops, planePass } from './plane-pass';
import { sampleRows } from './row-sample';

export interface LandscapeProblem {
  design: Design;
  fit: BestFit;
  objective: Objective;
}

const MAX_NEWTON_STEPS = 12;
/** A block visits its points without a checkpoint, so they are split into batches of about 10 ms. */
const MAX_BLOCK_FLOP_COUNT = 5e7;

/**
 * The likelihood cost J on a plane: its tangent plane at the anchor, plus the remainders of the loss and of the
 * quadratic penalty. With all rows it is exact. With a sample only the remainder is estimated, so the minimum stays
 * at the optimum.
 */
export async function createLikelihoodEvaluator(
  { design, objective }: LandscapeProblem,
  plane: Plane,
  rowCount: number,
  context: TaskContext,
): Promise<PointEvaluator> {
  const source =
    rowCount < design.rowCount
      ? { ...design.source, rowCount, rows: sampleRows(design, rowCount) }
      : design.source;
  const coordinates = new Coordinates(design, false);
  const [anchor, u, v] = [plane.anchor, plane.u, plane.v].map((theta) =>
    coordinates.toBasis(objective.toDataUnits(theta)),
  );
  const predictors = createParameterLayout(design.recipe).predictors.map((predictor) =>
    [anchor, u, v].map((coefficients) => selectCoefficients(predictor, coefficients)),
  );
  const { spec, slices, penalties } = createLikelihood(design);
  const unpenalised = { source, spec, slices, penalties: new Float64Array(penalties.length) };
  const sampled = await evaluateLikelihood(unpenalised, anchor, 'gradient', context);
  const { cost, gradient } = await objective.evaluate(Float64Array.from(plane.anchor), context);
  const offset = cost - sampled.loss / rowCount;
  const xSlope = dot(gradient, Float64Array.from(plane.u)) - dot(sampled.gradient, u) / rowCount;
  const ySlope = dot(gradient, Float64Array.from(plane.v)) - dot(sampled.gradient, v) / rowCount;
  const computePenaltyProduct = (left: Float64Array, right: Float64Array): number =>
    dot(
      penalties.map((weight, j) => weight * left[j]),
      right,
    ) / design.rowCount;
  const [xx, xy, yy] = [
    computePenaltyProduct(u, u),
    computePenaltyProduct(u, v),
    computePenaltyProduct(v, v),
  ];
  const blockFlops =
    Math.min(rowCount, getBlockRowCount(source)) * estimatePointFlops(source, predictors.length);
  const batchSize = Math.ceil(MAX_BLOCK_FLOP_COUNT / blockFlops);

  return async (xs, ys) => {
    const [dxs, dys] = [xs.map((x) => x - plane.centre[0]), ys.map((y) => y - plane.centre[1])];
    const losses = new Float64Array(xs.length);
    for (let start = 0; start < xs.length; start += batchSize) {
      const batch = { dxs: dxs.slice(start, start + batchSize), dys: dys.slice(start, start + batchSize) };
      losses.set(
        await sumOverRows(planePass, { source, spec, predictors, ...batch }, context, 'Mapping the cost'),
        start,
      );
    }
    return losses.map((loss, point) => {
      const [dx, dy] = [dxs[point], dys[point]];
      const smooth = offset + dx * (xSlope + 0.5 * xx * dx + xy * dy) + dy * (ySlope + 0.5 * yy * dy);
      return Math.max(0, loss / rowCount + smooth);
    });
  };
}

/** Minimises over the parameters not in `pair`, by Newton's method with step halving. Returns the best iterate. */
async function minimiseOtherParameters(
  objective: Objective,
  start: Float64Array,
  pair: NumberPair,
  context: TaskContext,
): Promise<{ theta: Float64Array; cost: number }> {
  let point = await objective.evaluate(start, context);
  for (let steps = 0; steps < MAX_NEWTON_STEPS; steps++) {
    const factor = await factorOtherParameters(
      await objective.computeHessian(point.theta, context),
      objective.size,
      pair,
      context,
    );
    const step = factor.solve(point.gradient);
    if (!(dot(step, point.gradient) > 1e-7 * point.cost)) break;
    const { cost } = point;
    const dampedStep = await takeDampedStep(
      point.theta,
      step,
      (theta) => objective.evaluate(theta, context),
      (trial) => trial.cost < cost,
    );
    if (!dampedStep) break;
    point = dampedStep.point;
  }
  return point;
}

/** Evaluates the objective at each point: slow, but exact for any penalty and for a profiled cost. */
export function createPointwiseEvaluator(
  objective: Objective,
  plane: Plane,
  reoptimised: NumberPair | undefined,
  context: TaskContext,
): PointEvaluator {
  return async (xs, ys) => {
    const values = new Float64Array(xs.length);
    // Each point is warm-started from its neighbour's offset from the plane.
    let planeOffset: Float64Array = new Float64Array(objective.size);
    for (let point = 0; point < xs.length; point++) {
      const onPlane = Float64Array.from(getThetaOnPlane(plane, xs[point], ys[point]));
      const { theta, cost } = reoptimised
        ? await minimiseOtherParameters(objective, addScaled(onPlane, 1, planeOffset), reoptimised, context)
        : await objective.evaluate(onPlane, context);
      planeOffset = addScaled(theta, -1, onPlane);
      values[point] = cost;
      await context.checkpoint('Mapping the cost', null);
    }
    return values;
  };
}
