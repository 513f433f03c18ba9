import { parseTheta } from '../../../analysis/run/parse-theta';
import { InputError } from '../../../base/notice';
import type { TaskContext } from '../../../base/task-context';
import { createNoiseFilter } from '../../../estimators/fitted-model/rounding-noise';
import { getFamily, getLoss } from '../../../families/registry';
import { describeLinkDomain } from '../../../objective/valid-start';
import type { ModelRequest } from '../../requests';
import { getBestFit, getDesign, getObjective } from '../../results/fit';
import { getSolverModel } from '../../results/run';
import type { Session } from '../../session';
import { getFitSummary } from '../fit';

export interface CostAtTheta {
  theta: number[];
  /** The same point in the data's own units. */
  rawTheta: number[];
  /** With any penalty. */
  cost: number;
  gradient: number[];
  /** J*, where there is an optimum. */
  bestCost: number | null;
}

/** Under ridge the penalty is on the θ as typed, as in a student's own cost function. */
interface CostRequest extends ModelRequest {
  /** Whether θ is for the scaled features. */
  scale: boolean;
}

/** The θ that minimises the cost that `computeCostAtTheta` computes. */
export async function computeBestTheta(
  session: Session,
  { data, model, scale }: CostRequest,
  context: TaskContext,
): Promise<number[]> {
  const { theta, scaledTheta } = await getFitSummary(
    session,
    { data, model: getSolverModel(model, scale) },
    context,
  );
  return scale ? scaledTheta : theta;
}

/** J and its gradient at a θ as typed. */
export async function computeCostAtTheta(
  session: Session,
  { data, model, scale, theta: text }: CostRequest & { theta: string },
  context: TaskContext,
): Promise<CostAtTheta> {
  const request = { data, model: getSolverModel(model, scale) };
  const objective = await getObjective(session, request, scale, context);
  const theta = parseTheta(text, objective.size);
  const { cost, gradient } = await objective.evaluate(Float64Array.from(theta), context);
  if (![cost, ...gradient].every(Number.isFinite)) {
    if (getFamily(model).classLoss?.coding === 'cumulative')
      throw new InputError('bad-theta', 'The cost at this θ is infinite. The thresholds must ascend.');
    const isRestricted = !Number.isFinite(getLoss(model).computeLoss(0, 1));
    throw new InputError(
      'bad-theta',
      isRestricted ? describeLinkDomain(model) : 'The cost at this θ is too large to compute.',
    );
  }
  const best = await getBestFit(session, request, context);
  const { filterCost } = createNoiseFilter(await getDesign(session, request, context), best);
  return {
    theta,
    rawTheta: [...objective.toDataUnits(theta)],
    cost: filterCost(cost),
    gradient: [...gradient],
    bestCost: best.status === 'separated' ? null : filterCost(best.cost),
  };
}
