import type { DerivedVariable, Term, ModelVariable } from '../formula/term-spec';
import type { DesignSpec, ResponseEncoding } from './design-spec';

/** A term that earlier ones already determine. It is left out of the fit. */
export interface RedundantTerm extends Term {
  /** Its index in the coefficient table, counting redundant terms too. */
  position: number;
  explanation: string;
  /**
   * In every training row, the term equals `coefficients` · u in the basis; trailing zeros are omitted. `terms`
   * indexes those that take part in the data's units. Absent under ridge, which determines every prediction.
   */
  dependency?: { terms: number[]; coefficients: number[] };
}

/** How rows of a table become rows of the design matrix. It is plain JSON, and holds no data rows. */
export interface DesignInfo extends ResponseEncoding {
  spec: DesignSpec;
  variables: ModelVariable[];
  /** Their indices follow those of `variables`. */
  derivedVariables?: DerivedVariable[];
  /** The index of the derived variable that is added to the linear predictor. */
  offset?: number;
  /** Of an equation, which the derived variables are evaluated at: θ, and then the fixed parameters. */
  parameterValues?: { name: string; value: number }[];
  /** One for each element of θ. Unless a penalty determines them all, they are linearly independent. */
  terms: Term[];
  redundantTerms: RedundantTerm[];
}

type Variables = Pick<DesignInfo, 'variables' | 'derivedVariables'>;

/** Every variable that a factor can name: the predictors, then what is derived from them. */
export const listAllVariables = ({ variables, derivedVariables = [] }: Variables): ModelVariable[] => [
  ...variables,
  ...derivedVariables,
];

/** The indices of the predictors that these variables read, ascending. */
export const listInputs = ({ variables, derivedVariables }: Variables, indices: number[]): number[] =>
  [
    ...new Set(indices.flatMap((index) => derivedVariables?.[index - variables.length]?.inputs ?? index)),
  ].sort((a, b) => a - b);

/** A fit in terms of (x − origin) / unit for each variable x, from which predictions lose no digits. */
export interface Basis {
  /** One per variable, after its transform. */
  origins: number[];
  units: number[];
  /** One per term. */
  coefficients: number[];
  /** The lower triangle, row by row, of a matrix F with |Fu|² = xᵀ(XᵀWX)⁻¹x. Null where there are no standard errors. */
  whitening: number[][] | null;
}
