/** The functions and operators that act on each row. NaN is R's NA, and follows R's rules. */

/** Writes `count` results to `target`. An argument that the function lacks is a copy of the first. */
export type BlockKernel = (
  target: Float64Array,
  count: number,
  a: Float64Array,
  b: Float64Array,
  c: Float64Array,
) => void;

export interface RowFunction {
  arity: number;
  evaluateBlock: BlockKernel;
  /** Its partial derivatives by the arguments a and b, where f is its value. Absent where it is not smooth. */
  derivatives?: string[];
  /** Whether its arguments may be text, as codes of one dictionary. */
  acceptsText?: boolean;
}

/** For the less common functions: a shared loop cannot inline `apply`, and is a few times slower. */
export const defineFunction = (
  apply: (a: number, b: number, c: number) => number,
  ...derivatives: string[]
): RowFunction => ({
  arity: apply.length,
  derivatives: derivatives.length > 0 ? derivatives : undefined,
  evaluateBlock(target, count, a, b, c) {
    for (let i = 0; i < count; i++) target[i] = apply(a[i], b[i], c[i]);
  },
});

const defineKernel = (evaluateBlock: BlockKernel, ...derivatives: string[]): RowFunction => ({
  arity: evaluateBlock.length - 2,
  derivatives: derivatives.length > 0 ? derivatives : undefined,
  evaluateBlock,
});

/** 0, or NaN if either is missing. */
const propagateMissing = (a: number, b: number): number => (a === a && b === b ? 0 : NaN);

/** By index, so that the logical operators need no branch, which would be mispredicted in half the rows. */
const LOGICAL_VALUES = Float64Array.of(0, 1, NaN);

/** To a multiple of 1 / `power`, or of `power` if `isCoarse`. An exact half goes to the even neighbour, as in R. */
export function roundToDigits(value: number, power: number, isCoarse: boolean): number {
  const scaled = isCoarse ? value / power : value * power;
  if (Math.abs(scaled) > 2 ** 52) return value;
  const low = Math.floor(scaled);
  const lower = isCoarse ? low * power : low / power;
  const upper = isCoarse ? Math.ceil(scaled) * power : Math.ceil(scaled) / power;
  return value - lower < upper - value || (value - lower === upper - value && low % 2 === 0) ? lower : upper;
}

export const ABSORBING_PRODUCT = '%*%';

// prettier-ignore
export const rowFunctions = new Map<string, RowFunction>(Object.entries({
  '+': defineKernel((t, n, a, b) => { for (let i = 0; i < n; i++) t[i] = a[i] + b[i]; }, '1', '1'),
  '-': defineKernel((t, n, a, b) => { for (let i = 0; i < n; i++) t[i] = a[i] - b[i]; }, '1', '-1'),
  '*': defineKernel((t, n, a, b) => { for (let i = 0; i < n; i++) t[i] = a[i] * b[i]; }, 'b', 'a'),
  '/': defineKernel((t, n, a, b) => { for (let i = 0; i < n; i++) t[i] = a[i] / b[i]; }, '1 / b', '-f / b'),
  // In the derivative by b, the added indicator gives 0 · log(0) its limit of 0.
  '^': defineKernel((t, n, a, b) => {
    for (let i = 0; i < n; i++) t[i] = b[i] === 2 ? a[i] * a[i] : b[i] === 1 || a[i] === 1 ? a[i] : a[i] ** b[i];
  }, 'b * a^(b - 1)', 'f * log(a + (a == 0))'),
  // For the chain rule, where a factor of 0 outweighs an infinite one. No text parses to it.
  [ABSORBING_PRODUCT]: defineKernel((t, n, a, b) => {
    let sum = 0;
    for (let i = 0; i < n; i++) sum += t[i] = a[i] * b[i];
    if (sum !== sum) for (let i = 0; i < n; i++) if (a[i] === 0 || b[i] === 0) t[i] = 0;
  }, 'b', 'a'),
  '%%': defineFunction((a, b) => a - b * Math.floor(a / b)),
  '%/%': defineFunction((a, b) => Math.floor(a / b)),
  '==': { ...defineKernel((t, n, a, b) => { for (let i = 0; i < n; i++) t[i] = +(a[i] === b[i]) + propagateMissing(a[i], b[i]); }), acceptsText: true },
  '!=': { ...defineKernel((t, n, a, b) => { for (let i = 0; i < n; i++) t[i] = +(a[i] !== b[i]) + propagateMissing(a[i], b[i]); }), acceptsText: true },
  '<': defineKernel((t, n, a, b) => { for (let i = 0; i < n; i++) t[i] = +(a[i] < b[i]) + propagateMissing(a[i], b[i]); }),
  '<=': defineKernel((t, n, a, b) => { for (let i = 0; i < n; i++) t[i] = +(a[i] <= b[i]) + propagateMissing(a[i], b[i]); }),
  '>': defineKernel((t, n, a, b) => { for (let i = 0; i < n; i++) t[i] = +(a[i] > b[i]) + propagateMissing(a[i], b[i]); }),
  '>=': defineKernel((t, n, a, b) => { for (let i = 0; i < n; i++) t[i] = +(a[i] >= b[i]) + propagateMissing(a[i], b[i]); }),
  '&': defineKernel((t, n, a, b) => {
    for (let i = 0; i < n; i++) t[i] = LOGICAL_VALUES[(+(a[i] !== 0) & +(b[i] !== 0)) << (+(a[i] !== a[i]) | +(b[i] !== b[i]))];
  }),
  '|': defineKernel((t, n, a, b) => {
    for (let i = 0; i < n; i++) {
      const isTrue = +(Math.abs(a[i]) > 0) | +(Math.abs(b[i]) > 0);
      t[i] = LOGICAL_VALUES[isTrue | ((~isTrue & (+(a[i] !== a[i]) | +(b[i] !== b[i]))) << 1)];
    }
  }),
  '!': defineKernel((t, n, a) => { for (let i = 0; i < n; i++) t[i] = +(a[i] === 0) + propagateMissing(a[i], 0); }),
  ifelse: defineKernel((t, n, a, b, c) => {
    const choices = Float64Array.of(0, 0, NaN);
    for (let i = 0; i < n; i++) {
      choices[0] = c[i];
      choices[1] = b[i];
      t[i] = choices[+(a[i] !== 0) << +(a[i] !== a[i])];
    }
  }),
  'is.na': { ...defineKernel((t, n, a) => { for (let i = 0; i < n; i++) t[i] = +(a[i] !== a[i]); }), acceptsText: true },
  exp: defineKernel((t, n, a) => { for (let i = 0; i < n; i++) t[i] = Math.exp(a[i]); }, 'f'),
  log: defineKernel((t, n, a) => { for (let i = 0; i < n; i++) t[i] = Math.log(a[i]); }, '1 / a'),
  sqrt: defineKernel((t, n, a) => { for (let i = 0; i < n; i++) t[i] = Math.sqrt(a[i]); }, '0.5 / f'),
  sin: defineKernel((t, n, a) => { for (let i = 0; i < n; i++) t[i] = Math.sin(a[i]); }, 'cos(a)'),
  cos: defineKernel((t, n, a) => { for (let i = 0; i < n; i++) t[i] = Math.cos(a[i]); }, '-sin(a)'),
  tan: defineFunction(Math.tan, '1 + f^2'),
  asin: defineFunction(Math.asin, '1 / sqrt(1 - a^2)'),
  acos: defineFunction(Math.acos, '-1 / sqrt(1 - a^2)'),
  atan: defineFunction(Math.atan, '1 / (1 + a^2)'),
  sinh: defineFunction(Math.sinh, 'cosh(a)'),
  cosh: defineFunction(Math.cosh, 'sinh(a)'),
  tanh: defineFunction(Math.tanh, '1 / cosh(a)^2'),
  log2: defineFunction(Math.log2, '1 / (a * log(2))'),
  log10: defineFunction(Math.log10, '1 / (a * log(10))'),
  log1p: defineFunction(Math.log1p, '1 / (1 + a)'),
  expm1: defineFunction(Math.expm1, 'exp(a)'),
  abs: defineKernel((t, n, a) => { for (let i = 0; i < n; i++) t[i] = Math.abs(a[i]); }, 'sign(a)'),
  sign: defineFunction(Math.sign),
  floor: defineFunction(Math.floor),
  ceiling: defineFunction(Math.ceil),
  round: defineKernel((t, n, a, b) => {
    for (let i = 0, power = NaN; i < n; i++) {
      if (i === 0 || b[i] !== b[i - 1]) power = 10 ** Math.abs(b[i]);
      t[i] = roundToDigits(a[i], power, b[i] < 0);
    }
  }),
  pmin: defineFunction(Math.min, 'a <= b', 'a > b'),
  pmax: defineFunction(Math.max, 'a >= b', 'a < b'),
}));

export const constants = new Map(Object.entries({ pi: Math.PI, Inf: Infinity }));
