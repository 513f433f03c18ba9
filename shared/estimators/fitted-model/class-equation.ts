import { formatNumber } from '../../base/format';
import { getFamily } from '../../families/registry';
import type { ModelInfo } from '../../model/model-info';
import { createParameterLayout, selectCoefficients } from '../../model/parameter-layout';
import { formatLinearPredictor } from './linear-predictor';

/** `formatEquation` for several classes. `maxTermCount` is shared among the linear predictors. */
export function formatClassEquation(
  recipe: ModelInfo,
  theta: ArrayLike<number>,
  digits: number,
  maxTermCount: number,
): string {
  const { spec, terms, classLevels } = recipe;
  const { predictors, parameters } = createParameterLayout(recipe);
  const formatTerms = (coefficients: ArrayLike<number>, first: number, count: number): string =>
    formatLinearPredictor({ spec, terms: terms.slice(first) }, coefficients, { digits, maxTermCount: count });
  const { coding } = getFamily(spec).classLoss!;
  if (coding === 'cumulative') {
    const thresholds = predictors.map(({ indices }) => formatNumber(theta[indices[0]], digits));
    const sum = terms.length > 1 ? ` − (${formatTerms(theta, 1, maxTermCount)})` : '';
    return `P(${spec.response} ≤ k) = σ(ζₖ${sum}), with ζ = ${thresholds.join(', ')}`;
  }
  const termCount = Math.min(terms.length, Math.max(3, Math.floor(maxTermCount / predictors.length)));
  const equations = predictors
    .slice(0, Math.max(2, Math.floor(maxTermCount / termCount)))
    .map((predictor) => {
      const sum = formatTerms(selectCoefficients(predictor, theta), 0, termCount);
      const className = parameters[predictor.indices[0]].class;
      return coding === 'reference'
        ? `ln(P(${className}) / P(${classLevels![0]})) = ${sum}`
        : `P(${spec.response} = ${className}) = σ(${sum})`;
    });
  return [...equations, ...(equations.length < predictors.length ? ['…'] : [])].join('; ');
}
