import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';

/** Park and Miller's generator is exact in doubles, so an exported script can repeat it in any language. */
const parkMiller = { multiplier: 48_271, modulus: 2_147_483_647 } as const;

/** The remainder is computed with `Math.floor`, since `%` on a double is a slow call. */
function advanceState(state: number): number {
  const product = state * parkMiller.multiplier;
  return (product - Math.floor(product / parkMiller.modulus) * parkMiller.modulus) | 0;
}

/** Gives an integer from 0 up to, but not including, `bound`. */
export type RandomIntegers = (bound: number) => number;

/** The generator's first state, scrambled so that neighbouring seeds give unrelated streams. */
export const createInitialState = (seed: number): number =>
  uniformInt(mersenne(seed), 1, parkMiller.modulus - 1);

export function createRandomIntegers(seed: number): RandomIntegers {
  let state = createInitialState(seed);
  return (bound) => {
    state = advanceState(state);
    return state % bound;
  };
}

/** `size` ascending indices below `count`, one from each equal stratum, so that no period in the data aliases. */
export function drawStratifiedSample(count: number, size: number): Int32Array {
  const sample = new Int32Array(Math.min(count, size));
  for (let index = 0, state = 1; index < sample.length; index++) {
    const start = Math.floor((index * count) / sample.length);
    const end = Math.floor(((index + 1) * count) / sample.length);
    state = advanceState(state);
    sample[index] = start + (state % (end - start));
  }
  return sample;
}

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** The golden-ratio low-discrepancy sequence in [0, 1). */
export const getQuasiRandom = (index: number): number => (index * GOLDEN_RATIO) % 1;
