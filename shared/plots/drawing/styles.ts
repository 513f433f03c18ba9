/** The palette as Chart.js styles, and the marks and text that its elements do not draw. */
import type { Chart, PointStyle } from 'chart.js';
import { drawPoint, renderText, toFont } from 'chart.js/helpers';
import { themeColors, getRoleColor, type PlotTheme, type Shape, colorRoles } from '../palette';
import type { Layer, TextLayer } from '../plot';

export type Context = Chart['ctx'];
type Outline = { borderColor: string; borderWidth: number };
type Mark = { shape: Shape; pointStyle: PointStyle; radius: number; rotation: number };
export type MarkStyle = Mark & Outline & { backgroundColor: string; showLine: false };
/** Text at a pixel. */
export type Caption = TextLayer['items'][number] & { muted?: boolean };

export const FONT_SIZE = 11;
export const SWATCH_WIDTH = 22;

/** Each shape's point style, its relative radius and, if it has no fill, its relative stroke width. */
const POINT_STYLES: Record<Shape, [PointStyle, number, number?]> = {
  circle: ['circle', 1],
  ring: ['circle', 0.9, 0.48],
  halo: ['circle', 1.45, 0.3],
  triangle: ['triangle', 1.35],
  wedge: ['triangle', 1.35],
  square: ['rect', 1.25],
  diamond: ['rectRot', 1.3],
  plus: ['cross', 1.2, 0.6],
  cross: ['crossRot', 1.2, 0.6],
  // Chart.js's own star is an asterisk, so `drawMark` draws it.
  star: [false, 1.6],
};

/** How many characters of average width fit in `width` pixels. */
export const countCharacters = (width: number, size = FONT_SIZE): number => Math.floor(width / (0.56 * size));

/** The layer's colour as #rrggbbaa. */
export const getColor = ({ colorRole }: Layer, theme: PlotTheme, alpha = 1): string =>
  getRoleColor(colorRole, theme) + (256 + Math.round(alpha * 255)).toString(16).slice(1);

export const getBandColor = (layer: Layer, theme: PlotTheme, gain = 1): string =>
  getColor(layer, theme, gain * (layer.muted ? 0.08 : 0.17));

export function getLineStyle(layer: Layer, theme: PlotTheme): Outline & { borderDash: number[] } {
  const { colorRole, muted, kind } = layer;
  if (layer.highlighted) return { borderColor: getColor(layer, theme, 0.3), borderWidth: 7, borderDash: [] };
  const isThin = muted || colorRole === 'guide' || kind === 'rule';
  const borderWidth = isThin ? 1 : colorRole === 'best' || kind === 'segments' ? 1.6 : 2.2;
  const dashed = kind === 'line' ? layer.dashed : kind === 'segments' ? false : undefined;
  const dash =
    dashed === false
      ? []
      : dashed && colorRoles[colorRole].dash.length === 0
        ? [3, 3]
        : colorRoles[colorRole].dash;
  const borderColor = getColor(layer, theme, !muted ? 1 : colorRole === 'guide' ? 0.35 : 0.6);
  return { borderColor, borderWidth, borderDash: dash.map((length) => length * Math.max(borderWidth, 1.4)) };
}

export function getMarkStyle(layer: Layer, theme: PlotTheme, radius: number, alpha?: number): MarkStyle {
  const shape = ('shape' in layer && layer.shape) || colorRoles[layer.colorRole].shape;
  const [pointStyle, size, strokeWidth] = POINT_STYLES[shape];
  const color = getColor(layer, theme, alpha ?? (layer.muted ? 0.6 : 1));
  // The background's colour separates a marker from the lines under it.
  const background = layer.kind === 'marker' && shape !== 'halo' ? themeColors[theme].surface : 'transparent';
  const [backgroundColor, borderColor] = strokeWidth ? [background, color] : [color, background];
  const borderWidth = radius * (strokeWidth ?? (layer.kind === 'marker' ? 0.25 : 0));
  const mark = { shape, pointStyle, radius: size * radius, rotation: shape === 'wedge' ? 180 : 0 };
  return { ...mark, backgroundColor, borderColor, borderWidth, showLine: false };
}

export function drawMark(context: Context, style: MarkStyle, x: number, y: number): void {
  const { backgroundColor: fillStyle, borderColor: strokeStyle, borderWidth, radius } = style;
  Object.assign(context, { fillStyle, strokeStyle, lineWidth: borderWidth });
  if (style.shape !== 'star') return drawPoint(context, style, x, y);
  context.beginPath();
  for (let corner = 0; corner < 10; corner++) {
    const [angle, distance] = [(corner * Math.PI) / 5, corner % 2 ? 0.45 * radius : radius];
    context.lineTo(x + distance * Math.sin(angle), y - distance * Math.cos(angle));
  }
  context.closePath();
  context.stroke();
  context.fill();
}

/** Draws a sample of the layer's style, `SWATCH_WIDTH` wide from `x` and centred on `y`. */
export function drawSwatch(context: Context, layer: Layer, theme: PlotTheme, x: number, y: number): void {
  const isMark = layer.kind === 'points' || layer.kind === 'marker';
  const { borderColor: strokeStyle, borderWidth, borderDash } = getLineStyle(layer, theme);
  Object.assign(context, { strokeStyle, lineWidth: borderWidth, fillStyle: getBandColor(layer, theme, 1.6) });
  context.setLineDash(borderDash);
  const line = { pointStyle: 'line' as const, radius: SWATCH_WIDTH / 2 - 2, borderWidth };
  if (layer.kind === 'band' || layer.kind === 'bars') context.fillRect(x + 2, y - 5, SWATCH_WIDTH - 4, 10);
  else if (!isMark) drawPoint(context, line, x + SWATCH_WIDTH / 2, y);
  context.setLineDash([]);
  if (isMark || (layer.kind === 'line' && layer.dots))
    drawMark(context, getMarkStyle(layer, theme, 3.6), x + SWATCH_WIDTH / 2, y);
}

export function drawCaption(
  context: Context,
  { text, x, y, align, angle, muted, size }: Caption,
  theme: PlotTheme,
): void {
  renderText(context, text, 0, 0, toFont({ size }) as never, {
    color: themeColors[theme][muted ? 'mutedText' : 'text'],
    strokeColor: `${themeColors[theme].surface}cc`,
    strokeWidth: 3,
    textAlign: !align || align === 'middle' ? 'center' : align,
    textBaseline: 'middle',
    translation: [x, y],
    rotation: angle,
  });
}
