import type { NumberPair } from '../../analysis/landscape/plane';
import type { Parameter } from '../../model/parameter-layout';

/** "θ₀ (intercept)", "θ₁ (age)". */
export const listParameterNames = (parameters: Parameter[]): string[] =>
  parameters.map(({ symbol, label }) => `${symbol} (${label})`);

/** The `selected` pair, if it is valid for `parameters`. Among more than two, the default skips a leading intercept. */
export function resolveParameterPair(parameters: Parameter[], selected?: NumberPair): NumberPair {
  if (parameters.length <= 2) return [0, 1];
  const isValid = selected && selected[0] !== selected[1] && Math.max(...selected) < parameters.length;
  return isValid ? selected : parameters[0].isPenalised ? [0, 1] : [1, 2];
}
