/**
 * A seeded search for the local minima of an equation. Linear parameters are always solved for (variable projection:
 * Golub and Pereyra, 1973). Each round draws many candidates, anew or by redrawing a few parameters of a good minimum,
 * and descends from the one with the least sum of squares.
 */
import type { TaskContext } from '../base/task-context';
import { createRandomIntegers } from '../numeric/random';
import { solveTriangle } from '../numeric/triangular-factor';
import type { ParameterRole } from './parameter-roles';
import { createResidualProblem, type EquationData } from './residuals';
import {
  clampToBounds,
  type Linearisation,
  type LocalMinimum,
  minimiseSquares,
  type ResidualProblem,
} from './trust-region';

/** About a second. */
const FLOP_BUDGET = 2.4e9;
const SEARCH_OPTIONS = { tolerance: 1e-8, maxIterations: 50 };
/** Sums of squares within this fraction belong to one minimum. */
export const TIE_TOLERANCE = 1e-6;

function createSampler(
  roles: ParameterRole[],
  { lower, upper }: ResidualProblem,
  drawUniform: () => number,
): (index: number) => number {
  return (index) => {
    const { scale, locations, isPeriodic, isPhase } = roles[index];
    const range = upper[index] - lower[index];
    if (range < Infinity && drawUniform() < 0.5) return lower[index] + range * drawUniform();
    if (isPhase) return Math.PI * (2 * drawUniform() - 1);
    if (locations && drawUniform() < 0.7) return locations[Math.floor(drawUniform() * locations.length)];
    const isNegative = upper[index] <= 0 || (lower[index] < 0 && !isPeriodic && drawUniform() < 0.25);
    // The triangular distribution of the logarithm, over three decades to each side.
    const decades = isPeriodic ? 5 * drawUniform() - 2.5 : 3 * (drawUniform() - drawUniform());
    return (isNegative ? -scale : scale) * 10 ** decades;
  };
}

export interface Search {
  /** The point at `theta`, with its linear parameters solved for. */
  evaluate(theta: Float64Array): Promise<Linearisation>;
  /** Every minimum that was reached, the lowest first. A `start` that is NaN is drawn. */
  findMinima(start: Float64Array, noiseFloor: number): Promise<LocalMinimum[]>;
}

export function createSearch(data: EquationData, roles: ParameterRole[], context: TaskContext): Search {
  const full = createResidualProblem(data, context);
  const isLinear = roles.map(
    (role, j) => role.isLinear && full.upper[j] === Infinity && full.lower[j] === -Infinity,
  );
  const [linear, nonlinear] = [true, false].map((kind) =>
    [...roles.keys()].filter((j) => isLinear[j] === kind),
  );
  const linearProblem = createResidualProblem(data, context, linear);
  let flopCount = 0;

  async function solveLinear(candidate: Float64Array): Promise<{ theta: Float64Array; squares: number }> {
    flopCount += linearProblem.flopCount;
    const theta = clampToBounds(
      full,
      candidate.map((value, j) => (isLinear[j] ? 0 : value)),
    );
    const { triangle, squares } = await linearProblem.linearise(theta);
    solveTriangle(triangle).forEach((value, k) => (theta[linear[k]] = value));
    return { theta, squares: squares < Infinity ? triangle.at(-1)! ** 2 : Infinity };
  }

  const projected: ResidualProblem = {
    ...full,
    async linearise(theta) {
      flopCount += full.flopCount + 2000 * roles.length ** 2;
      return full.linearise((await solveLinear(theta)).theta);
    },
  };

  async function descend(theta: Float64Array): Promise<LocalMinimum> {
    const scales = theta.map((value, j) =>
      isLinear[j] ? 0 : 1 / Math.max(Math.abs(value), 0.01 * roles[j].scale),
    );
    return minimiseSquares(projected, await projected.linearise(theta), { ...SEARCH_OPTIONS, scales });
  }

  async function findMinima(start: Float64Array, noiseFloor: number): Promise<LocalMinimum[]> {
    const drawInteger = createRandomIntegers(1);
    const drawParameter = createSampler(roles, full, () => drawInteger(2 ** 30) / 2 ** 30);
    const initial = start.map((value, j) => (Number.isNaN(value) ? roles[j].scale : value));
    const minima = [await descend(initial)];
    const periodicCount = nonlinear.filter((j) => roles[j].isPeriodic).length;
    const candidateCount = periodicCount > 0 ? 150 : 6 * nonlinear.length;
    const maxStalledRounds = 6 * nonlinear.length + 2 * nonlinear.length ** 2 + 10 * periodicCount;
    for (
      let round = 0, lastGain = 0;
      round - lastGain < maxStalledRounds && flopCount < FLOP_BUDGET;
      round++
    ) {
      // An exact fit ends the search, unless it may be an alias of a lower frequency.
      if (minima[0].squares <= noiseFloor && periodicCount === 0) break;
      const isMutation = nonlinear.length > 1 && round % 3 > 0 && minima[0].squares < Infinity;
      const parent = isMutation ? minima[round % 3 === 1 ? 0 : drawInteger(minima.length)].theta : initial;
      // The same parameters are redrawn in every candidate, or those of least effect would always win.
      const first = drawInteger(nonlinear.length || 1);
      const redrawn = isMutation ? nonlinear.slice(first, first + 1 + drawInteger(3)) : nonlinear;
      let best = { theta: parent, squares: Infinity };
      // A smaller pool explores more widely.
      for (let count = 1 + drawInteger(candidateCount); count > 0; count--) {
        const candidate = await solveLinear(
          parent.map((value, j) => (redrawn.includes(j) ? drawParameter(j) : value)),
        );
        if (candidate.squares < best.squares) best = candidate;
      }
      if (best.squares === Infinity) continue;
      const minimum = await descend(best.theta);
      if (minimum.squares < (1 - 1e-3) * minima[0].squares) lastGain = round;
      minima.push(minimum);
      minima.sort((a, b) => a.squares - b.squares || 0);
    }
    return minima.filter(({ squares }) => squares < Infinity);
  }
  return { evaluate: projected.linearise, findMinima };
}
