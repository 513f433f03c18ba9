/** The proximal operator of threshold·|x|: `value` moved towards 0 by `threshold`, and no further than 0. */
export const softThreshold = (value: number, threshold: number): number =>
  value > threshold ? value - threshold : value < -threshold ? value + threshold : value - value;

/** Σ weightsⱼ·|valuesⱼ|, or 0 without weights. */
export function computeL1Norm(values: ArrayLike<number>, weights?: Float64Array): number {
  let sum = 0;
  if (weights) for (let j = 0; j < weights.length; j++) sum += weights[j] * Math.abs(values[j]);
  return sum;
}

/** The subgradient of least magnitude of f(x) + weight·|x|, given f′(x). It is 0 where the KKT condition holds. */
export const computeSubgradient = (value: number, slope: number, weight: number): number =>
  value === 0 ? softThreshold(slope, weight) : slope + Math.sign(value) * weight;
