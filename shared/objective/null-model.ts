import type { TaskContext } from '../base/task-context';
import { Block } from '../design/blocks/block';
import type { RowSource } from '../design/blocks/row-source';
import { getLink, getLoss } from '../families/registry';
import type { Design } from '../model/design';
import { computeMean, listPresentValues } from '../table/expressions/aggregates';
import { evaluateLikelihood, type Likelihood, type LossEvaluation } from './likelihood';
import { fitClassNullModel } from './multiclass/class-null-model';

/** Σ w·evaluate(y) over the design's rows. */
async function sumOverResponses(
  { source, sums }: Design,
  evaluate: (y: number) => number,
  context: TaskContext,
): Promise<number> {
  const { mean } = sums.response;
  const isBinary = source.outcome!.modelled !== undefined;
  if (isBinary) return sums.totalWeight * (mean * evaluate(1) + (1 - mean) * evaluate(0));
  const block = new Block({ ...source, inputs: [], steps: [] });
  let total = 0;
  await block.visitAll(context, 'Fitting', () => {
    const weights = block.view(block.weights);
    total += block.view(block.response).reduce((sum, y, row) => sum + weights[row] * evaluate(y), 0);
  });
  return total;
}

function computeMeanOffset({ offset, rows }: RowSource): number {
  return offset ? computeMean(listPresentValues(offset.values, rows)) : 0;
}

/**
 * The intercept of the model with no predictors; 0 where it has none or no finite optimum. With an offset it is only
 * an estimate.
 */
export function computeNullPredictor({ recipe: { spec }, sums, source }: Design): number {
  const eta = getLink(spec).apply(sums.response.mean) - computeMeanOffset(source);
  return spec.intercept && Number.isFinite(eta) ? eta : 0;
}

const MAX_NULL_ITERATIONS = 200;

/** With an offset or a robust loss the null model has no closed form, so its intercept is found by damped Fisher scoring. */
async function minimiseNullLoss(design: Design, context: TaskContext): Promise<number> {
  const { recipe, source } = design;
  const { spec } = recipe;
  const interceptOnly = {
    termCount: 1,
    maxNonzeroTerms: 1,
    intercept: true,
    inputs: [],
    steps: [],
    slotCount: 5,
  };
  const likelihood: Likelihood = {
    source: { ...source, ...interceptOnly, offset: source.offset && { ...source.offset, slot: 4 } },
    spec,
    slices: 1,
    penalties: new Float64Array(1),
  };
  const evaluate = (intercept: number): Promise<LossEvaluation> =>
    evaluateLikelihood(likelihood, Float64Array.of(intercept), 'matrix', context, 'expected');
  let point = await evaluate(computeNullPredictor(design));
  for (let iteration = 0, damping = 1; spec.intercept && iteration < MAX_NULL_ITERATIONS; iteration++) {
    const step = (damping * point.gradient[0]) / point.matrix![0];
    if (!(step * point.gradient[0] > 1e-14 * point.loss)) break;
    const next = await evaluate(point.coefficients[0] - step);
    [point, damping] = next.loss < point.loss ? [next, 1] : [point, damping / 2];
  }
  return point.loss;
}

export async function computeNullLoss(design: Design, context: TaskContext): Promise<number> {
  if (design.recipe.classLevels) return fitClassNullModel(design).loss;
  if (design.source.offset || design.source.outcome!.modelled === undefined)
    return minimiseNullLoss(design, context);
  const [loss, eta] = [getLoss(design.recipe.spec), computeNullPredictor(design)];
  return sumOverResponses(design, (y) => loss.computeLoss(eta, y), context);
}

/** The total loss of a perfect fit, which is 0 unless the responses are proportions. */
export async function computeSaturatedLoss(design: Design, context: TaskContext): Promise<number> {
  if (design.recipe.responseKind !== 'proportion') return 0;
  const loss = getLoss(design.recipe.spec);
  return sumOverResponses(design, (y) => loss.computeLoss(0, y) - loss.computeDeviance(0, y) / 2, context);
}
