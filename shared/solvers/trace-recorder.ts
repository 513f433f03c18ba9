import type { CostPoint } from '../objective/objective';
import type { Trace } from './run';

/** About 8 MB a run: every one of 20,000 steps up to 24 terms, and 1,000 steps at 500 terms. */
const MAX_VALUES = 1_002_000;
const MAX_STEPS = 20_004;

/**
 * Records a run in bounded memory. The first quarter of the capacity keeps the initial steps, where θ changes most.
 * When the remainder is full, it is decimated by 2 and the stride doubles.
 */
export class TraceRecorder {
  private readonly trace: Trace;
  private count = 0;
  private stride = 1;
  private nextIteration = 0;

  constructor(size: number, maxSteps: number) {
    const capacity = Math.min(maxSteps + 2, MAX_STEPS, Math.floor(MAX_VALUES / (2 * size + 2)));
    this.trace = {
      size,
      iterations: new Float64Array(capacity),
      costs: new Float64Array(capacity),
      thetas: new Float64Array(capacity * size),
      gradients: new Float64Array(capacity * size),
    };
  }

  record(iteration: number, point: CostPoint): void {
    if (iteration < this.nextIteration) return;
    this.append(iteration, point);
    if (this.count === this.trace.costs.length) this.decimate();
    this.nextIteration = iteration + this.stride;
  }

  /** The last point is always kept. */
  finish(iteration: number, point: CostPoint): Trace {
    if (this.trace.iterations[this.count - 1] !== iteration) this.append(iteration, point);
    const { size, iterations, costs, thetas, gradients } = this.trace;
    return {
      size,
      iterations: iterations.subarray(0, this.count),
      costs: costs.subarray(0, this.count),
      thetas: thetas.subarray(0, this.count * size),
      gradients: gradients.subarray(0, this.count * size),
    };
  }

  private append(iteration: number, { theta, cost, gradient }: CostPoint): void {
    const { size, iterations, costs, thetas, gradients } = this.trace;
    const index = this.count++;
    iterations[index] = iteration;
    costs[index] = cost;
    for (let j = 0; j < size; j++) {
      thetas[index * size + j] = theta[j];
      gradients[index * size + j] = gradient[j];
    }
  }

  private decimate(): void {
    const { size, iterations, costs, thetas, gradients } = this.trace;
    const initialCount = Math.floor(this.count / 4);
    let kept = initialCount;
    for (
      let index = initialCount + ((this.count - 1 - initialCount) % 2);
      index < this.count;
      index += 2, kept++
    ) {
      iterations[kept] = iterations[index];
      costs[kept] = costs[index];
      thetas.copyWithin(kept * size, index * size, (index + 1) * size);
      gradients.copyWithin(kept * size, index * size, (index + 1) * size);
    }
    this.count = kept;
    this.stride = Math.max(2 * this.stride, iterations[kept - 1] - iterations[kept - 2]);
  }
}
