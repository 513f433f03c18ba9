/** Which parameters the data determines at a minimum, and whether that minimum was reached. */
import {
  appendRows,
  computeColumnNorm,
  computeReduction,
  getColumns,
  solveTriangle,
} from '../numeric/triangular-factor';
import {
  computeGaussNewtonStep,
  type Linearisation,
  listActiveBounds,
  type ResidualProblem,
} from './trust-region';

export interface RankAnalysis {
  boundIndices: number[];
  /** Each set of parameters that can change together without changing the curve. Its last is the redundant one. */
  groups: number[][];
  isConverged: boolean;
}

/** A column of J that is this close to the span of others, relative to its length, depends on them. */
const RANK_TOLERANCE = 1e-9;

export function analyseRank(problem: ResidualProblem, point: Linearisation): RankAnalysis {
  const { theta, triangle, squares } = point;
  const isBound = listActiveBounds(problem, point);
  const norms = theta.map((_, j) => computeColumnNorm(triangle, j));
  const signal = Math.hypot(...theta.map((value, j) => value * norms[j]));
  const kept: number[] = [];
  const groups: number[][] = [];
  for (const j of theta.keys()) {
    if (isBound[j]) continue;
    const all = getColumns(triangle);
    const columns = [...kept, j].map((index) => all[index]);
    const factor = appendRows(new Float64Array(columns.length ** 2), columns, all.length);
    // A parameter in a component that has vanished has a column of rounding errors.
    const hasEffect =
      norms[j] * Math.max(1, Math.abs(theta[j])) > 1e-14 * signal || norms[j] > 1e-14 * Math.max(...norms);
    if (hasEffect && factor.at(-1)! > RANK_TOLERANCE * norms[j]) kept.push(j);
    else {
      const multiples = solveTriangle(factor);
      groups.push([
        ...kept.filter((k, i) => hasEffect && Math.abs(multiples[i]) * norms[k] > 1e-5 * norms[j]),
        j,
      ]);
    }
  }
  const redundant = groups.map((group) => group.at(-1)!);
  const hold = (bounds: Float64Array): Float64Array =>
    bounds.map((bound, j) => (redundant.includes(j) ? theta[j] : bound));
  const step = computeGaussNewtonStep(
    { ...problem, lower: hold(problem.lower), upper: hold(problem.upper) },
    point,
  );
  return {
    boundIndices: [...theta.keys()].filter((j) => isBound[j]),
    groups,
    isConverged: computeReduction(triangle, step) <= 1e-10 * squares + (1e-14 * signal) ** 2,
  };
}
