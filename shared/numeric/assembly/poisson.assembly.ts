/** The Poisson loss and its derivatives, for the log link. */
import { computeDecay } from './logistic.assembly';
import { loadVector } from './vectors.assembly';

const TABLE_LENGTH: i32 = 256;
/** y·ln y − y for small counts, filled on the first call. */
const SATURATED = memory.data(8 * TABLE_LENGTH, 8);

export function poissonLoss(
  slopes: usize,
  curvatures: usize,
  eta: usize,
  response: usize,
  weights: usize,
  length: usize,
): f64 {
  if (load<f64>(SATURATED, 8) == 0) {
    for (let y = 1; y < TABLE_LENGTH; y++) store<f64>(SATURATED + 8 * y, y * (Math.log(y) - 1));
  }
  const zero = f64x2.splat(0);
  const one = f64x2.splat(1);
  for (let i: usize = 0; i < length; i += 16) {
    const x = loadVector(eta + i);
    const decay = computeDecay(x);
    v128.store(curvatures + i, v128.bitselect(f64x2.div(one, decay), decay, f64x2.gt(x, zero)));
  }
  let total: f64 = 0;
  for (let i: usize = 0; i < length; i += 8) {
    const x = load<f64>(eta + i);
    const y = load<f64>(response + i);
    const w = load<f64>(weights + i);
    const mean = load<f64>(curvatures + i);
    if (y < TABLE_LENGTH) total += w * (mean - y * x + load<f64>(SATURATED + 8 * <usize>y));
    else {
      // This form does not cancel for a large count.
      const logRatio = x - Math.log(y);
      total += w * y * (Math.expm1(logRatio) - logRatio);
    }
    store<f64>(slopes + i, w * (mean - y));
    store<f64>(curvatures + i, w * mean);
  }
  return total;
}
