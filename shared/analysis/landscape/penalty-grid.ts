import { listParameters } from '../../model/parameter-layout';
import { hasQuadraticPenalty } from '../../penalties/registry';
import { createLinearSpace, type Grid } from './grid';
import type { LandscapeProblem } from './likelihood-grid';
import type { Plane } from './plane';

/** The penalty's part of J on a plane, less the terms that the plane holds constant. */
export interface PlanePenalty {
  computeL1Part(x: number, y: number): number;
  computeTotal(x: number, y: number): number;
  /** Whether both axes are penalised parameters, so that a level set of the penalty is closed. */
  isClosed: boolean;
}

/** Null without ridge or the lasso. */
export function createPlanePenalty(
  { design, objective }: LandscapeProblem,
  plane: Plane,
): PlanePenalty | null {
  const { recipe, scaling, rowCount } = design;
  const { ridge, lasso = 0, ridgeOnScaled } = recipe.spec;
  if (!hasQuadraticPenalty(recipe.spec)) return null;
  const [anchor, u, v] = [plane.anchor, plane.u, plane.v].map((theta) => objective.toDataUnits(theta));
  const parameters = listParameters(recipe);
  const terms = parameters.flatMap(({ term, isPenalised }, j) => {
    const scale = ridgeOnScaled ? scaling.scales[term] : 1;
    return isPenalised && (u[j] || v[j])
      ? { anchor: scale * anchor[j], u: scale * u[j], v: scale * v[j] }
      : [];
  });
  const sumPenalty = (x: number, y: number, quadraticWeight: number): number => {
    let sum = 0;
    for (const term of terms) {
      const theta = term.anchor + (x - plane.centre[0]) * term.u + (y - plane.centre[1]) * term.v;
      sum += lasso * Math.abs(theta) + (quadraticWeight * theta * theta) / 2;
    }
    return sum / rowCount;
  };
  return {
    computeL1Part: (x, y) => sumPenalty(x, y, 0),
    computeTotal: (x, y) => sumPenalty(x, y, ridge),
    isClosed:
      terms.length === 2 &&
      parameters.every(({ isPenalised }, j) => isPenalised || !(plane.u[j] || plane.v[j])),
  };
}

/** A grid of the same size and window, with `transform` of each value. */
export function mapGrid(grid: Grid, transform: (value: number, x: number, y: number) => number): Grid {
  const [xs, ys] = [createLinearSpace(grid.x, grid.size), createLinearSpace(grid.y, grid.size)];
  const values = grid.values.map((value, cell) =>
    transform(value, xs[cell % grid.size], ys[Math.floor(cell / grid.size)]),
  );
  return { ...grid, values };
}

const OUTLINE_POINTS = 96;

/** The closed level set of the penalty through the optimum, as x₀, y₀, x₁, y₁, …. Null where there is none. */
export function tracePenaltyOutline(penalty: PlanePenalty | null, { centre }: Plane): Float64Array | null {
  if (!penalty?.isClosed || (centre[0] === 0 && centre[1] === 0)) return null;
  const level = penalty.computeTotal(...centre);
  /** Solves a·r + b·r² = level along the ray through (x, y). */
  const findRadius = (x: number, y: number): number => {
    const a = penalty.computeL1Part(x, y);
    const b = Math.max(0, penalty.computeTotal(x, y) - a);
    return (2 * level) / (a + Math.sqrt(a * a + 4 * b * level));
  };
  const length = Math.hypot(...centre);
  const [width, height] = [length * findRadius(length, 0), length * findRadius(0, length)];
  const outline = new Float64Array(2 * OUTLINE_POINTS + 2);
  for (let k = 0; k <= OUTLINE_POINTS; k++) {
    const angle = (2 * Math.PI * k) / OUTLINE_POINTS;
    const [x, y] = [width * Math.cos(angle), height * Math.sin(angle)];
    outline.set([x * findRadius(x, y), y * findRadius(x, y)], 2 * k);
  }
  return outline;
}
