/** R's `bs`, by de Boor's recurrence (A Practical Guide to Splines, chapter X). */
import { limits } from '../../base/limits';
import { computeQuantile } from '../../table/expressions/aggregates';
import {
  type BasisArguments,
  BasisError,
  type BasisKind,
  type BasisState,
  formatRVector,
  formatVector,
  readCount,
} from './basis-kind';

/** The boundary knots and, between them, the given knots or else quantiles. `df` counts `extraCount` more columns. */
export function fitKnots(values: Float64Array, args: BasisArguments, extraCount: number): BasisState {
  values.sort();
  const [low, high] = args['Boundary.knots'] ?? [values[0], values.at(-1)!];
  const count = (readCount(args, 'df', extraCount, limits.terms) ?? extraCount) - extraCount;
  const inside = args['Boundary.knots'] ? values.filter((value) => value >= low && value <= high) : values;
  const knots =
    args.knots?.toSorted((a, b) => a - b) ??
    Array.from({ length: count }, (_, k) => computeQuantile(inside, (k + 1) / (count + 1)));
  if (args['Boundary.knots'] && !(low < high && Number.isFinite(high - low)))
    throw new BasisError('Boundary.knots must be two ascending numbers');
  if (!(low < high)) throw new BasisError('its variable must take more than one value');
  if (!knots.every((knot) => knot > low && knot < high)) {
    const cause = args.knots
      ? 'every knot must lie'
      : 'so many values are tied at one end that a knot would not lie';
    throw new BasisError(`${cause} between the boundary knots, ${low} and ${high}`);
  }
  return { knots: [low, ...knots, high] };
}

/**
 * Returns the function that writes every B-spline at x, or its derivative of the given order. Beyond the boundary
 * knots, the outer polynomial pieces continue.
 */
export function createSplineEvaluator(
  breaks: number[],
  degree: number,
): (x: number, derivativeOrder?: number) => Float64Array {
  const knots = Float64Array.from([
    ...Array(degree).fill(breaks[0]),
    ...breaks,
    ...Array(degree).fill(breaks.at(-1)),
  ]);
  const splines = new Float64Array(knots.length - degree - 1);
  return (x, derivativeOrder = 0) => {
    let span = degree;
    while (span < splines.length - 1 && x >= knots[span + 1]) span++;
    splines.fill(0)[span] = 1;
    for (let order = 1; order <= degree; order++) {
      const isDerivative = order > degree - derivativeOrder;
      for (let i = span - order + 1; i <= span; i++) {
        const ratio = splines[i] / (knots[i + order] - knots[i]);
        splines[i - 1] += ratio * (isDerivative ? -order : knots[i + order] - x);
        splines[i] = ratio * (isDerivative ? order : x - knots[i]);
      }
    }
    return splines;
  };
}

/** The same recurrence for a script. It leaves every B-spline in the first columns of S. */
export function writeSplineScript(breaks: number[], degree: number, x = 'x'): string[] {
  const pad = (low: number, high: number): number[] => [
    ...Array(degree + 1).fill(low),
    ...breaks.slice(1, -1),
    ...Array(degree + 1).fill(high),
  ];
  const knots = pad(breaks[0], breaks.at(-1)!);
  const count = knots.length - 1;
  const formatRatio = (j: string): string =>
    `columnOf(S, ${j}) / max(nth(knots, ${j} + order) - nth(knots, ${j}), 1e-300)`;
  return [
    `knots = ${formatVector(knots)}`,
    `edges = ${formatVector(pad(-Infinity, Infinity))}`,
    `S = outer(zeros(m), zeros(${count}))`,
    `for j in 1..${count}`,
    `  columnOf(S, j) = (${x} >= nth(edges, j)) .* (${x} < nth(edges, j + 1))`,
    `for order in 1..${degree}`,
    `  for j in 1..${count} - order`,
    `    rising = ${formatRatio('j')} .* (${x} - nth(knots, j))`,
    `    falling = ${formatRatio('j + 1')} .* (nth(knots, j + order + 1) - ${x})`,
    '    columnOf(S, j) = rising + falling',
  ];
}

export const formatKnotArguments = ({ knots }: BasisState): string =>
  `knots = ${formatRVector(knots.slice(1, -1))}, Boundary.knots = ${formatRVector([knots[0], knots.at(-1)!])}`;

export const bSpline: BasisKind = {
  parameters: ['df', 'knots', 'degree', 'Boundary.knots'],
  fitState(values, args) {
    const degree = readCount(args, 'degree', 1, 10) ?? 3;
    return { ...fitKnots(values, args, degree), degree: [degree] };
  },
  countColumns: ({ knots, degree: [degree] }) => knots.length - 2 + degree,
  writeScript: ({ knots, degree: [degree] }) => ({
    title: "B-splines, by de Boor's recurrence",
    lines: writeSplineScript(knots, degree),
    firstColumn: 2,
  }),
  formatRArguments: (state) => `${formatKnotArguments(state)}, degree = ${state.degree[0]}`,
  getOrigin: ({ knots }) => knots[0],
  createEvaluator({ knots, degree: [degree] }) {
    const evaluateSplines = createSplineEvaluator(knots, degree);
    return (x, target) => {
      const splines = evaluateSplines(x);
      for (let k = 0; k < target.length; k++) target[k] = splines[k + 1];
    };
  },
};
