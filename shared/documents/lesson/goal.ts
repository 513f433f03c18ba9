import { formatCount, formatNumber } from '../../base/format';
import type { GoalCondition } from './lesson';
import { quantities, type QuantityName } from './quantities';
import type { Workspace } from '../workspace/workspace';
import { Definitions, isDefinitionEdit } from '../../table/computed/definitions';

/** A quantity's current value; null where it is undefined, such as α for Newton's method. */
export type QuantityValue = number | string | null;

/** The quantities computed by the engine. `cost` and `steps` are those at the timeline's position. */
export type GoalResults = Record<
  | 'cost'
  | 'steps'
  | 'outcome'
  | 'learningRate'
  | 'excludedRows'
  | 'bestFit'
  | 'bestCost'
  | 'rSquared'
  | 'zeroCoefficients',
  QuantityValue
>;

const emptyResults: GoalResults = {
  cost: null,
  steps: null,
  outcome: null,
  learningRate: null,
  excludedRows: null,
  bestFit: null,
  bestCost: null,
  rSquared: null,
  zeroCoefficients: null,
};

/** `results` is null while the query is pending, and when the engine rejects the model. */
export function getQuantityValues(
  workspace: Workspace,
  results: GoalResults | null,
): Record<QuantityName, QuantityValue> {
  const { model, run, pinned, view, plots, statistics } = workspace;
  const definitions = new Definitions();
  for (const edit of workspace.data.edits) {
    if (isDefinitionEdit(edit)) definitions.apply(edit);
    else if (edit.kind === 'rename') definitions.renameColumn(edit.column, edit.name);
  }
  return {
    ...(results ?? emptyResults),
    solver: run.solver,
    scaling: run.scale ? 'on' : 'off',
    pinnedRuns: pinned.length,
    pinnedModels: workspace.comparison?.pinned?.length ?? 0,
    selection: workspace.comparison?.selection ? 'on' : 'off',
    family: model.family,
    predictors: model.predictors.length,
    interactions: model.terms?.filter(({ length }) => length > 1).length ?? 0,
    computedColumns: definitions.columns.length,
    filter: definitions.filter === undefined ? 'off' : 'on',
    offset: model.offset === undefined ? 'off' : 'on',
    dispersion: model.estimatesDispersion ? 'on' : 'off',
    degree: model.degree,
    ridge: model.ridge,
    lasso: model.lasso ?? 0,
    firth: model.firth ? 'on' : 'off',
    threshold: statistics.threshold ?? 0.5,
    view,
    landscape: plots.landscape ?? 'contour',
  };
}

export const relations: Record<
  GoalCondition['relation'],
  { label: string; isSatisfied(currentValue: number, value: number): boolean }
> = {
  below: { label: 'below', isSatisfied: (currentValue, value) => currentValue < value },
  'at-most': { label: 'at most', isSatisfied: (currentValue, value) => currentValue <= value },
  is: { label: 'exactly', isSatisfied: (currentValue, value) => currentValue === value },
  'at-least': { label: 'at least', isSatisfied: (currentValue, value) => currentValue >= value },
  above: { label: 'above', isSatisfied: (currentValue, value) => currentValue > value },
};

export function isConditionMet({ relation, value }: GoalCondition, currentValue: QuantityValue): boolean {
  return typeof currentValue === 'number' && typeof value === 'number'
    ? relations[relation].isSatisfied(currentValue, value)
    : currentValue === value;
}

/** `value` moved by 1% in the direction of `sign`, and rounded to three significant digits. */
const addMargin = (value: number, sign: 1 | -1): number =>
  Number((value + (sign * Math.abs(value)) / 100).toPrecision(3));

/**
 * A condition on `quantity` that `currentValue` satisfies: the default goal for the state that a teacher has
 * reached.
 */
export function createSatisfiedCondition(quantity: QuantityName, currentValue: QuantityValue): GoalCondition {
  const { choices } = quantities[quantity];
  if (choices) return { quantity, relation: 'is', value: currentValue ?? Object.keys(choices)[0] };
  const value = Number(currentValue);
  if (quantity === 'cost' || quantity === 'bestCost')
    return { quantity, relation: 'below', value: addMargin(value, 1) || 0.001 };
  if (quantity === 'rSquared') return { quantity, relation: 'at-least', value: addMargin(value, -1) };
  return { quantity, relation: quantity === 'steps' ? 'at-most' : 'is', value };
}

export function formatQuantityValue(quantity: QuantityName, currentValue: QuantityValue, digits = 4): string {
  if (typeof currentValue === 'string')
    return new Map(Object.entries(quantities[quantity].choices ?? {})).get(currentValue) ?? currentValue;
  const isCount =
    currentValue !== null && Number.isInteger(currentValue) && currentValue >= 0 && currentValue < 1e9;
  return isCount ? formatCount(currentValue) : formatNumber(currentValue, digits);
}

const TARGET_DIGITS = 12;

/** "Cost below 0.01"; "Scaling: on". */
export function describeCondition({ quantity, relation, value }: GoalCondition): string {
  const connector = typeof value === 'string' || relation === 'is' ? ':' : ` ${relations[relation].label}`;
  return `${quantities[quantity].label}${connector} ${formatQuantityValue(quantity, value, TARGET_DIGITS)}`;
}
