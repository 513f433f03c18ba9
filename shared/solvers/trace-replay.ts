import type { Run } from './run';

/**
 * The evaluations of an earlier run on the same objective. A run that differs from it only in length reaches the same θ,
 * bit for bit, and takes the cost and the gradient from here.
 */
export class TraceReplay {
  /** The index of the next recorded step. */
  private index = 1;

  constructor(private readonly run: Run) {}

  /** The time that the earlier run spent on the replayed steps. */
  get milliseconds(): number {
    return (this.run.milliseconds * (this.index - 1)) / (this.run.iterations || 1);
  }

  /** If `theta` is that of the next recorded step, writes its gradient and returns its cost. */
  readCost(theta: Float64Array, gradient: Float64Array): number | undefined {
    const { size, thetas, gradients, costs } = this.run.trace;
    const start = this.index * size;
    for (let j = 0; j < size; j++) if (theta[j] !== thetas[start + j]) return undefined;
    for (let j = 0; j < size; j++) gradient[j] = gradients[start + j];
    return costs[this.index++];
  }
}
