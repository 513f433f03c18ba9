import type { Notice } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { formatShortList } from '../../design/columns';
import type { Design } from '../../model/design';
import type { ModelChange } from '../../model/model-spec';
import { listParameters } from '../../model/parameter-layout';
import {
  computePenaltyScales,
  createPenaltyWeights,
  createRowLoss,
  createSmoothLoss,
} from '../../objective/smooth-loss';
import { createRidgeFix } from '../../penalties/ridge';
import type { BestFit } from '../best-fit';
import { ProximalNewton } from './proximal-newton';

/** Beyond this condition number, or fraction of y's variation left unexplained, cross-products lose too many digits. */
const MAX_CONDITION = 1e4;
const MIN_UNEXPLAINED_FRACTION = 1e-4;

export interface LassoOptimum extends Pick<BestFit, 'iterations' | 'notices'> {
  status: 'converged' | 'iteration-limit';
  point: { coefficients: Float64Array; gradient: Float64Array; loss: number; unpenalisedLoss: number };
}

function listLassoNotices({ recipe }: Design, tiedIndices: number[]): Notice<ModelChange>[] {
  if (tiedIndices.length === 0) return [];
  const parameters = listParameters(recipe);
  const labels = formatShortList(tiedIndices.map((index) => parameters[index].label));
  const message = `The lasso has more than one optimum here: ${labels} can stand in for other terms at no cost. The fitted values are the same in each, but the choice among those terms is arbitrary. With ridge as well, they share the effect.`;
  return [{ code: 'lasso-not-unique', severity: 'info', message, fixes: [createRidgeFix()] }];
}

/** The optimum of any family under a penalty with an L1 part. `start` has every penalised coefficient at 0. */
export async function minimiseLasso(
  design: Design,
  start: Float64Array,
  context: TaskContext,
): Promise<LassoOptimum> {
  const weights = createPenaltyWeights(computePenaltyScales(design), design.recipe.spec);
  const loss = createSmoothLoss(design);
  const initial = await loss.expand(start, context, 'observed');
  let method = new ProximalNewton(loss, initial);
  let optimum = await method.minimise(weights, context);
  const isImprecise = (): boolean =>
    method.solver!.factor.estimateCondition() > MAX_CONDITION ||
    optimum.point.loss < MIN_UNEXPLAINED_FRACTION * initial.loss;
  if (loss.hessian && (!optimum.isConverged || isImprecise())) {
    // Iterative refinement, with gradients from the rows' residuals.
    const rowLoss = createRowLoss(design);
    method = new ProximalNewton(rowLoss, await rowLoss.expand(optimum.point.coefficients, context));
    optimum = await method.minimise(weights, context);
  }
  const { isConverged, iterations, point, penalisedLoss } = optimum;
  return {
    status: isConverged ? 'converged' : 'iteration-limit',
    iterations,
    point: {
      coefficients: point.coefficients,
      gradient: point.gradient,
      loss: penalisedLoss,
      unpenalisedLoss: point.loss,
    },
    notices: listLassoNotices(design, isConverged ? method.solver!.listTiedIndices() : []),
  };
}
