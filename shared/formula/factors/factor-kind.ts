import type { DoubleDouble } from '../../numeric/double-double';

/** The column operations from which the block evaluator builds a factor of one variable. */
export interface BlockOperations {
  /** The variable's values, transformed and standardised. */
  loadNumbers(): void;
  /** 1 where the variable has this level, else 0. */
  indicate(level: string): void;
}

/** The expressions of one variable from which an exported script builds a factor. Each gives finished code. */
export interface ScriptOperations {
  /** `formula` is in the notation of documents/scripts, with A for the transformed variable. */
  applyFormula(formula: string): string;
  indicate(level: string): string;
}

/** One kind of function of one variable. A term is a product of such factors. */
export interface FactorKind<OwnFactor> {
  isKind(factor: object): boolean;
  /** `levels` is absent for a numeric variable. */
  isValid(factor: OwnFactor, levels?: string[]): boolean;
  /** What follows the variable's name: in a term's `name`, and in its `label`. */
  formatSuffixes(factor: OwnFactor): { name: string; label: string };
  formatScript(factor: OwnFactor, operations: ScriptOperations): string;
  /** The factor as `base` times the product of `rest`, so that blocks reuse lower terms. */
  split(factor: OwnFactor): { base: OwnFactor; rest: OwnFactor[] };
  /** Evaluates a `base` for a block of rows. */
  planBlock(base: OwnFactor, operations: BlockOperations): void;
  /** The factor at variable + `shift`, as a sum of products at the variable. The factor itself comes first. */
  expandShifted(factor: OwnFactor, shift: number): { factors: OwnFactor[]; coefficient: DoubleDouble }[];
}
