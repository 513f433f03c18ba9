/** The dispersion of a likelihood's fit, and what it says about a family that fixes it. */
import { formatNumber } from '../base/format';
import type { Notice } from '../base/notice';
import type { TaskContext } from '../base/task-context';
import { sumOverRows } from '../design/blocks/row-pass';
import { createFamilyFix } from '../families/family-fix';
import { POISSON_SHAPE } from '../families/exponential-loss';
import { getFamily } from '../families/registry';
import type { Design } from '../model/design';
import type { ModelChange } from '../model/model-spec';
import { computeChiSquaredTail } from '../numeric/distributions';
import { dispersionPass } from '../objective/dispersion-pass';

/** Overdispersion is pointed out where it is beyond chance, and would widen the errors by a tenth or more. */
const MAX_P_VALUE = 0.01;
const MIN_DISPERSION = 1.2;

/** Huber's correction for a bounded loss, from the fraction of the rows within its threshold (Huber, 1981, 7.6). */
function computeRobustCorrection(fraction: number, rowCount: number, size: number): number {
  const variance = (fraction * (1 - fraction) * rowCount) / (rowCount - 1);
  return ((1 + (size * variance) / (rowCount * fraction ** 2)) / fraction) ** 2;
}

export async function estimateDispersion(
  { source, recipe, rowCount }: Design,
  coefficients: Float64Array,
  context: TaskContext,
): Promise<{ dispersion: number | null; notices: Notice<ModelChange>[] }> {
  const { spec, responseKind } = recipe;
  const family = getFamily(spec);
  const degreesOfFreedom = rowCount - coefficients.length;
  const isEstimated = family.dispersion === 'estimated';
  const isChecked = family.mayBeOverdispersed && responseKind !== 'binary' && !isEstimated;
  if (degreesOfFreedom <= 0 || !(isEstimated || isChecked))
    return { dispersion: isEstimated ? null : 1, notices: [] };
  const [chiSquared, curvature] = await sumOverRows(
    dispersionPass,
    { source, spec, coefficients },
    context,
    'Fitting',
  );
  const dispersion = chiSquared / degreesOfFreedom;
  if (isEstimated) {
    const correction = family.computeRobustnessWeight
      ? computeRobustCorrection(curvature / rowCount, rowCount, coefficients.length)
      : 1;
    return {
      dispersion: Number.isFinite(dispersion * correction) ? dispersion * correction : null,
      notices: [],
    };
  }
  if (!(
    dispersion > MIN_DISPERSION &&
    dispersion < Infinity &&
    computeChiSquaredTail(chiSquared, degreesOfFreedom) < MAX_P_VALUE
  ))
    return { dispersion: 1, notices: [] };
  const notice: Notice<ModelChange> = {
    code: 'overdispersed',
    severity: 'warning',
    message: `${spec.response} is overdispersed: its variance about the fit is ${formatNumber(dispersion, 3)} times what this model allows. So its classical standard errors and p-values are too small.`,
    fixes: [
      { label: 'Estimate the dispersion', change: { model: { estimatesDispersion: true } } },
      ...(responseKind === 'count' ? [createFamilyFix('negative-binomial', 'negative binomial')] : []),
    ],
  };
  return { dispersion: 1, notices: [notice] };
}

export const listShapeNotices = ({ recipe: { spec } }: Design): Notice<ModelChange>[] =>
  spec.shape === POISSON_SHAPE
    ? [
        {
          code: 'shape-infinite',
          severity: 'warning',
          message: `The shape has no finite estimate: ${spec.response} varies no more than Poisson counts do, so the fit improves until the model is Poisson’s. The estimates shown are that limit.`,
          fixes: [createFamilyFix('poisson', 'Poisson')],
        },
      ]
    : [];
