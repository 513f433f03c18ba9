import type { Expression } from '../../table/expressions/expression';

/** The named arguments of a call such as `ns(x, df = 4)`, each a list of numbers. */
export type BasisArguments = Partial<Record<string, number[]>>;

/** What a basis learnt from the training rows, such as its knots. It is plain JSON. */
export type BasisState = Record<string, number[]>;

export interface FittedBasis {
  /** Its name in a formula. */
  kind: string;
  state: BasisState;
  /** They replace the basis's own names for its levels. */
  labels?: string[];
}

/** Thrown for arguments or data that a basis cannot take. The caller names the term. */
export class BasisError extends Error {}

/** A basis in the notation of documents/scripts. `lines` make S from the vector x, which has m rows. */
export interface BasisScript {
  title: string;
  lines: string[];
  /** The 1-based column of S that is the first of the basis. Absent where S is a vector. */
  firstColumn?: number;
}

export const formatVector = (values: ArrayLike<number>): string =>
  `vector(${Array.from(values).join(', ').replaceAll('Infinity', 'Inf')})`;

/** A function of a formula that turns one variable into several columns, or into a category. */
export interface BasisKind {
  /** The arguments after the variable, in R's order. */
  parameters: string[];
  /** @param values those of the training rows, which it may reorder. */
  fitState(values: Float64Array, args: BasisArguments): BasisState;
  countColumns(state: BasisState): number;
  /** Present for a category, whose one column then holds indices into these. */
  listLevels?(state: BasisState): string[];
  /** The value at which every column is 0, where there is one. */
  getOrigin?(state: BasisState): number;
  /** Returns the function that writes the columns at one value to `target`. */
  createEvaluator(state: BasisState): (x: number, target: Float64Array) => void;
  /** The condition that `x` has a value in the basis. Absent where every number has one. */
  createDomainTest?: (x: Expression, state: BasisState) => Expression;
  writeScript(state: BasisState): BasisScript;
  /** The arguments with which R's function repeats this state on any rows. */
  formatRArguments(state: BasisState): string;
}

export const formatRVector = (values: number[]): string =>
  `c(${values.join(', ').replaceAll('Infinity', 'Inf')})`;

export function readCount(args: BasisArguments, name: string, min: number, max: number): number | undefined {
  const [count] = args[name] ?? [];
  if (count === undefined || (Number.isInteger(count) && count >= min && count <= max)) return count;
  throw new BasisError(`${name} must be a whole number from ${min} to ${max}, not ${count}`);
}
