import { formatNumber } from '../../base/format';
import { getFamily } from '../../families/registry';
import type { ModelInfo } from '../../model/model-info';
import { createParameterLayout } from '../../model/parameter-layout';

/** "Gentoo, with probability 0.93". `values` has the value of each parameter's term. */
export function describeClassPrediction(recipe: ModelInfo, theta: number[], values: number[]): string {
  const eta = Float64Array.from(createParameterLayout(recipe).predictors, ({ indices, signs }) =>
    indices.reduce((sum, index, term) => sum + signs[term] * theta[index] * values[index], 0),
  );
  const probabilities = new Float64Array(recipe.classLevels!.length);
  getFamily(recipe.spec).classLoss!.computeProbabilities(eta, probabilities);
  const max = Math.max(...probabilities);
  return `${recipe.classLevels![probabilities.indexOf(max)]}, with probability ${formatNumber(max, 6)}`;
}
