import { getLink } from '../../families/registry';
import { formatTransformedName } from '../../formula/transforms';
import type { ModelInfo } from '../../model/model-info';
import { formatLinearPredictor } from './linear-predictor';
import { formatNumber } from '../../base/format';
import { substituteNames } from '../../table/expressions/differentiate';
import type { Expression } from '../../table/expressions/expression';
import { formatExpression } from '../../table/expressions/format-expression';
import { parseExpression } from '../../table/expressions/parse-expression';
import { formatClassEquation } from './class-equation';

/** What the model predicts: "height", "log(price)" or "P(admitted = yes)". */
function formatPredictedName({ spec, classes, responseKind }: ModelInfo): string {
  if (!classes) return formatTransformedName(spec.response, spec.responseTransform);
  return responseKind === 'proportion' ? `P(${classes[1]})` : `P(${spec.response} = ${classes[1]})`;
}

/** The right side of an equation, with each parameter's value in place of its name. */
function formatCurve(
  { derivedVariables, parameterValues }: ModelInfo,
  theta: ArrayLike<number>,
  digits: number,
): string {
  const values = parameterValues!.map(({ name, value }, j): [string, Expression] => {
    const number = theta[j] ?? value;
    return [name, { kind: 'number', value: number, keyword: formatNumber(number, digits) }];
  });
  return formatExpression(
    substituteNames(parseExpression(derivedVariables!.at(-1)!.expression), new Map(values)),
  ).replace(
    /`[^`]*`| \* |\+ −|- −|-−|(?<![\w.]e)-/g,
    (text) => ({ ' * ': '·', '+ −': '− ', '- −': '+ ', '-−': '', '-': '−' })[text] ?? text.slice(1, -1),
  );
}

/** "height = 0.7502 + 0.06388·age", or "P(y = 1) = σ(−3.493 + 2.94·x)". Terms past the limit become "…". */
export function formatEquation(
  recipe: ModelInfo,
  theta: ArrayLike<number>,
  { digits = 4, maxTermCount = Infinity } = {},
): string {
  if (recipe.parameterValues) return `${formatPredictedName(recipe)} = ${formatCurve(recipe, theta, digits)}`;
  if (recipe.classLevels) return formatClassEquation(recipe, theta, digits, maxTermCount);
  const { offset } = recipe.spec;
  const sum =
    formatLinearPredictor(recipe, theta, { digits, maxTermCount }) +
    (offset === undefined ? '' : ` + ${offset}`);
  const { inverse } = getLink(recipe.spec).labels;
  return `${formatPredictedName(recipe)} = ${inverse ? `${inverse.text}(${sum})` : sum}`;
}
