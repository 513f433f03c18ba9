import type { TaskContext } from '../base/task-context';
import type { Notice } from '../base/notice';
import type { Block } from '../design/blocks/block';
import type { DesignChange, DesignSpec, ResponseEncoding } from '../design/design-spec';
import type { Address } from '../numeric/kernels';
import type { Column, Table } from '../table/table';
import type { LibraryCallOptions, LibraryCalls } from './library-calls';
import type { Link } from './links/link';
import type { ClassLoss } from './multiclass/class-loss';

/** Columns of a block in the kernels' memory. `eta` is read, and the others are written. */
export type LossColumns = Record<'eta' | 'slopes' | 'curvatures' | 'scratch', Address>;

/** A family with one of its links: the loss of one row of weight 1, given the linear predictor η and the response y. */
export interface Loss {
  link: Link;
  /** Whether the loss is (η − y)² / 2, so that the cross-products determine the fit. */
  isQuadratic?: boolean;
  /** Whether η has the response's units, or the loss is not convex. Fisher scoring then finds the best fit. */
  hasUnits?: boolean;
  /** The row's part of m·J. It is never negative. */
  computeLoss(eta: number, y: number): number;
  /** Twice the excess of the loss over that of a perfect fit. */
  computeDeviance(eta: number, y: number): number;
  /** The derivative of the loss by η: h − y for a canonical link. */
  computeSlope(eta: number, y: number): number;
  /** The expected second derivative, which is R's working weight. */
  computeInformation(eta: number): number;
  /** The observed second derivative. Absent for a canonical link, where it equals the information. */
  computeCurvature?(eta: number, y: number): number;
  /** The maximum second derivative at any η. Absent where it is unbounded. */
  curvatureBound?: number;
  /** Returns the block's total loss. It writes the weighted slopes and, given their kind, the curvatures. */
  evaluateBlock(block: Block, columns: LossColumns, curvatureKind?: 'observed' | 'expected'): number;
}

/** The rows whose response is to be checked. `rows` is null where every row is used. */
export interface ResponseData {
  table: Table;
  response: Column;
  spec: DesignSpec;
  rows: Int32Array | null;
}

/** A fit's rows, from which a family estimates its own parameter. `weights` is null where all are 1. */
export interface FittedRows {
  responses: Float64Array;
  means: Float64Array;
  weights: Float64Array | null;
}

/** A parameter of the loss itself, which is fitted by turns with θ and kept in `FamilySpec.shape`. */
export interface ShapeParameter {
  label: string;
  /** Whether AIC and BIC count it. */
  isCounted: boolean;
  createFamily(value: number): Family;
  estimate(
    rows: FittedRows,
    previous: number | undefined,
    context: TaskContext,
  ): Promise<{ value: number; standardError: number | null }>;
}

/** A distribution of the response. */
export interface Family {
  /** One for each link that it allows. The first is the default. */
  losses: Loss[];
  /** Whether the mean is the probability of one of two classes. */
  hasClasses: boolean;
  /** Present for a response of several classes. It replaces `losses`, of which only the link then applies. */
  classLoss?: ClassLoss;
  /** `estimated` gives t and F tests; `fixed`, at 1, gives z and χ² tests. */
  dispersion: 'fixed' | 'estimated';
  hasCounts?: boolean;
  /** Whether its fixed dispersion can be estimated instead, which gives a quasi-likelihood. */
  mayBeOverdispersed?: boolean;
  shape?: ShapeParameter;
  /** Present for a robust fit: the weight that it gives a row with this residual. */
  computeRobustnessWeight?(residual: number): number;
  /** The open interval of the mean. A response at either end can separate the data. */
  meanRange: [number, number];
  /** Validates the response and says how it is coded. */
  encodeResponse(data: ResponseData): ResponseEncoding & { notices: Notice<DesignChange>[] };
  /** The log-likelihood at this deviance, without the rows' constants. NaN where there is none. */
  computeLogLikelihood(deviance: number, rowCount: number, totalWeight?: number): number;
  /** One row's constant in the log-likelihood, from its cells. It is 0 for a binary response. */
  computeLogLikelihoodConstant(value: number, weight: number, trials?: number): number;
  labels: {
    /** As in "Linear regression". */
    title: string;
    /** What h is: "probability". */
    mean: string;
  };
  listLibraryCalls?(options: LibraryCallOptions): LibraryCalls;
  /** In the notation of documents/scripts, where `y` is the response. */
  scriptExpressions: {
    /** Each row's loss, from η (a matrix product), h and the link's own 1 − h. */
    loss(eta: string, mean: string, isCanonical: boolean, complement?: string): string;
    /** The derivative of each row's loss by η, where the variance function does not give it. */
    slope?(mean: string): string;
    /** Each row's weight in iteratively reweighted least squares, where the variance function does not give it. */
    scoringWeight?(mean: string): string;
    /** The variance function V(h). Absent where it is constant. */
    variance?(mean: string, complement?: string): string;
  };
}
