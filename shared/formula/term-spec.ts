import type { FittedBasis } from './bases/basis-kind';
import type { Power } from './factors/power';
import type { Factor } from './factors/registry';
import type { TransformName } from './transforms';
import type { StoredColumn } from '../table/computed/stored-columns';

/** A predictor with the state that was learnt from the training rows. */
export interface ModelVariable {
  column: string;
  kind: 'number' | 'date' | 'category';
  transform?: TransformName;
  /** A category's levels among the training rows, the reference level first. */
  levels?: string[];
  /** Of a number or a date over the training rows, before any transform. */
  range?: { minimum: number; maximum: number; mean: number };
  /** Only computed columns read it, and they decide what a missing value or an unknown level gives. */
  isUnchecked?: boolean;
}

/** A function of the predictors, with the state that was learnt from the training rows. */
export interface DerivedVariable extends Omit<ModelVariable, 'transform'> {
  /** Its `column` is its name in a formula. Aggregates are replaced by their values here. */
  expression: string;
  /** The indices of the predictors that it reads. */
  inputs: number[];
  /** Those that `expression` reads, directly or not, and that new cases lack. */
  computedColumns?: StoredColumn[];
  /** It is the expression's derivative by this parameter. */
  derivative?: string;
  /** It is column `index` of this basis, at the expression's value. */
  basis?: FittedBasis & { index: number };
}

/** A term as the user selects it: a product of variables, a category having power 1. The intercept has none. */
export type TermSpec = Power[];

/** One column of the design matrix: the product of its factors. The intercept has none. */
export interface Term {
  /** Plain text, as the command line prints it: "intercept", "age", "u^2*v", "log(area)", "colour=red". */
  name: string;
  /** For the window and reports: "u²·v". */
  label: string;
  factors: Factor[];
  /** The index of its entry in the term list. A category or a spline has several terms in one. */
  group?: number;
}
