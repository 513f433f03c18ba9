import type { Notice } from '../base/notice';
import type { Basis } from '../design/design-info';
import type { ModelChange } from '../model/model-spec';
import type { ModelInfo } from '../model/model-info';

/** Enough to predict without the training data. It is plain JSON. */
export interface FittedModel {
  recipe: ModelInfo;
  /** In the data's own units. */
  theta: number[];
  /** The same fit, in the form that predictions are computed from. */
  basis: Basis;
  /** The residual variance, or 1 where the family fixes it; null where no classical error applies. */
  dispersion: number | null;
  residualDegreesOfFreedom: number;
  /** Of every interval that is computed from the model; 0.95 by default. A query sets it, and no file stores it. */
  confidenceLevel?: number;
  /** Whether `basis.whitening` gives the HC3 covariance, and so no leverages. A query sets it, and no file stores it. */
  isRobust?: boolean;
}

/** What has no finite estimate under separation. Each other θⱼ is its limit, from the rows that are not separated. */
export interface Divergence {
  /** Indices of the terms with no finite estimate: all of them under complete separation. */
  terms: number[];
  /** In the basis. u·direction is 0 in the rows that are not separated, and only in those. */
  direction: number[];
  /** One per term: the limit of its standard error, or null where it diverges. */
  standardErrors: (number | null)[];
}

/** The exact optimum of a model. */
export interface BestFit extends FittedModel {
  /** Where `separated`, the θⱼ of `divergence.terms` only draw the boundary, and are no estimates. */
  status: 'converged' | 'separated' | 'iteration-limit';
  iterations: number;
  /** J, with the penalty. */
  cost: number;
  /** For a linear fit, the weighted residual sum of squares. Neither has the penalty. */
  deviance: number;
  nullDeviance: number;
  /** Null under ridge, under separation, or with no residual degree of freedom. */
  standardErrors: number[] | null;
  /** Of `recipe.spec.shape`, where the family has one. */
  shapeError?: number | null;
  /** Present where the status is `separated`. */
  divergence?: Divergence;
  notices: Notice<ModelChange>[];
}

/** R², or the fraction of the deviance explained. Null where there was nothing to explain. */
export const computeExplainedFraction = ({ deviance, nullDeviance }: BestFit): number | null =>
  nullDeviance > 0 ? Math.max(0, 1 - deviance / nullDeviance) : null;
