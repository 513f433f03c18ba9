import { type Expression, isCall, listNames } from '../table/expressions/expression';
import { constants } from '../table/expressions/functions';
import { tryParseExpression } from '../table/expressions/parse-expression';
import type { Simulation } from '../table/generated-data';

const DEFAULT_COEFFICIENT = 1;

/** The names in `right` that are neither predictors nor constants. */
export const listCoefficientNames = (right: Expression, { predictors }: Simulation): string[] =>
  listNames(right).filter((name) => !constants.has(name) && !predictors.some((other) => other.name === name));

/** `simulation` with one coefficient for each name in its equation. It is unchanged if that does not parse. */
export function completeCoefficients(simulation: Simulation): Simulation {
  const root = tryParseExpression(simulation.equation);
  if (!root || !isCall(root, '=', '~')) return simulation;
  const coefficients = listCoefficientNames(root.args.at(-1)!, simulation).map(
    (name) =>
      simulation.coefficients.find((other) => other.name === name) ?? { name, value: DEFAULT_COEFFICIENT },
  );
  return { ...simulation, coefficients };
}
