import { addScaled, dot } from '../../numeric/vectors';
import type { CostPoint } from '../../objective/objective';
import { runWolfeSearch } from '../line-search';
import type { Solver } from '../solver';

/** The number of correction pairs (s, y) that are kept. */
export const HISTORY_LENGTH = 10;

/** An estimate of the inverse Hessian from the latest steps, applied by the two-loop recursion in O(p) per pair. */
export class LimitedMemoryInverse {
  private readonly pairs: { s: Float64Array; y: Float64Array; sy: number }[] = [];
  /** γ = sᵀy / yᵀC₀y of the latest pair. */
  private initialScale = 1;

  /** @param precondition applies the initial estimate C₀. */
  constructor(
    private readonly precondition: (vector: Float64Array) => Float64Array,
    private readonly historyLength = HISTORY_LENGTH,
  ) {}

  addStep(from: Omit<CostPoint, 'cost'>, to: Omit<CostPoint, 'cost'>): void {
    const [s, y] = [addScaled(to.theta, -1, from.theta), addScaled(to.gradient, -1, from.gradient)];
    const sy = dot(s, y);
    if (!(sy > 0)) return;
    this.initialScale = sy / dot(y, this.precondition(y));
    if (this.pairs.push({ s, y, sy }) > this.historyLength) this.pairs.shift();
  }

  /** −C∇J. */
  computeDirection(gradient: Float64Array): Float64Array {
    const { pairs } = this;
    const weights = new Float64Array(pairs.length);
    let direction: Float64Array = gradient.map((slope) => -slope);
    for (let k = pairs.length - 1; k >= 0; k--) {
      weights[k] = dot(pairs[k].s, direction) / pairs[k].sy;
      direction = addScaled(direction, -weights[k], pairs[k].y);
    }
    direction = this.precondition(direction).map((value) => this.initialScale * value);
    pairs.forEach(
      ({ s, y, sy }, k) => (direction = addScaled(direction, weights[k] - dot(y, direction) / sy, s)),
    );
    return direction;
  }
}

/**
 * Limited-memory BFGS (Liu and Nocedal, 1989). It is BFGS with C rebuilt from the last few steps, so it stores
 * O(p) numbers and not p²:
 *
 *     θ ← θ − t C ∇J(θ)        t from a Wolfe line search
 *
 * C₀ is one over each term's own curvature, so the columns' units do not matter.
 */
export const limitedMemoryBfgs: Solver = {
  label: 'Limited-memory BFGS',
  shortLabel: 'L-BFGS',
  uses: ['iterations', 'start'],
  variantOf: 'bfgs',

  async createStepper(objective) {
    const curvatures = objective.curvatureBound.getDiagonal();
    const inverse = new LimitedMemoryInverse((vector) => vector.map((value, j) => value / curvatures[j]));
    return {
      automaticSteps: 5000 + 10 * objective.size,
      step: {
        async search(point, context) {
          const move = await runWolfeSearch(
            objective,
            point,
            inverse.computeDirection(point.gradient),
            context,
          );
          if (move) inverse.addStep(point, move.point);
          return move;
        },
      },
    };
  },
};
