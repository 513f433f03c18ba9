/** Interprets a term whose variable also occurs in a power or an interaction. */
import { formatList, formatNumber } from '../../base/format';
import { isIndicator } from '../../formula/factors/indicator';
import { isPower } from '../../formula/factors/power';
import type { Factor, ModelInfo, Term } from '../../model/model-info';
import { describeChange, describeMeanResponse, getLinearPredictorName } from './describe-response';
import { describeOrigins, getUnit, selectContrast, type VariableInfo } from './describe-variable';
import type { TermContrast } from './term-contrast';

const HIGHER_TERMS_NOTE = ' Elsewhere the higher terms alter it.';

/** For a term that is no contrast that a sentence can state. */
export function describeRole([variable, ...others]: VariableInfo[]): string {
  const getName = ({ curve, name }: VariableInfo): string => curve?.argument ?? name;
  if (others.length > 0)
    return `Lets the effect of ${getName(variable)} depend on ${formatList(others.map(getName))}. Read it with their other terms.`;
  if (variable.levels) return `Read it with the other terms of ${variable.name}. It has no meaning alone.`;
  const siblings = variable.curve ? `the other terms of ${variable.curve.name}` : 'its other powers';
  return `Shapes the curve along ${getName(variable)}, together with ${siblings}. It has no meaning alone.`;
}

export function describeSharedTerm(
  recipe: ModelInfo,
  variableInfos: VariableInfo[],
  { factors }: Term,
  contrast: TermContrast | null,
  estimate: number,
): string {
  const getInfo = ({ variable }: Factor): VariableInfo => variableInfos[variable];
  const role = describeRole(factors.map(getInfo));
  if (!contrast || contrast.varied.length > 2) return role;
  const { varied, strata, zeroed } = contrast;
  const origins =
    describeOrigins(zeroed.map((index) => variableInfos[index])) ??
    `every ${varied.length > 0 ? 'term that it is multiplied by' : 'other term'} is 0`;
  const conditions = [...strata.map((factor) => `${getInfo(factor).column} is ${factor.level}`), origins]
    .filter(Boolean)
    .join(' and ');
  if (varied.length === 0) return `Where ${conditions}, ${describeMeanResponse(recipe, estimate)}.`;

  const ending = `${conditions && `, if ${conditions}`}.${zeroed.length > 0 ? HIGHER_TERMS_NOTE : ''}`;
  const isContinuous = (factor: Factor): boolean => isPower(factor) && !getInfo(factor).binaryValues;
  const [first, second] = varied.toSorted((a, b) => Number(isContinuous(b)) - Number(isContinuous(a)));
  const linearPredictor = getLinearPredictorName(recipe.spec);
  const slope = `slope of ${linearPredictor} along ${getInfo(first).name}`;
  if (varied.some((factor) => isPower(factor) && factor.power > 1)) {
    if (second || !isPower(first) || first.power > 2 || zeroed.includes(first.variable)) return role;
    const [concavity, trend] = estimate < 0 ? ['down', 'falls'] : ['up', 'rises'];
    return `Bends the fit ${concavity}wards: the ${slope} ${trend} by ${formatNumber(2 * Math.abs(estimate))} for each extra ${getUnit(getInfo(first))} of ${getInfo(first).name}${ending}`;
  }
  // The variable has higher powers, so the estimate is a derivative and not a difference.
  if (varied.some(({ variable }) => zeroed.includes(variable)))
    return second ? role : `The ${slope} where ${conditions}.${HIGHER_TERMS_NOTE}`;

  const describeStep = (factor: Factor): [phrase: string, difference: number] =>
    isIndicator(factor)
      ? [`Where ${getInfo(factor).column} is ${factor.level} rather than ${getInfo(factor).levels![0]}`, 1]
      : selectContrast(getInfo(factor));
  const [step, difference] = describeStep(second ?? first);
  if (!second) return `${step}, ${describeChange(recipe, estimate * difference)}${ending}`;

  const { column, levels, binaryValues } = getInfo(first);
  const [from, to] = isIndicator(first) ? [levels![0], first.level] : (binaryValues?.texts ?? []);
  const subject = isContinuous(first)
    ? slope
    : `change in ${linearPredictor} as ${column} goes from ${from} to ${to}`;
  const change = estimate * difference * (binaryValues?.difference ?? 1);
  return `${step}, the ${subject} is ${formatNumber(Math.abs(change))} ${change < 0 ? 'lower' : 'higher'}${ending}`;
}
