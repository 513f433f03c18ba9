import { formatList, formatNumber } from '../base/format';
import type { Fix, Notice } from '../base/notice';
import type { EquationSpec, ParameterSpec } from '../equation/equation-spec';
import type { RankAnalysis } from '../equation/identifiability';
import type { EquationSolution } from './equation-solution';
import type { ModelChange, ModelSpec } from './model-spec';

/** The equation with some of its parameters' settings replaced. */
export function setParameters(equation: EquationSpec, changes: ParameterSpec[]): EquationSpec {
  const merged = new Map(equation.parameters.map((parameter) => [parameter.name, parameter]));
  for (const change of changes) merged.set(change.name, { ...merged.get(change.name), ...change });
  return { ...equation, parameters: [...merged.values()] };
}

export function listEquationNotices(
  spec: ModelSpec,
  { data, best, startMinimum, isConverged }: EquationSolution,
  { groups, boundIndices }: RankAnalysis,
): Notice<ModelChange>[] {
  const { parameters } = data.equation;
  const formatValues = (theta: Float64Array, indices = [...theta.keys()]): string =>
    formatList(indices.map((j) => `${parameters[j].name} = ${formatNumber(theta[j])}`));
  const createHoldFix = (indices: number[], digits: number): Fix<ModelChange> => {
    const held = indices.map((j) => ({
      name: parameters[j].name,
      start: Number(best.theta[j].toPrecision(digits)),
      fixed: true,
    }));
    return {
      label: `Hold ${formatValues(best.theta, indices)}`,
      change: { model: { equation: setParameters(spec.equation!, held) } },
    };
  };
  const canHold = (indices: number[]): boolean => indices.length < parameters.length;
  const findings = groups.map((group) => {
    const names = formatList(group.map((j) => parameters[j].name));
    return group.length > 1 ? `cannot tell ${names} apart` : `does not determine ${names}`;
  });
  const redundant = groups.map((group) => group.at(-1)!);
  const notices: (Notice<ModelChange> | false | undefined)[] = [
    groups.length > 0 && {
      code: 'parameters-not-identified',
      severity: 'warning',
      message: `The data ${formatList(findings)}: other values give the same curve. So the values shown are one choice among many, and there are no standard errors.`,
      fixes: canHold(redundant) ? [createHoldFix(redundant, 4)] : [],
    },
    boundIndices.length > 0 && {
      code: 'parameter-at-bound',
      severity: 'warning',
      message: `The best fit found lies on a bound, at ${formatValues(best.theta, boundIndices)}. Standard errors do not apply there; the other parameters have them once it is held fixed.`,
      fixes: canHold(boundIndices) ? [createHoldFix(boundIndices, 17)] : [],
    },
    !isConverged && {
      code: 'not-converged',
      severity: 'warning',
      message: `The cost was still falling at ${formatValues(best.theta)}, so there are no standard errors. The equation may fit best only as a parameter runs to 0 or to infinity, or at a corner. Bound that parameter, or use a simpler equation.`,
    },
    startMinimum && {
      code: 'worse-start',
      severity: 'info',
      message: `From the start that was given, descent ends at a worse fit, ${formatValues(startMinimum.theta)}. A search found the one shown. To stay near the start, give bounds.`,
    },
  ];
  return notices.filter((notice) => !!notice);
}
