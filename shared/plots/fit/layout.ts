import { matchColumn, parseColumnValue } from '../../design/columns';
import { getFamily } from '../../families/registry';
import type { ModelSpec } from '../../model/model-spec';
import type { ModelInfo } from '../../model/model-info';
import type { Column, Table } from '../../table/table';
import { createCurveGroups, type CurveGroups, findCurveVariable } from './curve-groups';

/**
 * - `curve`: the response against its one number, with a curve for each group of any categories.
 * - `boundary`: classes over their two predictors.
 * - `comparison`: predicted against measured, for any other model.
 */
export type FitForm = 'curve' | 'boundary' | 'comparison';

/** How a model's rows are laid out in its plot. */
export interface FitLayout {
  form: FitForm;
  response: Column;
  predictors: Column[];
  /** The index of the predictor along x. */
  xIndex: number;
  groups?: CurveGroups;
  /** The labels of a response with two classes, and the cell value of each where the rows are single outcomes. */
  classes?: [string, string];
  classValues?: [number, number];
  /** The labels of a response with several classes. */
  classLevels?: string[];
  /** The response of a table row: as it is, as the proportion of the modelled class, or as an index of `classLevels`. */
  getResponse(row: number): number;
}

const isContinuous = ({ kind, levels }: Column): boolean => !levels && kind !== 'category';

/** Null where the model names a column that the table lacks. Without a `designInfo`, classes are the column's levels, or 0 and 1. */
export function createFitLayout(table: Table, spec: ModelSpec, recipe?: ModelInfo): FitLayout | null {
  const matchOptionalColumn = (name?: string): Column | undefined =>
    name === undefined ? undefined : matchColumn(table, name);
  const response = matchOptionalColumn(spec.response);
  const predictors = spec.predictors.flatMap(({ column }) => matchOptionalColumn(column) ?? []);
  if (!response || predictors.length < spec.predictors.length) return null;

  const { hasClasses } = getFamily(spec);
  const continuous =
    predictors.every(isContinuous) && !spec.predictors.some(({ categorical }) => categorical);
  const groups = (recipe && createCurveGroups(table, recipe)) ?? undefined;
  const count = groups ? 1 : continuous ? predictors.length : 0;
  const form =
    count === 1 ? 'curve' : count === 2 && (hasClasses || recipe?.classLevels) ? 'boundary' : 'comparison';
  const common = {
    form,
    response,
    predictors,
    groups,
    xIndex: groups ? findCurveVariable(recipe!.variables) : 0,
  } as const;
  const { values } = response;
  if (recipe?.classLevels) {
    const { classLevels } = recipe;
    const codes = classLevels.map((label) => parseColumnValue(response, label));
    return { ...common, classLevels, getResponse: (row) => codes.indexOf(values[row]) };
  }
  if (!hasClasses) return { ...common, getResponse: (row) => values[row] };

  const classes = recipe?.classes ?? [response.levels?.[0] ?? '0', response.levels?.[1] ?? '1'];
  const trials = matchOptionalColumn(spec.trials)?.values;
  if (trials || recipe?.responseKind === 'proportion') {
    const getProportion = (row: number): number => values[row] / (trials ? trials[row] : 1);
    return {
      ...common,
      classes,
      getResponse: (row) => (spec.swapClasses ? 1 - getProportion(row) : getProportion(row)),
    };
  }
  const [other, modelled] = classes.map((label) => parseColumnValue(response, label));
  const getResponse = (row: number): number =>
    values[row] === modelled ? 1 : values[row] === other ? 0 : NaN;
  return { ...common, classes, classValues: [other, modelled], getResponse };
}
