import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseTheta, parseEnteredTheta } from '#shared/analysis/run/parse-theta';

test.each([
  '-3.63, 1.17',
  '-3.63,1.17',
  '−3.63; 1.17',
  '-3,63 1,17',
  '-3,63; 1,17',
  '-3,630, 1,170',
  'theta =\n\n  -3.63\n   1.17\n',
  'theta0 = -3.63, theta1 = 1.17',
  'theta(1) = -3.63 theta(2) = 1.17',
  'θ₀ = −3.63, θ₁ = 1.17',
  'Theta found by gradient descent: -3.63 1.17',
  'array([[-3.63],\n       [ 1.17]])',
  '[np.float64(-3.63), np.float64(1.17)]',
  '[1] -3.63  1.17',
  '      [,1]\n[1,] -3.63\n[2,]  1.17',
  '      [,1] [1,] -3.63 [2,]  1.17',
  'c(-3.63, 1.17)',
  'w = 1.17, b = -3.63',
  'b = -3.63, w = 1.17',
  'theta 0: -3.63 theta 1: 1.17',
  'w,b found by gradient descent: 1.17 -3.63',
  '-3.63e+00 11.7e-1',
])('%j is read as (−3.63, 1.17)', (text) => {
  expect(parseTheta(text, 2)).toEqual([-3.63, 1.17]);
});

test('the last digit typed sets the precision, under MATLAB’s common factor too', () => {
  const getUnits = (text) => parseEnteredTheta(text, [3]).map(({ unit }) => Number(unit.toPrecision(1)));
  expect(getUnits('12 0.50 1.234e-3')).toEqual([1, 0.01, 1e-6]);
  expect(getUnits('1.0e+05 *\n 3.4041\n 1.1063\n -0.0665')).toEqual([10, 10, 10]);
  expect(parseTheta('1.0e+05 * 3.5 -0.25', 2)).toEqual([350_000, -25_000]);
});

test('thousands separators beside a decimal point are not taken for a list', () => {
  expect(parseTheta('340,412.66 -6,649.47', 2)).toEqual([340_412.66, -6649.47]);
});

test.each([
  ['1 2 3', 'θ needs 2 values, one for each term, but 3 were given.'],
  ['1 two', '“two” is not a number.'],
  ['1 NaN', 'Every value of θ must be finite.'],
])('%j is rejected', (text, message) => {
  expect(() => parseTheta(text, 2)).toThrow(message);
});

// Printed by the real programs: see make.sh there.
const printedDirectory = new URL('../../../fixtures/printed-theta/', import.meta.url);
const printedTheta = [-3.6303, 1.1664, 0.51, 12.25, -0.07, 0, 4.5, -8.125, 0.333, 2, -1.75, 6.02];

test.each(readdirSync(printedDirectory).filter((name) => name.endsWith('.txt')))('%s is read', (name) => {
  const values = parseEnteredTheta(readFileSync(new URL(name, printedDirectory), 'utf8'), [12, 11]);
  expect(values).toHaveLength(12);
  values.forEach(({ value, unit }, j) =>
    expect(Math.abs(value - printedTheta[j])).toBeLessThanOrEqual(Math.min(unit, 0.001) / 2 + 1e-12),
  );
});

test('a pandas index is never taken for values', () => {
  expect(() => parseTheta('0   -3.63\n1    1.17\ndtype: float64', 4)).toThrow('but 2 were given');
});
