import type { Block } from '../../design/blocks/block';
import type { Address } from '../../numeric/kernels';

/**
 * What the linear predictors of K classes are the log odds of.
 * - `reference`: each class but the first, against the first.
 * - `each`: each class, against all the others.
 * - `cumulative`: each class but the last with those below it, against those above. Only the intercepts differ.
 */
export type ClassCoding = 'reference' | 'each' | 'cumulative';

/** η[plus] − η[minus], where the index −1 stands for 0. A row's loss decreases as any of its margins increases. */
export type Margin = [plus: number, minus: number];

/** The loss of a block of rows, where each linear predictor has its own coefficients. */
export interface ClassKernel {
  /** Reads `eta` and writes the weighted `slopes`, each a column per linear predictor. Returns the total loss. */
  evaluate(eta: Address, slopes: Address): number;
  /** After `evaluate`: writes the weighted second derivative by two linear predictors, or returns false if it is 0. */
  writeCurvatures(target: Address, first: number, second: number): boolean;
}

/** The loss of one row of weight 1, given its linear predictors η and the index y of its class. */
export interface ClassLoss {
  coding: ClassCoding;
  /** Returns the loss, which is infinite outside its domain, and writes its derivatives by η. */
  evaluate(eta: Float64Array, y: number, slopes: Float64Array): number;
  /** Writes a probability for each class. They sum to 1. */
  computeProbabilities(eta: Float64Array, probabilities: Float64Array): void;
  /** η of the model with no predictors, from the total weight of each class. */
  computeNullPredictors(classWeights: number[]): number[];
  listMargins(y: number, predictorCount: number): Margin[];
  /** Absent for the `cumulative` coding, like `getCurvatureBound`. */
  createKernel?(block: Block, predictorCount: number): ClassKernel;
  /** An entry of a matrix that bounds the second derivatives at any η. */
  getCurvatureBound?(first: number, second: number, predictorCount: number): number;
}
