import type { TaskContext } from '../../base/task-context';
import { findColumn } from '../../design/columns';
import type { Design } from '../../model/design';
import { countLevels, findIndicatorLevels, getVariableLabel, listCases } from './cases';
import { compareMeans, compareMedians, testCounts } from './group-statistics';

export type DescribedVariable = { name: string; pValue: number | null } & (
  | { kind: 'counts'; levels: string[]; counts: number[][]; minExpectedCount: number }
  | { kind: 'mean' | 'median' | 'date'; summaries: number[][] }
);

export interface DescriptiveStatistics {
  responseLabel: string;
  groupNames: string[];
  totals: number[];
  rowsDropped: number;
  variables: DescribedVariable[];
}

/** The model's columns, before any transform, in the model's rows and by the class of its response. */
export async function computeDescriptiveStatistics(
  design: Design,
  usesMedians: boolean,
  context: TaskContext,
): Promise<DescriptiveStatistics> {
  const { recipe, table, rowsDropped } = design;
  const cases = listCases(design);
  const { groupNames, totals, rows } = cases;
  const described: { column: string; levels?: string[] }[] = [
    ...(groupNames.length > 0 ? [] : [{ column: recipe.spec.response }]),
    ...recipe.variables,
  ];
  const values = new Float64Array(rows.length);

  async function describeVariable({
    column: columnName,
    levels,
  }: (typeof described)[0]): Promise<DescribedVariable> {
    const column = findColumn(table, columnName);
    const name = getVariableLabel(table, columnName);
    levels ??= findIndicatorLevels(column, design.rows);
    if (levels) {
      const counts = countLevels(cases, column, levels);
      return { name, kind: 'counts', levels, counts, ...testCounts(counts, totals) };
    }
    for (let index = 0; index < rows.length; index++) values[index] = column.values[rows[index]];
    const kind = column.kind === 'date' ? 'date' : usesMedians ? 'median' : 'mean';
    return {
      name,
      kind,
      ...(kind === 'mean' ? compareMeans(cases, values) : await compareMedians(cases, values, context)),
    };
  }

  const variables: DescribedVariable[] = [];
  for (const entry of described) {
    await context.checkpoint('Describing the columns', variables.length / described.length);
    const variable = await describeVariable(entry);
    variables.push({ ...variable, pValue: Number.isNaN(variable.pValue) ? null : variable.pValue });
  }
  const responseLabel = getVariableLabel(table, recipe.spec.response);
  return { responseLabel, groupNames, totals, rowsDropped, variables };
}
