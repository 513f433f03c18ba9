import type { TaskContext } from '../../base/task-context';
import { isLeastSquares } from '../../families/registry';
import type { Design } from '../../model/design';
import { fitClassNullModel } from '../../objective/multiclass/class-null-model';
import { computeNullPredictor } from '../../objective/null-model';
import {
  computePenaltyScales,
  createPenaltyWeights,
  createSmoothLoss,
  type LossExpansion,
  type SmoothLoss,
} from '../../objective/smooth-loss';
import { type PenalisedOptimum, ProximalNewton } from './proximal-newton';

/** A λ at which every penalised coefficient is 0, whatever the data's units. */
export const NULL_MODEL_LAMBDA = 1e100;
/** The last step of each fit on a path. The error after it is invisible in a plot or a held-out cost. */
const PATH_TOLERANCE = 1e-5;

/** The fits of one set of rows at a series of penalties, each started from the one before. */
export class PenaltyPath {
  private constructor(
    readonly method: ProximalNewton,
    /** See `computePenaltyScales`. */
    readonly scales: Float64Array,
    private readonly tolerance: number,
  ) {}

  /** @param start has every penalised coefficient at 0. */
  static async create(
    loss: SmoothLoss,
    scales: Float64Array,
    start: Float64Array,
    context: TaskContext,
  ): Promise<PenaltyPath> {
    const method = new ProximalNewton(loss, await loss.expand(start, context, 'observed'));
    // One step minimises a quadratic.
    return new PenaltyPath(method, scales, loss.hessian ? Infinity : PATH_TOLERANCE);
  }

  fit(strengths: { ridge: number; lasso?: number }, context: TaskContext): Promise<PenalisedOptimum> {
    return this.method.minimise(createPenaltyWeights(this.scales, strengths), context, this.tolerance);
  }

  async fitNullModel(context: TaskContext): Promise<LossExpansion> {
    return (await this.fit({ ridge: 0, lasso: NULL_MODEL_LAMBDA }, context)).point;
  }
}

export const createNullCoefficients = (design: Design): Float64Array =>
  design.recipe.classLevels
    ? fitClassNullModel(design).coefficients
    : new Float64Array(design.source.termCount).fill(computeNullPredictor(design), 0, 1);

/** `design` must have ridge or the lasso, so that its basis does not mix the penalised terms. */
export const createPenaltyPath = (design: Design, context: TaskContext): Promise<PenaltyPath> =>
  PenaltyPath.create(
    createSmoothLoss(design),
    computePenaltyScales(design),
    createNullCoefficients(design),
    context,
  );

/** Values of two significant digits, evenly spaced on a log scale, descending from the first that is at least `top`. */
export function listLogSpacedValues(top: number, decadeCount: number, countPerDecade: number): number[] {
  const getValue = (index: number): number => Number((10 ** (index / countPerDecade)).toPrecision(2));
  let first = Math.ceil(countPerDecade * Math.log10(top));
  while (getValue(first) < top) first++;
  return Array.from({ length: Math.round(decadeCount * countPerDecade) }, (_, index) =>
    getValue(first - index),
  );
}

/** The lasso's λ to try, descending from where every penalised coefficient is 0. Empty if that is so at any λ. */
export async function listLassoValues(design: Design, context: TaskContext): Promise<number[]> {
  const path = await createPenaltyPath(design, context);
  const { gradient } = await path.fitNullModel(context);
  const top = path.scales.reduce((max, scale, j) => Math.max(max, scale && Math.abs(gradient[j]) / scale), 0);
  if (!(top > 0)) return [];
  // A fit of least squares reads no rows, so it affords a finer grid.
  return listLogSpacedValues(
    top,
    design.rowCount > gradient.length ? 4 : 3,
    isLeastSquares(design.recipe.spec) ? 25 : 10,
  );
}
