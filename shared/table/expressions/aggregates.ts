/** Functions of a whole column. Their values are fitted state: they are computed once, and replace the call. */
import { computeColumn, type ColumnSet } from './compute-column';
import {
  createCall,
  createExpressionError,
  createNumber,
  type Expression,
  foldExpression,
  mapExpression,
} from './expression';

/** R's default definition, type 7. */
export function computeQuantile(sorted: Float64Array, probability: number): number {
  const position = (sorted.length - 1) * probability;
  const [low, high] = [sorted[Math.floor(position)], sorted[Math.ceil(position)]];
  return low === high ? low : low + (position % 1) * (high - low);
}

function computeSum(values: Float64Array, centre = 0, power = 1): number {
  let sum = 0;
  for (let row = 0; row < values.length; row++) {
    const deviation = values[row] - centre;
    sum += power === 1 ? deviation : deviation * deviation;
  }
  return sum;
}

/** A second pass corrects the rounding of the first, as in R. */
export function computeMean(values: Float64Array): number {
  const estimate = computeSum(values) / values.length;
  return estimate + computeSum(values, estimate) / values.length;
}

const computeVariance = (values: Float64Array): number =>
  computeSum(values, computeMean(values), 2) / (values.length - 1);

/** Hoare's selection, in linear time. It leaves the `rank` smallest values before that index. */
function selectValue(values: Float64Array, rank: number): number {
  for (let low = 0, high = values.length - 1; low < high;) {
    const pivot = values[low + Math.floor(Math.random() * (high - low + 1))];
    let [left, right] = [low, high];
    while (left <= right) {
      while (values[left] < pivot) left++;
      while (values[right] > pivot) right--;
      if (left > right) break;
      const value = values[left];
      values[left++] = values[right];
      values[right--] = value;
    }
    if (right < rank) low = left;
    if (rank < left) high = right;
  }
  return values[rank];
}

/** The maximum for a `sign` of 1, and the minimum for −1. */
function findExtremum(values: Float64Array, sign: number): number {
  let max = -Infinity;
  for (let row = 0; row < values.length; row++) if (sign * values[row] > max) max = sign * values[row];
  return sign * max;
}

function computeMedian(values: Float64Array): number {
  const middle = values.length >> 1;
  const upper = selectValue(values, middle);
  return values.length % 2 === 1 ? upper : findExtremum(values.subarray(0, middle), 1) / 2 + upper / 2;
}

/** Each takes the values that are not missing, and may reorder them. */
export const aggregates = new Map<string, (values: Float64Array) => number>(
  Object.entries({
    mean: computeMean,
    sum: (values: Float64Array) => computeSum(values),
    var: computeVariance,
    sd: (values: Float64Array) => Math.sqrt(computeVariance(values)),
    median: computeMedian,
    min: (values: Float64Array) => findExtremum(values, -1),
    max: (values: Float64Array) => findExtremum(values, 1),
  }),
);

/** A copy of the values in `rows` that are not missing. */
export function listPresentValues(values: Float64Array, rows: Int32Array | null): Float64Array {
  const present = new Float64Array((rows ?? values).length);
  let count = 0;
  for (let index = 0; index < present.length; index++) {
    const value = values[rows ? rows[index] : index];
    if (value === value) present[count++] = value;
  }
  return present.subarray(0, count);
}

/** Replaces each aggregate, and `scale`, by its value over `rows`. Missing values are skipped, as with `na.rm = TRUE`. */
export function freezeAggregates(
  root: Expression,
  table: ColumnSet,
  rows: Int32Array | null | (() => Int32Array | null),
): Expression {
  return mapExpression(root, (node) => {
    if (node.kind !== 'call' || !isAggregate(node.name)) return node;
    const { name, span } = node;
    const args = node.args.filter((_, index) => node.argumentNames?.[index] !== 'na.rm');
    if (args.length !== 1) {
      const hint = name === 'min' || name === 'max' ? ` For each row’s ${name}imum, use p${name}.` : '';
      throw createExpressionError(
        'expression-arguments',
        `${name} takes 1 argument, not ${args.length}.${hint}`,
        span,
      );
    }
    const [argument] = args;
    const source =
      argument.kind === 'name' ? table.columns.find((other) => other.name === argument.name) : undefined;
    const column =
      source && !source.levels
        ? source
        : computeColumn(
            name,
            { ...node, name: 'as.numeric', args, argumentNames: undefined },
            table,
            new Float64Array(table.rowCount),
          );
    const values = listPresentValues(column.values, typeof rows === 'function' ? rows() : rows);
    const freeze = (aggregate: string): Expression =>
      createNumber(values.length > 0 ? aggregates.get(aggregate)!(values) : NaN);
    return name === 'scale'
      ? createCall('/', createCall('-', args[0], freeze('mean')), freeze('sd'))
      : freeze(name);
  });
}

const isAggregate = (name: string): boolean => aggregates.has(name) || name === 'scale';

export const hasAggregate = (root: Expression): boolean =>
  foldExpression<boolean>(
    root,
    (node, results) => results.includes(true) || (node.kind === 'call' && isAggregate(node.name)),
  );
