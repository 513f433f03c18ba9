import { expect, test } from 'vitest';
import { createRandomIntegers, drawStratifiedSample } from '#shared/numeric/random';

test('draws repeat with their seed, and neighbouring seeds are unrelated', () => {
  const firsts = Array.from({ length: 1200 }, (_, seed) => createRandomIntegers(seed)(6));
  expect(createRandomIntegers(7)(6)).toBe(firsts[7]);
  for (let face = 0; face < 6; face++)
    expect(Math.abs(firsts.filter((first) => first === face).length - 200)).toBeLessThan(50);
});

test('a stratified sample takes one index from each stratum, and does not alias with a period', () => {
  const sample = [...drawStratifiedSample(1000, 100)];
  expect(sample.map((index) => Math.floor(index / 10))).toEqual(sample.map((_, index) => index));
  expect(new Set(sample.map((index) => index % 10)).size).toBe(10);
  expect([...drawStratifiedSample(3, 100)]).toEqual([0, 1, 2]);
});
