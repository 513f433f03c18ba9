const INTERVALS_PER_UNIT = 32;
const MAX_MAGNITUDE = 16;
const INTERVAL_COUNT = 2 * MAX_MAGNITUDE * INTERVALS_PER_UNIT;
/** Chebyshev nodes in [0, 1], rounded to few bits so that the function's arguments are exact. */
const NODES = [1, 11, 28, 52, 76, 100, 117, 127].map((node) => node / 128);
const [T0, T1, T2, T3, T4, T5, T6] = NODES;
/** At an interval's ends, where the interpolation error is largest. */
const MAX_RELATIVE_ERROR = 1e-14;

const [UNBUILT, INTERPOLATED, DIRECT] = [0, 1, 2];

/**
 * A smooth function that is expensive to call, interpolated to rounding error by a polynomial on each short interval.
 * An interval is built on first use. Where the polynomial misses `MAX_RELATIVE_ERROR`, the function itself is called.
 */
export class PiecewisePolynomial {
  private readonly states = new Uint8Array(INTERVAL_COUNT);
  /** Newton's divided differences, for each interval. */
  private readonly coefficients = new Float64Array(NODES.length * INTERVAL_COUNT);

  constructor(private readonly compute: (x: number) => number) {}

  evaluate(x: number): number {
    if (!(Math.abs(x) < MAX_MAGNITUDE)) return this.compute(x);
    const start = Math.floor(x * INTERVALS_PER_UNIT);
    const interval = (start + INTERVAL_COUNT / 2) | 0;
    if (this.states[interval] === UNBUILT) this.buildInterval(interval, start);
    return this.states[interval] === INTERPOLATED
      ? this.interpolate(interval, x * INTERVALS_PER_UNIT - start)
      : this.compute(x);
  }

  private interpolate(interval: number, t: number): number {
    const c = this.coefficients;
    const k = 8 * interval;
    const tail = c[k + 4] + (t - T4) * (c[k + 5] + (t - T5) * (c[k + 6] + (t - T6) * c[k + 7]));
    return c[k] + (t - T0) * (c[k + 1] + (t - T1) * (c[k + 2] + (t - T2) * (c[k + 3] + (t - T3) * tail)));
  }

  private buildInterval(interval: number, start: number): void {
    const computeAt = (t: number): number => this.compute((start + t) / INTERVALS_PER_UNIT);
    const differences = NODES.map(computeAt);
    for (let order = 1; order < NODES.length; order++)
      for (let k = NODES.length - 1; k >= order; k--)
        differences[k] = (differences[k] - differences[k - 1]) / (NODES[k] - NODES[k - order]);
    this.coefficients.set(differences, NODES.length * interval);
    const isAccurate = [0, 1].every(
      (t) => Math.abs(this.interpolate(interval, t) / computeAt(t) - 1) <= MAX_RELATIVE_ERROR,
    );
    this.states[interval] = isAccurate ? INTERPOLATED : DIRECT;
  }
}
