import { formatList } from '../base/format';
import { InputError } from '../base/notice';
import { parseSides } from '../equation/equation';
import { familyNames, type FamilySpec, getLink } from '../families/registry';
import { substituteNames } from '../table/expressions/differentiate';
import { createNumber, type Expression, listNames } from '../table/expressions/expression';
import type { Simulation } from '../table/generated-data';
import { listCoefficientNames } from './coefficients';
import { type ResponseDistribution, responseDistributions } from './distributions';
import { portableInverseLinks } from './portable-functions';

export interface ResolvedSimulation {
  familySpec: FamilySpec;
  distribution: ResponseDistribution;
  invertLink(eta: number): number;
  response: string;
  /** The equation's right side, and the same with the true values of its coefficients. */
  right: Expression;
  linearPredictor: Expression;
  /** In order of first appearance. */
  coefficients: Simulation['coefficients'];
}

export const createSimulationError = (message: string): InputError =>
  new InputError('bad-simulation', message);

/** Throws an `InputError` for a name, family or noise that cannot be simulated. */
export function resolveSimulation(simulation: Simulation): ResolvedSimulation {
  const { predictors, noise, link } = simulation;
  const family = familyNames.find((name) => name === simulation.family);
  const distribution = family && responseDistributions[family];
  if (!distribution) throw createSimulationError(`The family “${simulation.family}” cannot be simulated.`);
  if (distribution.noise && !(distribution.noise.isAdditive ? noise >= 0 : noise >= 1e-9))
    throw createSimulationError(
      `${distribution.noise.label} must be ${distribution.noise.isAdditive ? '0 or more' : 'at least 1e-9'}.`,
    );

  const [left, right] = parseSides(simulation.equation);
  if (left.kind !== 'name')
    throw createSimulationError('The left side of the equation must be just the name of the response.');
  const names = [...predictors.map(({ name }) => name), left.name];
  const invalidName = names.find((name) => !/^\p{L}[\p{L}\d_.]*$/u.test(name));
  if (invalidName !== undefined)
    throw createSimulationError(
      `“${invalidName}” cannot name a column. Start with a letter, and use letters, digits and _.`,
    );
  const lowerCaseNames = names.map((name) => name.toLowerCase());
  const duplicate = names.find((_, index) => lowerCaseNames.indexOf(lowerCaseNames[index]) < index);
  if (duplicate) throw createSimulationError(`Two columns are named ${duplicate}.`);
  if (listNames(right).includes(left.name))
    throw createSimulationError(`${left.name} is the response, so it cannot also be on the right side.`);

  const values = new Map(simulation.coefficients.map(({ name, value }) => [name, value]));
  const coefficientNames = listCoefficientNames(right, simulation);
  const missingNames = coefficientNames.filter((name) => !values.has(name));
  if (missingNames.length > 0) throw createSimulationError(`Give a value for ${formatList(missingNames)}.`);
  const coefficients = coefficientNames.map((name) => ({ name, value: values.get(name)! }));
  const familySpec = { family, link };
  return {
    familySpec,
    distribution,
    invertLink: portableInverseLinks[getLink(familySpec).name],
    response: left.name,
    right,
    linearPredictor: substituteNames(
      right,
      new Map(coefficients.map(({ name, value }) => [name, createNumber(value)])),
    ),
    coefficients,
  };
}
