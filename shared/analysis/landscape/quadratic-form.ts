import { dot } from '../../numeric/vectors';
import type { SymmetricOperator } from '../../numeric/symmetric-operator';
import { createLinearSpace, type Grid, type AxisRange, type PlotWindow } from './grid';
import type { NumberPair, Plane } from './plane';

/** J = minCost + ½(xx·dx² + 2·xy·dx·dy + yy·dy²) about the centre, which has no cancellation near it. */
export interface QuadraticForm {
  centre: NumberPair;
  minCost: number;
  xx: number;
  xy: number;
  yy: number;
}

const ELLIPSE_POINTS = 72;

export function createQuadraticForm(
  plane: Plane,
  hessian: SymmetricOperator,
  minCost: number,
): QuadraticForm {
  const [u, v] = [Float64Array.from(plane.u), Float64Array.from(plane.v)];
  const [hu, hv] = [hessian.multiply(u), hessian.multiply(v)];
  const clampToPositive = (value: number): number => Math.max(value, 1e-300);
  return {
    centre: plane.centre,
    minCost,
    xx: clampToPositive(dot(u, hu)),
    xy: dot(u, hv),
    yy: clampToPositive(dot(v, hv)),
  };
}

/** The Schur complement xx − xy²/yy: the curvature along x with y minimised. Clamped, since rounding can make it ≤ 0. */
const computeSchurComplement = ({ xx, xy, yy }: QuadraticForm): number =>
  Math.max(xx - (xy / yy) * xy, 1e-16 * xx);

/** J − minCost at (x, y). */
export function computeExcessCost(quadraticForm: QuadraticForm, x: number, y: number): number {
  const { values } = computeQuadraticGrid({ ...quadraticForm, minCost: 0 }, { x: [x, x], y: [y, y] }, 2);
  return values[0];
}

export function computeQuadraticGrid(quadraticForm: QuadraticForm, { x, y }: PlotWindow, size: number): Grid {
  const { centre, minCost, xy, yy } = quadraticForm;
  const dxs = createLinearSpace(x, size).map((value) => value - centre[0]);
  const dys = createLinearSpace(y, size).map((value) => value - centre[1]);
  // As a sum of two squares, J cannot round to below minCost.
  const schurComplement = computeSchurComplement(quadraticForm);
  const bases = dxs.map((dx) => minCost + 0.5 * schurComplement * dx * dx);
  const shifts = dxs.map((dx) => (xy / yy) * dx);
  const values = new Float64Array(size * size);
  for (let j = 0, cell = 0; j < size; j++) {
    const dy = dys[j];
    for (let i = 0; i < size; i++) {
      const offset = dy + shifts[i];
      values[cell++] = bases[i] + 0.5 * yy * offset * offset;
    }
  }
  return { x, y, size, values };
}

/**
 * The ellipse on which J is `level`, clipped to the x range `span`, as x₀, y₀, x₁, y₁, …. A contour traced from a
 * grid would fragment where the ellipse is narrower than a cell.
 */
export function computeLevelEllipse(
  quadraticForm: QuadraticForm,
  level: number,
  span: AxisRange,
): Float64Array[] {
  const { centre, minCost, xy, yy } = quadraticForm;
  const schurComplement = computeSchurComplement(quadraticForm);
  const halfWidth = Math.sqrt((2 * (level - minCost)) / schurComplement);
  const [from, to] = [Math.max(-halfWidth, span[0] - centre[0]), Math.min(halfWidth, span[1] - centre[0])];
  if (!(from < to)) return [];
  const ring = new Float64Array(4 * ELLIPSE_POINTS + 2);
  for (let k = 0; k < ELLIPSE_POINTS; k++) {
    const dx = from + ((to - from) * (1 - Math.cos((Math.PI * k) / (ELLIPSE_POINTS - 1)))) / 2;
    const halfHeight = Math.sqrt(Math.max(0, (schurComplement * (halfWidth - dx) * (halfWidth + dx)) / yy));
    const [x, middle] = [centre[0] + dx, centre[1] - (xy / yy) * dx];
    ring.set([x, middle + halfHeight], 2 * k);
    ring.set([x, middle - halfHeight], 4 * ELLIPSE_POINTS - 2 - 2 * k);
  }
  ring.set(ring.subarray(0, 2), 4 * ELLIPSE_POINTS);
  return [ring];
}
