import type { AxisRange } from '../analysis/landscape/grid';
import type { Shape, ColorRole } from './palette';

/**
 * A plot as plain data, in the data's own coordinates. The window, SVG export and reports all draw
 * from it. Values that are not finite (or not positive, on a log axis) are omitted and break a line.
 */
export interface Plot {
  title: string;
  /** The accessible description, in a sentence or two. */
  summary: string;
  /** A footnote, such as "A sample of 2,000 of 1,000,000 rows". */
  note?: string;
  /** The footnote of an exported image that has no `note`, where the window says the same beside the plot. */
  exportNote?: string;
  x: Axis;
  y: Axis;
  /** Drawn in order. */
  layers: Layer[];
  /** Both axes have the same pixels per unit, which widens one range. */
  equalAspect?: boolean;
  /** Has no axes or grid: the layers draw their own, as those of a 3-D surface do. */
  hideAxes?: boolean;
}

export type { AxisRange };
export type NumberArray = ArrayLike<number>;

export interface Axis {
  label: string;
  /** `date` counts days since 1970-01-01. `log1p` is log(1 + count), which is defined at 0. */
  scale?: 'linear' | 'log' | 'log1p' | 'date';
  /** By default, the extent of the layers with a margin. */
  range?: AxisRange;
  /** Ticks fall on integers only. */
  integer?: boolean;
  /** Replaces the automatic ticks. */
  ticks?: Tick[];
  /** Makes it a category axis, with name i at the value i: from the left, or from the top. */
  categories?: string[];
  /** The column whose scale the user can switch between linear and logarithmic here. */
  switchableColumn?: string;
  /** Of a matrix of plots: the values from i to i + 1 span the `range` of axis i. */
  panels?: Axis[];
}

export interface Tick {
  value: number;
  label: string;
}

interface LayerBase {
  colorRole: ColorRole;
  /** Names the layer in the legend and in the table behind the plot. Equal labels share an entry. */
  label?: string;
  /** Omitted from the legend: `label` appears in the table only. */
  hiddenInLegend?: boolean;
  /** Drawn with a lower stroke width and opacity. */
  muted?: boolean;
  /** A wide, translucent stroke, through which a coincident line stays visible. */
  highlighted?: boolean;
  /** Excluded from the automatic range of the axes. */
  excludedFromRange?: boolean;
}

export interface PointsLayer extends LayerBase {
  kind: 'points';
  x: NumberArray;
  y: NumberArray;
  /** The zero-based table row of each point, which makes it selectable. */
  rows?: NumberArray;
  /** By default, the colour role's shape. */
  shape?: Shape;
  /** Uses the minimum radius, as the outliers over a density layer do. */
  useMinRadius?: boolean;
}

export interface LineLayer extends LayerBase {
  kind: 'line';
  x: NumberArray;
  y: NumberArray;
  /** By default, the colour role's dash pattern. */
  dashed?: boolean;
  /** Marks the vertices that are far enough apart. */
  dots?: boolean;
}

/** Vertical bars from 0 to `y`. */
export interface BarsLayer extends LayerBase, Pick<PointsLayer, 'x' | 'y' | 'rows'> {
  kind: 'bars';
}

export interface BandLayer extends LayerBase {
  kind: 'band';
  x: NumberArray;
  low: NumberArray;
  high: NumberArray;
}

/** Separate strokes from (x, y) to (toX, toY): residuals, arrows, error bars. */
export interface SegmentsLayer extends LayerBase {
  kind: 'segments';
  x: NumberArray;
  y: NumberArray;
  toX: NumberArray;
  toY: NumberArray;
  arrows?: boolean;
}

/** A straight line across the whole plot: vertical at `x`, or else y = `y` + `slope`·x. */
export interface RuleLayer extends LayerBase {
  kind: 'rule';
  x?: number;
  y?: number;
  slope?: number;
  /** Drawn beside the line. */
  text?: string;
}

/** One highlighted point. */
export interface MarkerLayer extends LayerBase {
  kind: 'marker';
  x: number;
  y: number;
  shape?: Shape;
  /** Drawn beside the marker. */
  text?: string;
}

export interface Contour {
  value: number;
  /** The label along the lines; empty for none. */
  text: string;
  /** Each is x₀, y₀, x₁, y₁, … */
  lines: NumberArray[];
}

export interface ContoursLayer extends LayerBase {
  kind: 'contours';
  contours: Contour[];
  /** The lines are closed, and the interior of each contour has a translucent fill. */
  filled?: boolean;
}

/** A grid of cells, equal in pixels, that fills `x` by `y`, row by row from the bottom, each with an opacity from 0 to 255. */
export interface DensityLayer extends LayerBase {
  kind: 'density';
  x: AxisRange;
  y: AxisRange;
  columns: number;
  opacities: Uint8Array;
}

/** Quadrilaterals, drawn in order. */
export interface FacetsLayer extends LayerBase {
  kind: 'facets';
  /** Eight numbers a facet: x₀, y₀ to x₃, y₃. */
  corners: NumberArray;
  /** From 0 to 1: each facet's position on the colour ramp, and its Lambertian intensity. */
  heights: NumberArray;
  lights: NumberArray;
}

export interface TextLayer extends LayerBase {
  kind: 'text';
  /** `angle` is clockwise, in radians. `size` is the font's, in pixels. */
  items: {
    x: number;
    y: number;
    text: string;
    align?: 'start' | 'middle' | 'end';
    angle?: number;
    size?: number;
  }[];
}

export type Layer =
  | PointsLayer
  | LineLayer
  | BarsLayer
  | BandLayer
  | SegmentsLayer
  | RuleLayer
  | MarkerLayer
  | ContoursLayer
  | DensityLayer
  | FacetsLayer
  | TextLayer;
