import type { Notice } from '../base/notice';
import type { CoordinateFrame } from '../design/basis';
import type { SliceCount } from '../design/blocks/cross-products';
import type { RowSource } from '../design/blocks/row-source';
import type { ValueRange } from '../design/gram/moments';
import type { Scaling, Spread } from '../design/gram/scaling';
import type { Cholesky } from '../numeric/cholesky';
import type { DoubleDoubleArray } from '../numeric/double-double';
import type { Table } from '../table/table';
import type { ModelChange } from './model-spec';
import type { ModelInfo } from './model-info';
import type { EquationSolution } from './equation-solution';

export type { RowBlock } from '../design/blocks/row-blocks';
export type { Scaling } from '../design/gram/scaling';

/** The sufficient statistics of the rows, for the terms U of the basis (see basis.ts). */
export interface Sums {
  /** UᵀWU and UᵀU, row by row. */
  products: Float64Array;
  unweightedProducts: Float64Array;
  /** A quadratic penalty adds Σ penaltyⱼ·βⱼ² to twice the total loss. */
  penalties: Float64Array;
  /**
   * The lasso selects among dependent terms, so none may be dropped as redundant. These further weights keep the factor
   * regular. They are in `factor` and `leastSquares`, but no part of the model, and 0 without the lasso.
   */
  stabilisers: Float64Array;
  /** Of UᵀWU with the penalties on its diagonal. */
  factor: Cholesky;
  /** Present only for least squares: its β, and its sum of squares with the penalty. */
  leastSquares?: { coefficients: DoubleDoubleArray; sumOfSquares: number };
  totalWeight: number;
  response: Omit<ValueRange, 'mean'> & Spread;
  /** About the square of the terms' condition number. It determines `slices`, the precision of a likelihood's Hessian. */
  amplification: number;
  slices: SliceCount;
}

/** A model applied to a table. The design matrix is never stored: it is made a block of rows at a time. */
export interface Design {
  recipe: ModelInfo;
  table: Table;
  /** m. */
  rowCount: number;
  /** The table row behind each design row; null where every row is used. */
  rows: Int32Array | null;
  /** For a missing value in a column of the model, or for a weight of 0. */
  rowsDropped: number;
  rowsExcluded: number;
  scaling: Scaling;
  frame: CoordinateFrame;
  /** Makes blocks of the terms in that frame. */
  source: RowSource;
  sums: Sums;
  /** The standard error of `recipe.spec.shape`. */
  shapeError?: number | null;
  /** Present where the design is the linearisation of an equation. */
  equation?: EquationSolution;
  notices: Notice<ModelChange>[];
}
