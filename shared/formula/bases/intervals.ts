/** R's `cut`. */
import { findFirstIndex } from '../../base/find-first-index';
import { limits } from '../../base/limits';
import { aggregates } from '../../table/expressions/aggregates';
import { createCall, createNumber } from '../../table/expressions/expression';
import { BasisError, type BasisKind, formatRVector, formatVector, readCount } from './basis-kind';

/** Equal intervals, whose outer ends are moved out by a thousandth of the range. */
function divideRange(values: Float64Array, count: number): number[] {
  const [min, max] = ['min', 'max'].map((name) => aggregates.get(name)!(values));
  const range = max - min;
  if (range === 0) throw new BasisError('its variable must take more than one value');
  const inner = Array.from({ length: count - 1 }, (_, k) => min + (k + 1) * (range / count));
  return [min - range / 1000, ...inner, max + range / 1000];
}

/** JSON has no infinity, so the state holds the largest double in its place. */
const restoreInfinity = (value: number): number => (Math.abs(value) === Number.MAX_VALUE ? value * 2 : value);

/** With three significant digits, or as many more as keep them distinct. */
function formatBreaks(breaks: number[], digits = 3): string[] {
  const texts = breaks.map((value) =>
    Math.abs(value) === Number.MAX_VALUE
      ? `${value < 0 ? '-' : ''}Inf`
      : String(Number(value.toPrecision(digits))),
  );
  return new Set(texts).size < texts.length && digits < 17 ? formatBreaks(breaks, digits + 1) : texts;
}

export const intervals: BasisKind = {
  parameters: ['breaks', 'labels', 'include.lowest', 'right'],
  fitState(values, args) {
    if (!args.breaks) throw new BasisError('it needs a number of intervals, or breaks such as c(0, 10, 20)');
    const breaks =
      args.breaks.length === 1
        ? divideRange(values, readCount(args, 'breaks', 2, limits.levels)!)
        : args.breaks.map((value) => Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, value)));
    breaks.sort((a, b) => a - b);
    if (!breaks.every((value, k) => k === 0 || value > breaks[k - 1]))
      throw new BasisError('its breaks must all differ');
    return { breaks, right: args.right ?? [1], includesLowest: args['include.lowest'] ?? [0] };
  },
  countColumns: () => 1,
  createDomainTest: (x, { breaks, right: [right], includesLowest: [includesLowest] }) =>
    createCall(
      '&',
      createCall(right && !includesLowest ? '>' : '>=', x, createNumber(restoreInfinity(breaks[0]))),
      createCall(right || includesLowest ? '<=' : '<', x, createNumber(restoreInfinity(breaks.at(-1)!))),
    ),
  writeScript: ({ breaks, right: [right] }) => ({
    title: 'The index of the interval',
    lines: [
      `breaks = ${formatVector(breaks.map(restoreInfinity))}`,
      'S = zeros(m)',
      `for j in 1..${breaks.length - 2}`,
      `  S = S + (x ${right ? '>' : '>='} nth(breaks, j + 1))`,
    ],
  }),
  formatRArguments: ({ breaks, right: [right], includesLowest: [includesLowest] }) =>
    formatRVector(breaks.map(restoreInfinity)) +
    (includesLowest ? ', include.lowest = TRUE' : '') +
    (right ? '' : ', right = FALSE'),
  listLevels({ breaks, right: [right], includesLowest: [includesLowest] }) {
    const texts = formatBreaks(breaks);
    return texts.slice(1).map((end, k) => {
      const isClosed = includesLowest && k === (right ? 0 : texts.length - 2);
      return `${right && !isClosed ? '(' : '['}${texts[k]},${end}${right || isClosed ? ']' : ')'}`;
    });
  },
  createEvaluator:
    ({ breaks, right: [right], includesLowest: [includesLowest] }) =>
    (x, target) => {
      const count = breaks.length - 1;
      let index = findFirstIndex(breaks.length, (k) => (right ? breaks[k] >= x : breaks[k] > x)) - 1;
      if (includesLowest && x === breaks[right ? 0 : count]) index = right ? 0 : count - 1;
      target[0] = index >= 0 && index < count ? index : NaN;
    },
};
