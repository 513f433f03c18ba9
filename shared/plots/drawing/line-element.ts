import { LineElement } from 'chart.js';
import type { Point } from './frame';
import type { Context } from './styles';

/**
 * Replaces the stroke of Chart.js's line element, which either builds a Path2D, which cannot be recorded as SVG,
 * or sets the style and strokes once per segment, which is slow for a thousand residuals.
 */
export class BatchedLineElement extends LineElement {
  static override id = 'batchedLine';

  /** Joins every vertex. Chart.js's own method merges those in one pixel column, which assumes ascending x. */
  override pathSegment(context: Context, { start, end }: { start: number; end: number }): boolean {
    const points = this.points as Point[];
    context.moveTo(points[start].x, points[start].y);
    for (let i = start + 1; i <= end; i++) context.lineTo(points[i].x, points[i].y);
    return false;
  }

  override draw(context: Context): void {
    const { borderWidth: lineWidth, borderColor: strokeStyle, borderDash } = this.options;
    if (!lineWidth) return;
    context.save();
    Object.assign(context, { lineWidth, strokeStyle }).setLineDash(borderDash);
    context.beginPath();
    for (const segment of this.segments) {
      this.pathSegment(context, segment);
      // Rasterising takes time quadratic in a path's self-intersections, so only vertical segments share a path.
      const { start, end } = segment;
      if (end === start + 1 && this.points[start].x === this.points[end].x) continue;
      context.stroke();
      context.beginPath();
    }
    context.stroke();
    context.restore();
  }
}
