import type { NumberArray } from '../plot';
import { type Frame, isInside, type Point } from './frame';

type ClippedLine = { polylines: Point[][]; length: number };

const MARGIN = 8;
/** A software rasteriser takes time quadratic in a path's self-intersections, so long zigzags are split. */
const MAX_POLYLINE_PIXELS = 1500;

/** The part of a segment that is in the frame (Liang and Barsky, 1984), or null. All in pixels. */
export function clipSegment(frame: Frame, from: Point, to: Point): Point[] | null {
  const endsInside = isInside(frame, to, MARGIN);
  if (endsInside && isInside(frame, from, MARGIN)) return [from, to];
  // Measured from the near end, the intersection is accurate however far away the other end is.
  if (endsInside) return clipSegment(frame, to, from)?.reverse() ?? null;
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  if (!Number.isFinite(dx + dy)) return null;
  const xCuts = [(frame.left - MARGIN - from.x) / dx, (frame.right + MARGIN - from.x) / dx];
  const yCuts = [(frame.top - MARGIN - from.y) / dy, (frame.bottom + MARGIN - from.y) / dy];
  const enter = Math.max(0, Math.min(...xCuts), Math.min(...yCuts));
  const leave = Math.min(1, Math.max(...xCuts), Math.max(...yCuts));
  const interpolate = (t: number): Point => (t === 0 ? from : { x: from.x + t * dx, y: from.y + t * dy });
  return enter < leave ? [interpolate(enter), interpolate(leave)] : null;
}

/**
 * The visible parts of a polyline in pixels, without vertices less than a pixel apart, and their total length.
 * Chart.js clamps x and y separately, which would change the slope of a segment that ends far outside the frame.
 * With a `stride` of 2, `xs` and `ys` are one interleaved array.
 */
export function clipPolyline(frame: Frame, xs: NumberArray, ys: NumberArray, stride = 1): ClippedLine {
  const polylines: Point[][] = [];
  let previous = { x: NaN, y: NaN };
  let [length, polylineStart] = [0, 0];
  for (let i = 0; i < xs.length; i += stride) {
    const point = { x: frame.x.toPixel(xs[i]), y: frame.y.toPixel(ys[i + stride - 1]) };
    const isLast = !Number.isFinite(xs[i + stride]);
    if (!isLast && Math.abs(point.x - previous.x) + Math.abs(point.y - previous.y) < 1) continue;
    const segment = clipSegment(frame, previous, point);
    previous = point;
    if (!segment) continue;
    const [start, end] = segment;
    if (polylines.at(-1)?.at(-1) !== start || length - polylineStart > MAX_POLYLINE_PIXELS) {
      polylines.push([start]);
      polylineStart = length;
    }
    polylines.at(-1)!.push(end);
    length += Math.abs(end.x - start.x) + Math.abs(end.y - start.y);
  }
  return { polylines, length };
}
