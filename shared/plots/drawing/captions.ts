import { shortenLabels } from '../../base/shorten-labels';
import type { TextLayer } from '../plot';
import { type Frame, isInside, type Point, toPixels } from './frame';
import { type Caption, countCharacters } from './styles';

/** Rotated items are the surface's axis titles, and are shortened to the length of its edges. */
export function placeTexts(frame: Frame, { items, muted }: TextLayer): Caption[] {
  const texts = items.map(({ text }) => text);
  const shortened = shortenLabels(texts, countCharacters(0.62 * Math.min(frame.width, frame.height)));
  return items.map((item, i) => ({
    ...item,
    ...toPixels(frame, item),
    muted,
    text: (item.angle ? shortened : texts)[i],
  }));
}

/** A caption beside `point` (in data coordinates), on the side where `text` fits. */
export function placeCaption(frame: Frame, point: Point, text?: string): Caption[] {
  const { x, y } = toPixels(frame, point);
  if (!text || !isInside(frame, { x, y }, 4)) return [];
  const fits = text.length < countCharacters(frame.right - x - 11);
  return [
    { text, x: x + (fits ? 9 : -9), y: y + (y < frame.top + 16 ? 11 : -11), align: fits ? 'start' : 'end' },
  ];
}

/** A label where the contour's `polylines` are most nearly horizontal, overlapping neither the frame nor `placed`. */
export function placeContourLabel(
  frame: Frame,
  text: string,
  polylines: Point[][],
  placed: Caption[],
): Caption[] {
  const halfWidth = 3.2 * text.length + 5;
  let [length, minPenalty, best] = [0, Infinity, [] as Caption[]];
  for (const polyline of polylines) {
    for (let i = 1; i < polyline.length; i++) {
      const [dx, dy] = [polyline[i].x - polyline[i - 1].x, polyline[i].y - polyline[i - 1].y];
      const [x, y, angle] = [polyline[i].x - dx / 2, polyline[i].y - dy / 2, Math.atan(dy / dx)];
      const penalty = 60 * Math.abs(angle) + 0.15 * Math.abs(x - frame.left - frame.width / 2) + 0.1 * y;
      length += Math.hypot(dx, dy);
      if (!(penalty < minPenalty)) continue;
      if (![x - halfWidth, x + halfWidth].every((end) => isInside(frame, { x: end, y }, -10))) continue;
      if (placed.some((other) => Math.hypot(x - other.x, 1.6 * (y - other.y)) < 2.4 * halfWidth)) continue;
      [minPenalty, best] = [penalty, [{ text, x, y, angle, muted: true }]];
    }
  }
  return length < 9 * halfWidth ? [] : best;
}
