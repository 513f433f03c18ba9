/** One number with categories: a curve for each combination of their levels. */
import { findColumn, parseColumnValue } from '../../design/columns';
import type { ModelInfo, ModelVariable } from '../../model/model-info';
import type { Table } from '../../table/table';
import { CLASS_COLOR_COUNT } from '../palette';

export interface CurveGroups {
  labels: string[];
  /** The index into `labels` of one of the model's rows. */
  getGroup(row: number): number;
}

/** The index of the variable along x: the first that is no category. */
export const findCurveVariable = (variables: ModelVariable[]): number =>
  variables.findIndex(({ levels }) => !levels);

/** For each curve, a value for each variable: an index into a category's levels, and NaN for the number. */
export const listCurveCases = (variables: ModelVariable[]): number[][] =>
  variables.reduce<number[][]>(
    (cases, { levels }) =>
      cases.flatMap((values) => [...(levels?.keys() ?? [NaN])].map((value) => [...values, value])),
    [[]],
  );

/** Null unless the predictors are one number and some categories, with no more combinations than there are colours. */
export function createCurveGroups(table: Table, { variables, classLevels }: ModelInfo): CurveGroups | null {
  const categories = variables.filter(({ levels }) => levels);
  const groupCount = categories.reduce((count, { levels }) => count * levels!.length, 1);
  if (
    classLevels ||
    categories.length === 0 ||
    categories.length !== variables.length - 1 ||
    groupCount > CLASS_COLOR_COUNT
  )
    return null;
  const codings = categories.map(({ column: name, levels }) => {
    const column = findColumn(table, name);
    return { values: column.values, codes: levels!.map((level) => parseColumnValue(column, level)) };
  });
  const prefix = categories.length === 1 ? `${categories[0].column} = ` : '';
  return {
    labels: listCurveCases(categories).map(
      (indices) => prefix + indices.map((level, index) => categories[index].levels![level]).join(', '),
    ),
    getGroup(row) {
      let group = 0;
      for (const { values, codes } of codings) group = group * codes.length + codes.indexOf(values[row]);
      return group;
    },
  };
}
