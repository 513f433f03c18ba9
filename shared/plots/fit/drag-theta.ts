import { evaluateTerms } from '../../design/blocks/row-blocks';
import { getFamily, getLink } from '../../families/registry';
import { transformsByName } from '../../formula/transforms';
import type { Design } from '../../model/design';
import type { ModelInfo } from '../../model/model-info';
import { relinearise } from '../../model/equation-solution';

/** The parts of a model that dragging its curve or boundary needs. It has one or two numeric predictors. */
export type DraggableModel = Pick<Design, 'recipe' | 'scaling'>;

/** At the point (x, y) of the plot: pass through it, or rise by this fraction of the way to the height `towards`. */
export interface CurveMove {
  x: number;
  y: number;
  nudge?: { fraction: number; towards: number };
}

/** A whole nudge's change of the linear predictor, where the response has classes. */
const CLASS_NUDGE = 0.25;

/** The linear predictor at which a curve has the height y, or at which a boundary lies. */
function computeTargetEta({ spec, variables }: ModelInfo, y: number): number {
  const [low, high] = getFamily(spec).meanRange;
  const mean = variables.length > 1 ? 0.5 : Math.min(high - 0.01, Math.max(low + 0.01, y));
  return getLink(spec).apply(
    spec.responseTransform ? transformsByName[spec.responseTransform].apply(mean) : mean,
  );
}

/**
 * The θ that makes the move with the least change of the scaled θ; `theta` itself where there is none. So a line
 * dragged at its centre translates, and one dragged near an end rotates.
 */
export function moveCurve(
  { recipe, scaling: { centres, scales } }: DraggableModel,
  theta: number[],
  { x, y, nudge }: CurveMove,
): number[] {
  const { terms, offset } = evaluateTerms(relinearise(recipe, theta), [x, y]);
  const target = computeTargetEta(recipe, y);
  const etaChange = !nudge
    ? target - terms.reduce((sum, term, j) => sum + (recipe.parameterValues ? 0 : term * theta[j]), offset)
    : nudge.fraction * (recipe.classes ? CLASS_NUDGE : computeTargetEta(recipe, nudge.towards) - target);
  const scaled = terms.map((term, j) => (term - centres[j]) / scales[j]);
  const multiplier = etaChange / scaled.reduce((sum, value) => sum + value * value, 0);
  const change = scaled.map((value, j) => (multiplier * value) / scales[j]);
  change[0] -= change.reduce((sum, value, j) => sum + value * centres[j], 0);
  const next = theta.map((value, j) => value + change[j]);
  return next.every(Number.isFinite) ? next : theta;
}
