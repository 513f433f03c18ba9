/**
 * The one palette. Hues follow Okabe and Ito's and Paul Tol's colour-blind-safe sets, adjusted to reach
 * 3:1 against each theme's surface. Each role also has a dash and a shape, so colour is never the only cue.
 */

export type PlotTheme = 'light' | 'dark';
export type Shape =
  'circle' | 'triangle' | 'square' | 'diamond' | 'wedge' | 'plus' | 'cross' | 'star' | 'ring' | 'halo';

export type RunColorRole = `run${0 | 1 | 2 | 3 | 4 | 5 | 6 | 7}`;
export type ClassColorRole = `class${0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9}`;
/** Of two classes, `class1` is the modelled class. `guide` is for reference lines, `warning` for flagged values. */
export type ColorRole = RunColorRole | ClassColorRole | 'data' | 'best' | 'guide' | 'warning' | 'landscape';

export interface ColorRoleStyle {
  light: string;
  dark: string;
  /** Lengths of dash and gap, in line widths; empty for a solid line. */
  dash: number[];
  shape: Shape;
}

export const colorRoles: Record<ColorRole, ColorRoleStyle> = {
  run0: { light: '#d9540b', dark: '#ff9150', dash: [], shape: 'circle' },
  run1: { light: '#00896a', dark: '#35d0a5', dash: [4, 2], shape: 'square' },
  run2: { light: '#b8509a', dark: '#f09ad5', dash: [0.5, 2], shape: 'triangle' },
  run3: { light: '#4b3bb5', dark: '#a79bff', dash: [5, 2, 0.5, 2], shape: 'diamond' },
  run4: { light: '#a67c00', dark: '#ecd45a', dash: [2, 2], shape: 'wedge' },
  run5: { light: '#1793c7', dark: '#7fd6ff', dash: [8, 2.5], shape: 'plus' },
  run6: { light: '#882255', dark: '#e8688a', dash: [5, 2, 0.5, 2, 0.5, 2], shape: 'cross' },
  run7: { light: '#5f6b1e', dark: '#b3c47a', dash: [0.5, 2, 0.5, 4], shape: 'ring' },
  data: { light: '#2f6fb7', dark: '#6fb0f5', dash: [], shape: 'circle' },
  best: { light: '#1c2430', dark: '#eef2f8', dash: [], shape: 'star' },
  class0: { light: '#b98200', dark: '#e9bd4a', dash: [4, 2], shape: 'triangle' },
  class1: { light: '#2f6fb7', dark: '#6fb0f5', dash: [], shape: 'circle' },
  class2: { light: '#00896a', dark: '#35d0a5', dash: [0.5, 2], shape: 'square' },
  class3: { light: '#b8509a', dark: '#f09ad5', dash: [5, 2, 0.5, 2], shape: 'diamond' },
  class4: { light: '#4b3bb5', dark: '#a79bff', dash: [2, 2], shape: 'wedge' },
  class5: { light: '#b4432b', dark: '#ff8f70', dash: [8, 2.5], shape: 'plus' },
  class6: { light: '#5f6b1e', dark: '#b3c47a', dash: [5, 2, 0.5, 2, 0.5, 2], shape: 'cross' },
  class7: { light: '#1793c7', dark: '#7fe3f0', dash: [0.5, 2, 0.5, 4], shape: 'ring' },
  class8: { light: '#882255', dark: '#e8688a', dash: [3, 1], shape: 'triangle' },
  class9: { light: '#566173', dark: '#c3cad6', dash: [6, 4], shape: 'square' },
  guide: { light: '#7c8696', dark: '#8590a2', dash: [3, 3], shape: 'ring' },
  warning: { light: '#c62f3e', dark: '#ff7d87', dash: [3, 3], shape: 'diamond' },
  landscape: { light: '#2b7fd4', dark: '#4f9be8', dash: [], shape: 'circle' },
};

/** The colours of the background, axes and text. */
export const themeColors = {
  light: { surface: '#ffffff', grid: '#edf0f4', axis: '#c5ccd6', text: '#1c2430', mutedText: '#566173' },
  dark: { surface: '#171b22', grid: '#232933', axis: '#3d4655', text: '#eef2f8', mutedText: '#a3adbd' },
} as const;

export const PLOT_FONT = "'Inter Variable', Inter, system-ui, sans-serif";

export const getRoleColor = (colorRole: ColorRole, theme: PlotTheme): string => colorRoles[colorRole][theme];

/** Slot 0 is the active run, which the controls edit; 1 to 7 are pinned. */
export const getRunColorRole = (slot: number): RunColorRole => `run${slot % 8}` as RunColorRole;
export const getRunLetter = (slot: number): string => 'ABCDEFGH'[slot];

/** Further classes reuse the colours. */
export const CLASS_COLOR_COUNT = 10;
export const getClassColorRole = (index: number): ClassColorRole =>
  `class${index % CLASS_COLOR_COUNT}` as ClassColorRole;

/** Deep blue through teal to pale yellow: lightness is monotonic, so the ramp works in greyscale. */
const HEIGHT_RAMP = [
  [38, 62, 140],
  [40, 118, 184],
  [72, 176, 190],
  [168, 219, 184],
  [248, 244, 196],
];

/** The colour of a surface at a normalised `height` and `light` intensity, both in [0, 1]. */
export function getHeightColor(height: number, light: number): string {
  const position = Math.min(height, 0.9999) * (HEIGHT_RAMP.length - 1);
  const [below, above] = HEIGHT_RAMP.slice(Math.floor(position));
  const channels = below.map((low, i) => (low + (above[i] - low) * (position % 1)) * (0.7 + 0.3 * light));
  return `rgb(${channels.map(Math.round).join(' ')})`;
}
