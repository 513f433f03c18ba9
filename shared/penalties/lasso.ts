import type { Fix } from '../base/notice';
import type { Penalty, PenaltySpec } from './penalty';
import { ridge } from './ridge';

/** (λ / m)·Σ|θⱼ|, on the θ that ridge penalises. */
export const lasso: Penalty = {
  label: 'the lasso',
  isActive: (spec) => Boolean(spec.lasso) && spec.ridge === 0,
  removal: { lasso: undefined },
  allowsStandardErrors: false,
  computeQuadraticWeight: () => 0,
};

/** The sum of the lasso and ridge. */
export const elasticNet: Penalty = {
  ...lasso,
  label: 'the elastic net',
  isActive: (spec) => Boolean(spec.lasso) && spec.ridge > 0,
  removal: { lasso: undefined, ridge: 0 },
  computeQuadraticWeight: ridge.computeQuadraticWeight,
};

export const createLassoFix = (): Fix<{ model: Partial<PenaltySpec> }> => ({
  label: 'Use the lasso, λ = 1',
  change: { model: { lasso: 1, firth: false } },
});
