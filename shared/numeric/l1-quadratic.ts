import type { TaskContext } from '../base/task-context';
import { softThreshold } from './l1-norm';
import { getDiagonal } from './square-matrix';
import { UpdatableCholesky } from './updatable-cholesky';

/** A pivot below this fraction of the terms that cancel in it is rounding error. */
const RANK_TOLERANCE = 1e-14;
const CONCAVITY_TOLERANCE = 1e-10;
/** The rounding error of a gradient, relative to the terms that cancel in it and to its L1 weight. */
const GRADIENT_TOLERANCE = 1e-14;
const WEIGHT_TOLERANCE = 1e-11;

/** Some coordinates, and the rate at which each changes. */
interface Direction {
  indices: number[];
  rates: Float64Array;
  /** Whether the curvature along it is negative beyond rounding error. */
  isConcave?: boolean;
}

/**
 * Minimises a convex quadratic plus Σ weightsⱼ·|xⱼ| by an active-set method (Osborne, Presnell and Turlach, 2000).
 * A sweep of coordinate descent activates the zeros that violate the KKT conditions. Newton steps then solve exactly for
 * the active coordinates, and deactivate any that reaches 0. The factor is kept between calls, so a path of weights
 * costs about one factorisation. The Hessian may be singular.
 */
export class L1QuadraticSolver {
  readonly factor: UpdatableCholesky;
  private readonly diagonal: Float64Array;
  private point!: Float64Array;
  /** Of the quadratic alone, at `point`. */
  gradient!: Float64Array;
  private weights!: Float64Array;

  constructor(
    readonly hessian: Float64Array,
    private readonly size: number,
  ) {
    this.factor = new UpdatableCholesky(hessian, size);
    this.diagonal = Float64Array.from(getDiagonal(hessian, size));
  }

  /** @param gradient of the quadratic at `start`. Returns null where the minimum is not finite, or not resolved. */
  async solve(
    start: Float64Array,
    gradient: Float64Array,
    weights: Float64Array,
    context: TaskContext,
  ): Promise<Float64Array | null> {
    const { factor, size } = this;
    [this.point, this.gradient, this.weights] = [start.slice(), gradient.slice(), weights];
    for (const index of factor.indices.filter((index) => !this.isActive(index))) factor.remove(index);
    for (let iteration = 0; iteration < 100 + 10 * size; iteration++) {
      const factored = new Set(factor.indices);
      const pending = [...weights.keys()].filter((index) => this.isActive(index) && !factored.has(index));
      for (const [count, index] of pending
        .sort((a, b) => Math.sign(weights[a]) - Math.sign(weights[b]))
        .entries()) {
        if (count % 64 === 63) await context.checkpoint('Solving', null);
        if (this.addToFactor(index) === 'unbounded') return null;
      }
      // At the start the factored coordinates are nearly optimal, so activating first saves a Newton step.
      if (iteration === 0 && pending.length === 0 && this.activateViolators()) continue;
      const hasTies = weights.filter((_, index) => this.isActive(index)).length > factor.indices.length;
      let removedCount = 0;
      while (this.takeNewtonStep()) if (++removedCount % 16 === 0) await context.checkpoint('Solving', null);
      if (!this.point.every(Number.isFinite)) return null;
      // A removal can make a tied coordinate independent, and then it must be solved for too.
      if (!this.activateViolators() && !(hasTies && removedCount > 0)) return this.point;
    }
    return null;
  }

  /** The coordinates, outside the factor, along which the last minimum extends at no cost. */
  listTiedIndices(): number[] {
    const { gradient, weights } = this;
    const factored = new Set(this.factor.indices);
    return [...weights.keys()].filter(
      (index) =>
        !factored.has(index) &&
        Math.abs(gradient[index]) >= (1 - 1e-8) * weights[index] &&
        this.findNullDirection(index, this.factor.project(index)) !== null,
    );
  }

  private isActive(index: number): boolean {
    return this.point[index] !== 0 || this.weights[index] === 0;
  }

  private getSlope(index: number): number {
    return this.gradient[index] + Math.sign(this.point[index]) * this.weights[index];
  }

  /** Returns the function that bounds the rounding error of a coordinate's slope. */
  private createTolerance(): (index: number) => number {
    const { diagonal, weights } = this;
    const magnitude = this.point.reduce(
      (sum, value, j) => (value && weights[j] > 0 ? sum + Math.abs(value) * Math.sqrt(diagonal[j]) : sum),
      0,
    );
    return (index) =>
      GRADIENT_TOLERANCE * magnitude * Math.sqrt(Math.abs(diagonal[index])) +
      WEIGHT_TOLERANCE * weights[index];
  }

  private setCoordinate(index: number, value: number): void {
    const { hessian, size, gradient } = this;
    const change = value - this.point[index];
    this.point[index] = value;
    if (change !== 0)
      for (let j = 0, k = index * size; j < size; j++, k++) gradient[j] += change * hessian[k];
  }

  /** Moves up to `maxLength`, or until a penalised coordinate reaches 0. Returns that coordinate, or −1. */
  private moveAlong({ indices, rates }: Direction, maxLength: number): number {
    const { point, weights } = this;
    let [length, blocking] = [maxLength, -1];
    indices.forEach((index, i) => {
      const distance = -point[index] / rates[i];
      if (weights[index] > 0 && distance >= 0 && distance <= length) [length, blocking] = [distance, index];
    });
    if (length === Infinity) return -1;
    indices.forEach((index, i) =>
      this.setCoordinate(index, index === blocking ? 0 : point[index] + length * rates[i]),
    );
    for (const index of this.factor.indices.filter((index) => !this.isActive(index)))
      this.factor.remove(index);
    return blocking;
  }

  /** The direction of no curvature that `index` has with the factored coordinates; null where it is independent. */
  private findNullDirection(
    index: number,
    { row, pivot }: { row: Float64Array; pivot: number },
  ): Direction | null {
    const { factor, diagonal } = this;
    if (pivot > 1e-4 * Math.abs(diagonal[index])) return null;
    const indices = [...factor.indices, index];
    const rates = factor.solveUpper(row.slice()).fill(-1, -1);
    const cancellation = rates.reduce(
      (sum, rate, i) => sum + rate * rate * Math.abs(diagonal[indices[i]]),
      0,
    );
    return pivot > RANK_TOLERANCE * cancellation
      ? null
      : { indices, rates, isConcave: pivot < -CONCAVITY_TOLERANCE * cancellation };
  }

  /** A dependent coordinate first moves along its null direction, until it or another is 0. On a tie it stays out. */
  private addToFactor(index: number): 'done' | 'unbounded' {
    while (this.isActive(index)) {
      const projection = this.factor.project(index);
      const direction = this.findNullDirection(index, projection);
      if (!direction) {
        this.factor.append(index, projection);
        break;
      }
      if (direction.isConcave) return 'unbounded';
      const { indices, rates } = direction;
      const getTolerance = this.createTolerance();
      const slope = rates.reduce((sum, rate, i) => sum + rate * this.getSlope(indices[i]), 0);
      const tolerance = rates.reduce((sum, rate, i) => sum + Math.abs(rate) * getTolerance(indices[i]), 0);
      if (Math.abs(slope) <= tolerance) break;
      if (this.moveAlong({ indices, rates: rates.map((rate) => -Math.sign(slope) * rate) }, Infinity) < 0)
        return 'unbounded';
    }
    return 'done';
  }

  /** Returns whether a coordinate reached 0 before the step was complete. */
  private takeNewtonStep(): boolean {
    const { factor } = this;
    const rates = new Float64Array(factor.indices.length).map((_, i) => -this.getSlope(factor.indices[i]));
    return (
      this.moveAlong({ indices: factor.indices, rates: factor.solveUpper(factor.solveLower(rates)) }, 1) >= 0
    );
  }

  /** One sweep of coordinate descent over the zeros. Returns whether any moved. */
  private activateViolators(): boolean {
    const { gradient, weights, diagonal } = this;
    const getTolerance = this.createTolerance();
    const getExcess = (index: number): number =>
      this.isActive(index) ? 0 : Math.abs(gradient[index]) - weights[index] - getTolerance(index);
    const violators = [...weights.keys()].filter((index) => getExcess(index) > 0);
    for (const index of violators) {
      if (getExcess(index) <= 0) continue;
      this.setCoordinate(index, softThreshold(-gradient[index], weights[index]) / Math.abs(diagonal[index]));
    }
    return violators.length > 0;
  }
}
