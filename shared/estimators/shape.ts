/** Fits a family's own parameter, such as the negative binomial's shape, by turns with θ. */
import { InputError } from '../base/notice';
import type { TaskContext } from '../base/task-context';
import { evaluationPass } from '../design/blocks/evaluation-pass';
import { sumOverRows } from '../design/blocks/row-pass';
import { isWeighted } from '../design/blocks/row-source';
import type { FittedRows } from '../families/family';
import { getFamily, getLink } from '../families/registry';
import type { Design } from '../model/design';
import { maximiseLikelihood } from './maximise-likelihood';
import { createNotConvergedNotice } from './not-converged-notice';
import { findLimitingFit } from './separation/limiting-fit';

const MAX_ROUNDS = 200;
const TOLERANCE = 1e-11;

const setShape = (design: Design, shape: number | undefined): Design => ({
  ...design,
  recipe: { ...design.recipe, spec: { ...design.recipe.spec, shape } },
});

/** The design with its `spec.shape` estimated. Any other design, and one that has it, is returned as it is. */
export async function addFittedShape(design: Design, context: TaskContext): Promise<Design> {
  const { recipe } = design;
  const { shape } = getFamily(recipe.spec);
  if (!shape || recipe.spec.shape !== undefined) return design;
  // Reading an equation's `source` evaluates its derivatives in every row, so it follows the early return.
  const { source } = design;
  const allocate = (): Float64Array => new Float64Array(context.threads.allocate(8 * source.rowCount));
  const outputs = {
    linearPredictor: allocate(),
    variance: null,
    response: allocate(),
    weights: isWeighted(source) ? allocate() : null,
  };
  let start: Float64Array | undefined;

  async function fitRows(value: number | undefined): Promise<FittedRows> {
    const trial = setShape(design, value);
    const { point, separation, isStalled } = await maximiseLikelihood(trial, context, undefined, start);
    if (isStalled) {
      const { code, message, fixes } = await createNotConvergedNotice(trial, point.coefficients, context);
      throw new InputError(code, message, fixes);
    }
    const { coefficients } = separation ? await findLimitingFit(trial, separation, context) : point;
    start = separation ? undefined : coefficients;
    await sumOverRows(evaluationPass, { source, coefficients, whitening: null, outputs }, context, 'Fitting');
    return {
      responses: outputs.response,
      means: outputs.linearPredictor.map(getLink(recipe.spec).invert),
      weights: outputs.weights,
    };
  }

  let { value } = await shape.estimate(await fitRows(undefined), undefined, context);
  for (let round = 0, previous = { value: NaN, change: NaN }; round < MAX_ROUNDS; round++) {
    const estimate = await shape.estimate(await fitRows(value), value, context);
    const change = estimate.value - value;
    if (Math.abs(change) <= TOLERANCE * value || (round > 20 && Math.abs(change) <= 1e-8 * value))
      return { ...setShape(design, estimate.value), shapeError: estimate.standardError };
    // Aitken's extrapolation, where successive changes shrink by a steady factor.
    const factor = (value - previous.value) / (previous.change - change);
    previous = { value, change };
    value += (factor > 0.3 && factor < 30 && Math.abs(factor * change) < value / 4 ? factor : 1) * change;
  }
  throw new InputError(
    'shape-not-converged',
    `The ${shape.label.toLowerCase()} of this model does not settle on one value. Use fewer terms, or another kind of model.`,
  );
}
