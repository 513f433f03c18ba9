import { type Fix, InputError } from '../base/notice';
import type { TaskContext } from '../base/task-context';
import { getFamily, getLink } from '../families/registry';
import type { Design } from '../model/design';
import type { ModelChange, ModelSpec } from '../model/model-spec';
import { createLikelihood, evaluateLikelihood } from './likelihood';
import { computeNullPredictor } from './null-model';

/** Why a θ has no cost, for a link whose domain excludes θ = 0. */
export const describeLinkDomain = (spec: ModelSpec): string =>
  `With the ${getLink(spec).name} link every row’s mean must be finite and above 0, so there is no cost at a θ such as all zeros.`;

/** The family's other links that give a positive mean at any η. */
export const listUnrestrictedLinkFixes = (spec: ModelSpec): Fix<ModelChange>[] =>
  getFamily(spec).losses.flatMap(({ link }) =>
    link !== getLink(spec) && link.invert(-1) > 0 && link.invert(-1) < Infinity
      ? { label: `Use the ${link.name} link`, change: { model: { link: link.name } } }
      : [],
  );

/**
 * Starts within the link's domain, each with a finite loss: the null model, and then least squares on the link of the
 * response, from which R starts. Throws where neither is.
 */
export async function listValidStarts(design: Design, context: TaskContext): Promise<Float64Array[]> {
  const likelihood = createLikelihood(design);
  const nullModel = new Float64Array(design.source.termCount).fill(computeNullPredictor(design), 0, 1);
  const { hessian, gradient } = await evaluateLikelihood(
    likelihood,
    nullModel,
    'hessian',
    context,
    'saturated',
  );
  const step = hessian!.factor.solve(gradient);
  const starts: Float64Array[] = [];
  for (const start of [nullModel, nullModel.map((value, j) => value - step[j])])
    if (Number.isFinite((await evaluateLikelihood(likelihood, start, 'loss', context)).loss))
      starts.push(start);
  if (starts.length > 0) return starts;

  const { spec } = design.recipe;
  const message = `With the ${getLink(spec).name} link every row’s mean must be above 0, and no θ that was tried makes it so.`;
  throw new InputError<ModelChange>('no-valid-start', message, listUnrestrictedLinkFixes(spec));
}
