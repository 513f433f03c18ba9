import type { SmoothingPoints } from '../../analysis/exploration/local-regression';
import type { Plot } from '../plot';

/** A plot, and the points of any smoother that belongs on it. */
export interface SeriesFigure {
  plot: Plot;
  smoothingPoints?: SmoothingPoints;
}

/** A plot for each predictor or term, created on demand, since there can be thousands. */
export interface FigureSeries {
  names: string[];
  /** How to read the plots, or why there are none. */
  guide: string;
  /** `indices` into `names`; at least one. */
  createFigures(indices: number[]): Promise<SeriesFigure[]>;
}

export const createEmptySeries = (guide: string): FigureSeries => ({
  names: [],
  guide,
  createFigures: async () => [],
});
