import type { CostPoint } from '../objective/objective';
import type { Trace } from './run';

/** The last recorded step at or before `step`. */
export function findStepIndex({ iterations }: Trace, step = Infinity): number {
  let [low, high] = [0, iterations.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (iterations[middle] <= step) low = middle;
    else high = middle - 1;
  }
  return low;
}

export const getTracePoint = ({ size, thetas, costs, gradients }: Trace, index: number): CostPoint => ({
  theta: thetas.slice(index * size, (index + 1) * size),
  cost: costs[index],
  gradient: gradients.slice(index * size, (index + 1) * size),
});
