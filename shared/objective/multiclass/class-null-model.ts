import { Block } from '../../design/blocks/block';
import type { RowSource } from '../../design/blocks/row-source';
import { getFamily } from '../../families/registry';
import type { Design } from '../../model/design';
import { createParameterLayout } from '../../model/parameter-layout';

const cache = new WeakMap<RowSource, number[]>();

/** The total weight of each class. */
export function sumClassWeights({ source, recipe }: Design): number[] {
  if (cache.has(source)) return cache.get(source)!;
  const totals = new Float64Array(recipe.classLevels!.length);
  const block = new Block({ ...source, inputs: [], steps: [] });
  block.forEach(0, source.rowCount, () => {
    const [classes, weights] = [block.view(block.response), block.view(block.weights)];
    for (let row = 0; row < classes.length; row++) totals[classes[row] | 0] += weights[row];
  });
  cache.set(source, [...totals]);
  return [...totals];
}

/** The parameters of the model with no predictors, which are the same in any units, and its total loss. */
export function fitClassNullModel(design: Design): { coefficients: Float64Array; loss: number } {
  const { spec } = design.recipe;
  const { computeNullPredictors, evaluate } = getFamily(spec).classLoss!;
  const { predictors, size } = createParameterLayout(design.recipe);
  const classWeights = sumClassWeights(design);
  const eta = Float64Array.from(computeNullPredictors(classWeights), (value) => (spec.intercept ? value : 0));
  const coefficients = new Float64Array(size);
  predictors.forEach(({ indices }, k) => (coefficients[indices[0]] = eta[k]));
  const loss = classWeights.reduce((sum, weight, y) => sum + weight * evaluate(eta, y, eta.slice()), 0);
  return { coefficients, loss };
}
