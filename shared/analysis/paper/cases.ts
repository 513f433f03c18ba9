import { findColumn, listDistinctValues, parseColumnValue } from '../../design/columns';
import { OUTCOMES } from '../../families/classes';
import type { Design } from '../../model/design';
import type { Column, Table } from '../../table/table';

/** A design's rows as cases that are counted by outcome. A row of successes out of trials has two entries. */
export interface Cases {
  /** Empty for a response that has no classes, where every entry is in group 0. */
  groupNames: string[];
  rows: Int32Array;
  groups: Uint8Array;
  /** The number of cases that each entry stands for. */
  frequencies: Float64Array;
  /** The number of cases in each group. */
  totals: number[];
}

/** The variable label of the column `name`, unless it has none or shares it with another column. */
export function getVariableLabel({ columns }: Table, name: string): string {
  const label = columns.find((column) => column.name === name)?.description;
  return label && columns.filter(({ description }) => description === label).length === 1 ? label : name;
}

/** From a column's value to the index of its text in `levels`. */
const indexLevels = (column: Column, levels: readonly string[]): Map<number, number> =>
  new Map(levels.map((level, index) => [parseColumnValue(column, level), index]));

/** Weights repeat the rows of a discrete response. Those of a continuous one are precisions, which count nothing. */
export function listCases({ recipe, table, rows: designRows, rowCount }: Design): Cases {
  const { spec, responseKind, classes, classLevels } = recipe;
  const readValues = (name?: string): Float64Array | undefined =>
    name === undefined ? undefined : findColumn(table, name).values;
  const response = findColumn(table, spec.response);
  const weights = responseKind === 'continuous' ? undefined : readValues(spec.weights);
  const trials = readValues(spec.trials);
  const isProportion = responseKind === 'proportion';
  const groupNames = [...(isProportion ? OUTCOMES : (classLevels ?? classes ?? []))];
  const groupIndices = indexLevels(response, groupNames);

  const count = isProportion ? 2 * rowCount : rowCount;
  const [rows, groups, frequencies] = [new Int32Array(count), new Uint8Array(count), new Float64Array(count)];
  const totals = new Array<number>(groupNames.length || 1).fill(0);
  for (let index = 0; index < count; index++) {
    const row = designRows ? designRows[index % rowCount] : index % rowCount;
    const value = response.values[row];
    const group = isProportion ? Number(index >= rowCount) : (groupIndices.get(value) ?? 0);
    const caseCount = isProportion ? (group === 1 ? value : (trials?.[row] ?? 1) - value) : 1;
    rows[index] = row;
    groups[index] = group;
    totals[group] += frequencies[index] = caseCount * (weights?.[row] ?? 1);
  }
  return { groupNames, rows, groups, frequencies, totals };
}

/** A column of only 0 and 1 is tabulated as a category, although the model takes it as a number. */
export const findIndicatorLevels = (column: Column, rows: Int32Array | null): string[] | undefined =>
  column.kind === 'number' && listDistinctValues(column, rows, 3).join() === '0,1' ? ['0', '1'] : undefined;

/** The number of cases by level, and then by group. */
export function countLevels(
  { rows, groups, frequencies, totals }: Cases,
  column: Column,
  levels: readonly string[],
): number[][] {
  const levelIndices = indexLevels(column, levels);
  const counts = levels.map(() => totals.map(() => 0));
  for (let index = 0; index < rows.length; index++)
    counts[levelIndices.get(column.values[rows[index]])!][groups[index]] += frequencies[index];
  return counts;
}
