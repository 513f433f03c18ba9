/**
 * ECMAScript leaves the last bits of `Math.exp`, `Math.log`, `**` and the trigonometric functions to the engine.
 * stdlib computes them from IEEE 754 arithmetic alone, so simulated data is the same in every engine.
 */
import atan from '@stdlib/math-base-special-atan';
import cos from '@stdlib/math-base-special-cos';
import erfc from '@stdlib/math-base-special-erfc';
import exp from '@stdlib/math-base-special-exp';
import expm1 from '@stdlib/math-base-special-expm1';
import ln from '@stdlib/math-base-special-ln';
import log1p from '@stdlib/math-base-special-log1p';
import pow from '@stdlib/math-base-special-pow';
import sin from '@stdlib/math-base-special-sin';
import { defineFunction, roundToDigits, rowFunctions } from '../table/expressions/functions';

const replacements: Record<string, (a: number, b: number) => number> = {
  '^': (a, b) => pow(a, b),
  exp,
  expm1,
  log: ln,
  log1p,
  log2: (a) => ln(a) / Math.LN2,
  log10: (a) => ln(a) / Math.LN10,
  sin,
  cos,
  tan: (a) => sin(a) / cos(a),
  asin: (a) => atan(a / Math.sqrt((1 - a) * (1 + a))),
  acos: (a) => 2 * atan(Math.sqrt((1 - a) / (1 + a))),
  atan,
  sinh: (a) => (expm1(a) - expm1(-a)) / 2,
  cosh: (a) => (exp(a) + exp(-a)) / 2,
  tanh: (a) => Math.sign(a) / (1 + 2 / expm1(2 * Math.abs(a))),
  round: (a, b) => roundToDigits(a, pow(10, Math.abs(b)), b < 0),
};

/** The expression language's functions, with the engine-dependent ones replaced. */
export const portableFunctions = new Map([
  ...rowFunctions,
  ...Object.entries(replacements).map(([name, apply]) => [name, defineFunction(apply)] as const),
]);

/** `Link.invert`, by the link's name. */
export const portableInverseLinks: Record<string, (eta: number) => number> = {
  identity: (eta) => eta,
  log: exp,
  logit: (eta) => 1 / (1 + exp(-eta)),
  probit: (eta) => erfc(-eta * Math.SQRT1_2) / 2,
  cloglog: (eta) => -expm1(-exp(eta)),
  inverse: (eta) => 1 / eta,
  'inverse-square': (eta) => 1 / Math.sqrt(eta),
  sqrt: (eta) => (eta < 0 ? NaN : eta * eta),
};
