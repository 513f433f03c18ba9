/** R's `poly`: orthonormal on the training rows, by the three-term recurrence (Forsythe, 1957). */
import { dot } from '../../numeric/vectors';
import { computeMean } from '../../table/expressions/aggregates';
import { BasisError, type BasisKind, formatRVector, formatVector, readCount } from './basis-kind';

export const MAX_DEGREE = 50;

function countDistinct(values: Float64Array, maxCount: number): number {
  const seen = new Set<number>();
  for (let row = 0; row < values.length && seen.size < maxCount; row++) seen.add(values[row]);
  return seen.size;
}

/** With u = x − centre: normsₖ₊₁·pₖ₊₁ = (u − shiftsₖ)·pₖ − normsₖ·pₖ₋₁, from p₀ = 1 / norms₀. */
export const orthogonalPolynomial: BasisKind = {
  parameters: ['degree', 'raw'],
  fitState(values, args) {
    const degree = readCount(args, 'degree', 1, MAX_DEGREE) ?? 1;
    const distinctCount = countDistinct(values, degree + 1);
    if (distinctCount <= degree)
      throw new BasisError(
        `its degree must be below the number of distinct values, which is ${distinctCount}`,
      );
    const centre = computeMean(values);
    const [shifts, norms] = [[] as number[], [Math.sqrt(values.length)]];
    let [previous, current] = [0, 1 / norms[0]].map((value) => new Float64Array(values.length).fill(value));
    for (let k = 0; k < degree; k++) {
      let shift = 0;
      for (let row = 0; row < values.length; row++) shift += (values[row] - centre) * current[row] ** 2;
      for (let row = 0; row < values.length; row++)
        previous[row] = (values[row] - centre - shift) * current[row] - norms[k] * previous[row];
      const norm = Math.sqrt(dot(previous, previous));
      for (let row = 0; row < values.length; row++) previous[row] /= norm;
      [previous, current] = [current, previous];
      shifts.push(shift);
      norms.push(norm);
    }
    return { centre: [centre], shifts, norms };
  },
  writeScript: ({ centre: [centre], shifts, norms }) => ({
    title: 'Orthogonal polynomials, by their three-term recurrence',
    lines: [
      `shifts = ${formatVector(shifts)}`,
      `norms = ${formatVector(norms)}`,
      `S = outer(zeros(m), zeros(${shifts.length + 2}))`,
      'columnOf(S, 2) = 1 / nth(norms, 1)',
      `for j in 1..${shifts.length}`,
      `  raised = (x - ${centre} - nth(shifts, j)) .* columnOf(S, j + 1)`,
      '  columnOf(S, j + 2) = (raised - nth(norms, j) * columnOf(S, j)) / nth(norms, j + 1)',
    ],
    firstColumn: 3,
  }),
  formatRArguments({ centre: [centre], shifts, norms }) {
    let product = 1;
    const squaredNorms = [1, ...norms.map((norm) => (product *= norm ** 2))];
    const alpha = formatRVector(shifts.map((shift) => centre + shift));
    return `${shifts.length}, coefs = list(alpha = ${alpha}, norm2 = ${formatRVector(squaredNorms)})`;
  },
  countColumns: ({ shifts }) => shifts.length,
  createEvaluator:
    ({ centre: [centre], shifts, norms }) =>
    (x, target) => {
      for (let k = 0, previous = 0, current = 1 / norms[0]; k < shifts.length; k++) {
        target[k] = ((x - centre - shifts[k]) * current - norms[k] * previous) / norms[k + 1];
        previous = current;
        current = target[k];
      }
    },
};
