import { expect, test } from 'vitest';
import { parseAnswer } from '#shared/documents/lesson/typed-answer';

test.each([
  [' 0.25 ', [0.25]],
  ['.25', [0.25]],
  ['0,25', [0.25]],
  ['0,250', [0.25]],
  ['−3.2', [-3.2]],
  ['- 3.2', [-3.2]],
  ['1.500', [1.5]],
  ['1,500', [1500, 1.5]],
  ['1.234,5', [1234.5]],
  ['1 234,5', [1234.5]],
  ['1e-3', [0.001]],
  ['1,2E−3', [0.0012]],
  ['1.2×10^-3', [0.0012]],
  ['1.2 x 10^(-3)', [0.0012]],
  ['1.2*10**3', [1200]],
  ['1.2·10⁻³', [0.0012]],
  ['10^-3', [0.001]],
  ['1/4', [0.25]],
  ['85 %', [0.85, 85]],
  ['θ₁ = 0.07', [0.07]],
  ['≈0.07', [0.07]],
  ['[1] 0.07', [0.07]],
  ['0.07 m/year', [0.07]],
  ['0.07m', [0.07]],
  ['0.07.', [0.07]],
])('“%s” is read as %j', (text, values) => {
  expect(parseAnswer(text)).toEqual(values);
});

test.each([
  '',
  'none',
  '0.1 or 0.2',
  '0.1, 0.2',
  'p < 0.001',
  'p <= 0.001',
  'a = 1, b = 2',
  '2 million',
  '5 k',
  '1/0',
  '1e999',
  'NaN',
  '1.2×10',
])('“%s” is not one number', (text) => expect(parseAnswer(text)).toEqual([]));

test('a percentage of a fraction has one meaning', () => {
  expect(parseAnswer('85%', true)).toEqual([0.85]);
});
