/** R's `ns`: the cubic B-splines, rotated into the subspace that is linear beyond the boundary knots. */
import { dot, dotSlices } from '../../numeric/vectors';
import { createSplineEvaluator, fitKnots, formatKnotArguments, writeSplineScript } from './b-spline';
import { type BasisKind, formatVector } from './basis-kind';

/** Applies I − 2vvᵀ/vᵀv in place. */
function reflect(vector: Float64Array, reflector: Float64Array): void {
  const factor = (2 * dot(reflector, vector)) / dot(reflector, reflector);
  for (let k = 0; k < vector.length; k++) vector[k] -= factor * reflector[k];
}

/** The Householder vectors of the constraints' QR decomposition. Their signs are LINPACK's, so the basis is R's. */
function createReflectors(knots: number[]): Float64Array[] {
  const evaluateSplines = createSplineEvaluator(knots, 3);
  const [first, second] = [knots[0], knots.at(-1)!].map((end) => evaluateSplines(end, 2).slice(1));
  const toReflector = (column: Float64Array, k: number): Float64Array => {
    const norm = Math.sqrt(dotSlices(column, k, column, k, column.length - k));
    return column.map((value, i) => (i < k ? 0 : i > k ? value : value + (value < 0 ? -norm : norm)));
  };
  const reflector = toReflector(first, 0);
  reflect(second, reflector);
  return [reflector, toReflector(second, 1)];
}

export const naturalSpline: BasisKind = {
  parameters: ['df', 'knots', 'Boundary.knots'],
  fitState: (values, args) => fitKnots(values, args, 1),
  countColumns: ({ knots }) => knots.length - 1,
  writeScript({ knots }) {
    const evaluateSplines = createSplineEvaluator(knots, 3);
    const [low, high] = [knots[0], knots.at(-1)!];
    // S has three spare columns after the B-splines.
    const formatRow = (values: Iterable<number>): string => formatVector([...values, 0, 0, 0]);
    const lines = [
      `below = atLeast(${low} - x, 0)`,
      `above = atLeast(x - ${high}, 0)`,
      `inside = -atLeast(-atLeast(x, ${low}), ${-high})`,
      ...writeSplineScript(knots, 3, 'inside'),
      `S = S - outer(below, ${formatRow(evaluateSplines(low, 1))})`,
      `S = S + outer(above, ${formatRow(evaluateSplines(high, 1))})`,
      ...createReflectors(knots).flatMap((reflector) => [
        `v = ${formatRow([0, ...reflector])}`,
        'S = S - 2 * outer(S @ v, v) / dot(v, v)',
      ]),
    ];
    const title = 'Natural splines: cubic B-splines, reflected so that they have no curvature at the ends';
    return { title, lines, firstColumn: 4 };
  },
  formatRArguments: formatKnotArguments,
  getOrigin: ({ knots }) => knots[0],
  createEvaluator({ knots }) {
    const evaluateSplines = createSplineEvaluator(knots, 3);
    const [low, high] = [knots[0], knots.at(-1)!];
    const reflectors = createReflectors(knots);
    const row = new Float64Array(knots.length + 1);
    return (x, target) => {
      const inside = Math.min(high, Math.max(low, x));
      const splines = evaluateSplines(inside);
      for (let k = 0; k < row.length; k++) row[k] = splines[k + 1];
      if (inside !== x)
        evaluateSplines(inside, 1).forEach((slope, k) => k > 0 && (row[k - 1] += slope * (x - inside)));
      for (const reflector of reflectors) reflect(row, reflector);
      for (let k = 0; k < target.length; k++) target[k] = row[k + 2];
    };
  },
};
