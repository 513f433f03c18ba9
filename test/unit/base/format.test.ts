import { expect, test } from 'vitest';
import {
  formatQuantity,
  formatNumber,
  formatList,
  formatSubscript,
  formatSuperscript,
} from '#shared/base/format';

test.each([
  [0.06388117, '0.06388'],
  [-3.4931826, '−3.493'],
  [89597.9095, '89598'],
  [9999.96, '10000'],
  [1.5e-7, '1.5e−7'],
  [-2.5e12, '−2.5e12'],
  [-0, '0'],
  [-Infinity, '−∞'],
  [NaN, '–'],
  [null, '–'],
])('%s reads as %s', (value, text) => {
  expect(formatNumber(value)).toBe(text);
});

test('counts, lists and indices read as prose', () => {
  expect([formatQuantity(1, 'row'), formatQuantity(1_500_000, 'step')]).toEqual(['1 row', '1,500,000 steps']);
  expect([formatList(['a']), formatList(['a', 'b', 'c'], 'or')]).toEqual(['a', 'a, b or c']);
  expect(`θ${formatSubscript(10)}x${formatSuperscript(12)}`).toBe('θ₁₀x¹²');
});
