import { addScaled } from '../numeric/vectors';

/** 1, ½, ¼, … */
const HALVED_LENGTHS = Array.from({ length: 31 }, (_, index) => 0.5 ** index);

/** Backtracking for Newton's method: the first trial at `start` − length·`step` that is accepted, or null. */
export async function takeDampedStep<Trial>(
  start: Float64Array,
  step: Float64Array,
  evaluate: (position: Float64Array, length: number) => Promise<Trial>,
  isAccepted: (trial: Trial, length: number) => boolean,
  lengths = HALVED_LENGTHS,
): Promise<{ point: Trial; passes: number } | null> {
  for (const [index, length] of lengths.entries()) {
    const point = await evaluate(addScaled(start, -length, step), length);
    if (isAccepted(point, length)) return { point, passes: index + 1 };
  }
  return null;
}
