import type { Run } from '../../solvers/run';
import { getTracePoint } from '../../solvers/trace';

/** A row for each recorded step, with θ and the gradient in the solver's coordinates. */
export function tabulateTrace(
  { trace, settings }: Run,
  termNames: string[],
): { header: string[]; rows: number[][] } {
  const listHeadings = (quantity: string): string[] =>
    termNames.map((name) => `${settings.scale ? 'scaled ' : ''}${quantity} ${name}`);
  return {
    header: ['iteration', 'cost', ...listHeadings('theta'), ...listHeadings('gradient')],
    rows: Array.from(trace.iterations, (iteration, index) => {
      const { cost, theta, gradient } = getTracePoint(trace, index);
      return [iteration, cost, ...theta, ...gradient];
    }),
  };
}
