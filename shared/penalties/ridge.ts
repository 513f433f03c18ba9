import type { Fix } from '../base/notice';
import type { Penalty, PenaltySpec } from './penalty';

/** (λ / 2m)·Σθⱼ², on the scaled θ or on the raw one. */
export const ridge: Penalty = {
  label: 'ridge',
  isActive: (spec) => spec.ridge > 0 && !spec.lasso,
  removal: { ridge: 0 },
  allowsStandardErrors: false,
  computeQuadraticWeight(spec, { deviation, unit }) {
    const scale = spec.ridgeOnScaled && deviation > 0 ? deviation : 1 / unit;
    return spec.ridge * scale * scale;
  },
};

export const createRidgeFix = (lambda = 1): Fix<{ model: Partial<PenaltySpec> }> => ({
  label: `Use ridge, λ = ${lambda}`,
  change: { model: { ridge: lambda, firth: false } },
});
