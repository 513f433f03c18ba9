import { createRandomIntegers } from '../../numeric/random';
import { getReportedTheta, runLoop, takeStep, type Exercise } from './exercise';

/** The relative error put into each gradient: some hundreds of times that of any order of summation. */
const PERTURBATION = 1e-13;
const PERTURBED_RUN_COUNT = 2;
/** A run is sensitive once the perturbation has changed its predictions by this fraction. */
const SENSITIVITY_THRESHOLD = 1e-5;
const SAFETY_FACTOR = 10;

export interface RoundingSensitivity {
  /** Whether rounding errors were amplified at any step, so that two correct programs can disagree. */
  isSensitive: boolean;
  /** How far each reported θⱼ of another correct program may be from ours. Zeros where sensitive. */
  tolerances: Float64Array;
  correctTheta: Float64Array;
}

/** Runs correct code beside copies whose gradients are perturbed as rounding would, and compares them. */
export async function measureSensitivity(exercise: Exercise): Promise<RoundingSensitivity> {
  const { features, errors } = exercise.magnitudes;
  const computeNorm = (getValue: (j: number) => number): number =>
    features.reduce((sum, magnitude, j) => sum + magnitude * Math.abs(getValue(j)), 0);
  const drawInteger = createRandomIntegers(1);
  const copies = Array.from({ length: PERTURBED_RUN_COUNT }, () => exercise.start.slice());
  let isSensitive = false;
  const final = await runLoop(exercise, async (theta) => {
    const noise = PERTURBATION * (errors + computeNorm((j) => theta[j]));
    await takeStep(exercise, theta);
    const threshold = SENSITIVITY_THRESHOLD * (errors + computeNorm((j) => theta[j]));
    for (const copy of isSensitive ? [] : copies) {
      await takeStep(
        exercise,
        copy,
        (loss, penalty, j) => loss + penalty + noise * features[j] * (drawInteger(2001) / 1000 - 1),
      );
      isSensitive ||= computeNorm((j) => copy[j] - theta[j]) > threshold;
    }
  });
  const [theta, ...others] = [final, ...copies].map((theta) => getReportedTheta(exercise, theta));
  const tolerances = theta.map((value, j) =>
    isSensitive ? 0 : SAFETY_FACTOR * Math.max(...others.map((other) => Math.abs(other[j] - value))),
  );
  return { isSensitive, tolerances, correctTheta: theta };
}
