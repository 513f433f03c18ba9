import * as z from 'zod';
import type { Loss } from '../families/family';
import type { FamilySpec } from '../families/registry';

/** The part of a model that selects its penalty. */
export const penaltySpecSchema = z.object({
  /** λ. */
  ridge: z.number().min(0),
  /** λ of the L1 part; absent where there is none. */
  lasso: z.number().min(0).optional(),
  /** Whether the penalty is on the scaled θ or on the raw one. */
  ridgeOnScaled: z.boolean(),
  firth: z.boolean(),
});

export type PenaltySpec = z.infer<typeof penaltySpecSchema>;

/** A part of the penalty that is a function of the information matrix I(β). */
export interface InformationPart {
  /** Its value, from ln det I(β) − ln det I(0). */
  computeValue(logDeterminantRatio: number): number;
  /** Adds its gradient, and a bound on its Hessian, to the rows' slopes and curvatures. `variances` holds uᵀI⁻¹u. */
  adjustRows(loss: Loss, rows: Record<'eta' | 'variances' | 'slopes' | 'curvatures', Float64Array>): void;
  /** The maximum weight that `adjustRows` adds to a row. */
  maxAddedWeight: number;
}

/** A term added to the loss. Every penalty makes the optimum finite and invalidates the classical tests. */
export interface Penalty {
  /** Within a sentence: "ridge". */
  label: string;
  isActive(spec: PenaltySpec): boolean;
  /** The change to the model that removes it. */
  removal: Partial<PenaltySpec>;
  allowsStandardErrors: boolean;
  /** Absent where it applies to every family and link. */
  appliesTo?(spec: FamilySpec): boolean;
  /** A part ½·Σ weightⱼ·βⱼ²: a term's weight, from its standard deviation and its raw unit in the basis. */
  computeQuadraticWeight?(spec: PenaltySpec, term: { deviation: number; unit: number }): number;
  informationPart?: InformationPart;
}
