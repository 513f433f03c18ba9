import gammaln from '@stdlib/math-base-special-gammaln';

const cache: number[] = [];

/** ln(count!), extended to fractions by the gamma function. */
export const computeLogFactorial = (count: number): number =>
  Number.isInteger(count) && count < 1000 ? (cache[count] ??= gammaln(count + 1)) : gammaln(count + 1);
