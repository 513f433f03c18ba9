/** The phrases about one variable from which the interpretation of an estimate is made. */
import { formatCount, formatList, formatNumber } from '../../base/format';
import { formatColumnValue, listDistinctValues } from '../../design/columns';
import { getVariableColumn } from '../../design/derived-columns';
import { listAllVariables, listInputs } from '../../design/design-info';
import { basisKinds } from '../../formula/bases/registry';
import type { DerivedVariable } from '../../formula/term-spec';
import { formatTransformedName, transformsByName } from '../../formula/transforms';
import type { Design } from '../../model/design';
import type { ModelVariable, Term } from '../../model/model-info';

/** The properties of one variable that the descriptions depend on. */
export interface VariableInfo extends ModelVariable {
  name: string;
  /** The names of the predictors that it is made from. */
  inputNames: string[];
  /** Present for one of the several columns of a spline or an orthogonal polynomial, which all share it. */
  curve?: { name: string; argument: string; origin?: number };
  /** The terms that contain it, redundant ones included, except the redundant powers of a binary variable. */
  terms: Term[];
  /** False where all its terms are redundant. The offset is fitted. */
  isFitted: boolean;
  /** For a numeric variable with two distinct values: their labels, and their difference after any transform. */
  binaryValues?: { texts: string[]; difference: number };
}

const applyTransform = ({ transform }: ModelVariable, value: number): number =>
  transform ? transformsByName[transform].apply(value) : value;

function findCurve({
  column,
  basis,
  expression,
}: ModelVariable & Partial<DerivedVariable>): VariableInfo['curve'] {
  const kind = basis && basisKinds.get(basis.kind)!;
  if (!kind || kind.countColumns(basis.state) === 1) return undefined;
  const name = column.slice(0, -String(basis.index + 1).length);
  return { name, argument: expression!, origin: kind.getOrigin?.(basis.state) };
}

/** One for each variable that a factor can name. */
export function collectVariableInfo({ recipe, table, rows }: Design): VariableInfo[] {
  return listAllVariables(recipe).map((variable, index) => {
    const column = getVariableColumn(recipe, table, index);
    const values = variable.levels ? [] : listDistinctValues(column, rows, 3);
    const binaryValues =
      values.length === 2
        ? {
            texts: values.map((value) => formatColumnValue(column, value)),
            difference: applyTransform(variable, values[1]) - applyTransform(variable, values[0]),
          }
        : undefined;
    const hasVariable = ({ factors }: Term): boolean => factors.some((factor) => factor.variable === index);
    const fitted = recipe.terms.filter(hasVariable);
    const isPurePower = ({ factors }: Term): boolean =>
      !!binaryValues && factors.length === 1 && 'power' in factors[0] && factors[0].power > 1;
    const ignoresPowers = !fitted.some(isPurePower);
    return {
      ...variable,
      name: formatTransformedName(variable.column, variable.transform),
      inputNames: listInputs(recipe, [index]).map((input) => recipe.variables[input].column),
      curve: findCurve(variable),
      terms: [
        ...fitted,
        ...recipe.redundantTerms.filter((term) => hasVariable(term) && !(ignoresPowers && isPurePower(term))),
      ],
      isFitted: fitted.length > 0 || index === recipe.offset,
      binaryValues,
    };
  });
}

export const getComponentName = ({ curve, name }: VariableInfo): string => curve?.name ?? name;

/** Those of `others` that are made from one of the variable's predictors, and so cannot be held fixed as it varies. */
export const listTiedVariables = (variable: VariableInfo, others: VariableInfo[]): VariableInfo[] =>
  others.filter(
    (other) =>
      getComponentName(other) !== getComponentName(variable) &&
      other.inputNames.some((name) => variable.inputNames.includes(name)),
  );

/** The value of a numeric variable at which its terms are 0. */
const getOrigin = (variable: ModelVariable): number => (variable.transform === 'log' ? 1 : 0);

export const isOriginOutOfRange = (variable: ModelVariable): boolean =>
  !!variable.range &&
  (variable.range.minimum > getOrigin(variable) || variable.range.maximum < getOrigin(variable));

function describeOrigin(variable: VariableInfo): string {
  const { column, curve, levels, kind } = variable;
  if (levels) return `${column} is ${levels[0]}`;
  if (!curve) return `${column} is ${kind === 'date' ? '1970-01-01' : getOrigin(variable)}`;
  return curve.origin === undefined
    ? `the terms of ${curve.name} are 0`
    : `${curve.argument} is ${formatNumber(curve.origin, 6)}`;
}

/** "x is 0 and town is a". Null where the list would be long, or would set one predictor in two ways. */
export function describeOrigins(variables: VariableInfo[]): string | null {
  const phrases = [...new Set(variables.map(describeOrigin))];
  if (phrases.length > 3) return null;
  return variables.some((variable) => listTiedVariables(variable, variables).length > 0)
    ? null
    : formatList(phrases);
}

export const getUnit = ({ kind, transform }: ModelVariable): string =>
  kind === 'date' && !transform ? 'day' : 'unit';

/** The increment to describe: 1, or a power of ten where the variable's range is far from 1. */
function selectIncrement(variable: ModelVariable): number {
  const span =
    applyTransform(variable, variable.range!.maximum) - applyTransform(variable, variable.range!.minimum);
  const exponent = Math.floor(Math.log10(span / 4));
  return exponent > -300 && exponent < 15 && (exponent >= 3 || exponent <= -2) ? Number(`1e${exponent}`) : 1;
}

/** The description of a change in a numeric variable, and the resulting change in its term. */
export function selectContrast(variable: VariableInfo): [phrase: string, difference: number] {
  const { column, binaryValues } = variable;
  if (binaryValues)
    return [
      `Where ${column} is ${binaryValues.texts[1]} rather than ${binaryValues.texts[0]}`,
      binaryValues.difference,
    ];
  if (variable.transform === 'log') return [`For each doubling of ${column}`, Math.LN2];
  const step = selectIncrement(variable);
  const unit = getUnit(variable);
  const amount = step === 1 ? unit : `${step > 1 ? formatCount(step) : formatNumber(step)} ${unit}s`;
  return [`For each extra ${amount} of ${variable.name}`, step];
}
