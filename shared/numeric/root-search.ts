const MAX_EVALUATIONS = 200;
/** The limit on the growth of the trial point until the root is bracketed. */
const MAX_EXPANSION = 4;

/**
 * Finds the positive root of an increasing function that is negative at 0, by secant steps with bisection as the
 * safeguard. The caller evaluates the function at `point` and passes the value to `update`, so it may be asynchronous.
 */
export class RootSearch {
  private lower = 0;
  private upper = Infinity;
  private previousPoint = 0;
  private evaluationCount = 0;

  constructor(
    private previousValue: number,
    public point: number,
    private readonly relativeTolerance: number,
  ) {}

  /** Moves `point`, and returns whether the search has ended. A `value` of NaN counts as positive. */
  update(value: number): boolean {
    const { point } = this;
    if (value === 0) return true;
    if (value < 0) this.lower = point;
    else this.upper = point;
    const secant = point - (value * (point - this.previousPoint)) / (value - this.previousValue);
    const fallback = this.upper === Infinity ? MAX_EXPANSION * point : (this.lower + this.upper) / 2;
    const isSafe = secant >= this.lower && secant <= Math.min(this.upper, MAX_EXPANSION * point);
    [this.previousPoint, this.previousValue] = [point, value];
    this.point = isSafe ? secant : fallback;
    const hasConverged = Math.abs(this.point - point) <= this.relativeTolerance * point;
    return hasConverged || ++this.evaluationCount === MAX_EVALUATIONS;
  }
}
