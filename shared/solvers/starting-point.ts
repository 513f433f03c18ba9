import { formatQuantity } from '../base/format';
import { InputError } from '../base/notice';
import type { TaskContext } from '../base/task-context';
import type { Objective, CostPoint } from '../objective/objective';
import type { RunChange } from './run-settings';

/** θ² must be finite too: on separated data the cost stays small however large θ grows. */
export function isFinitePoint({ theta, cost, gradient }: CostPoint): boolean {
  let sum = cost;
  for (let j = 0; j < theta.length; j++) sum += theta[j] * theta[j] + gradient[j];
  return Number.isFinite(sum);
}

/** `start` is in the data's units. */
export async function createStartingPoint(
  objective: Objective,
  start: number[] | undefined,
  context: TaskContext,
): Promise<CostPoint> {
  const createStartError = (message: string): InputError<RunChange> =>
    new InputError('bad-start', message, [
      {
        label: objective.defaultStart ? 'Use the usual start' : 'Start from zero',
        change: { run: { start: undefined } },
      },
    ]);
  if (start && start.length !== objective.size) {
    throw createStartError(
      `The start has ${formatQuantity(start.length, 'value')}, but the model has ${formatQuantity(objective.size, 'term')}.`,
    );
  }
  const theta = start
    ? objective.fromDataUnits(start)
    : (objective.defaultStart?.slice() ?? new Float64Array(objective.size));
  const point = await objective.evaluate(theta, context);
  if (!isFinitePoint(point))
    throw createStartError(
      `The cost at the start is ${objective.residuals ? 'undefined' : 'too large to compute'}.`,
    );
  return point;
}
