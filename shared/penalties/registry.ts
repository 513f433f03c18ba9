import type { Fix } from '../base/notice';
import type { FamilySpec } from '../families/registry';
import { firth } from './firth';
import { elasticNet, lasso } from './lasso';
import type { Penalty, PenaltySpec } from './penalty';
import { ridge } from './ridge';

export const penalties: Penalty[] = [firth, ridge, lasso, elasticNet];

export const listActivePenalties = (spec: PenaltySpec): Penalty[] =>
  penalties.filter((penalty) => penalty.isActive(spec));

/** `checkModel` allows at most one. */
export const getPenalty = (spec: PenaltySpec): Penalty | undefined => listActivePenalties(spec)[0];

export const isApplicable = (penalty: Penalty, spec: FamilySpec): boolean =>
  penalty.appliesTo?.(spec) ?? true;

/** The fix that selects Firth’s method, or none where it does not apply to `spec`. */
export const listFirthFixes = (spec: FamilySpec & PenaltySpec): Fix<{ model: Partial<PenaltySpec> }>[] =>
  isApplicable(firth, spec)
    ? [{ label: 'Use Firth’s method', change: { model: { ...getPenalty(spec)?.removal, firth: true } } }]
    : [];

export const hasL1Penalty = (spec: Partial<PenaltySpec>): boolean => Boolean(spec.lasso);

/** Ridge, the lasso or both. Such a penalty gives a fit however few the rows or dependent the terms. */
export const hasQuadraticPenalty = (spec: PenaltySpec): boolean =>
  getPenalty(spec)?.computeQuadraticWeight !== undefined;
