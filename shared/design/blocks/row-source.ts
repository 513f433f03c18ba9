import { isIndicator } from '../../formula/factors/indicator';
import { getFactorKind, type Factor } from '../../formula/factors/registry';
import { createTermKey, divideOutBase, indexTerms } from '../../formula/terms';
import type { TransformName } from '../../formula/transforms';
import type { Column, Table } from '../../table/table';
import type { CoordinateFrame } from '../basis';
import { findColumn, parseColumnValue } from '../columns';
import { getVariableColumn } from '../derived-columns';
import { type DesignInfo, listAllVariables } from '../design-info';
import { createErrorExpression, createWeightExpression, getErrorColumn } from '../response-errors';

/** A column of the table, copied into a slot as (transform(value) − origin) / unit. */
export interface BlockInput {
  values: Float64Array;
  slot: number;
  variable: number;
  /** Absent for a category, whose codes are copied as they are. */
  numeric?: { transform?: TransformName; origin: number; unit: number };
}

/** Computes a slot as the product of two slots, or as the indicator that one equals `code`. */
export type BlockStep =
  { slot: number; left: number; right: number } | { slot: number; of: number; code: number };

export interface ResponseSource {
  values: Float64Array;
  transform?: TransformName;
  /** Where the values are class labels, the one that is coded 1. */
  modelled?: number;
  /** Where they are the labels of several classes, the value of each class. A block holds its index, or −1. */
  classValues?: number[];
  /** Where they are successes, whether to model the failures. */
  complement?: boolean;
  weights: Float64Array | null;
  trials: Float64Array | null;
}

/**
 * The input from which a thread builds blocks of a design matrix. A block is a sequence of slots, each one column: the
 * terms, the response, a column of ones, the weights, and the intermediate factors.
 */
export interface RowSource {
  rowCount: number;
  /** The table row index of each design row; null for the identity mapping. */
  rows: Int32Array | null;
  termCount: number;
  /** The maximum in any row. The indicators of one category count as one. */
  maxNonzeroTerms: number;
  slotCount: number;
  intercept: boolean;
  inputs: BlockInput[];
  steps: BlockStep[];
  offset?: { values: Float64Array; slot: number };
  outcome: ResponseSource | null;
}

/** The frame in which terms are in the data's own units. */
export const createIdentityFrame = (recipe: DesignInfo): CoordinateFrame => ({
  origins: listAllVariables(recipe).map(() => 0),
  units: listAllVariables(recipe).map(() => 1),
});

export function createResponseSource(
  { spec, classes, classLevels, responseKind }: DesignInfo,
  table: Table,
): ResponseSource {
  const response = findColumn(table, spec.response);
  const getValues = (name?: string): Float64Array | null =>
    name === undefined ? null : findColumn(table, name).values;
  const labelled = classes && (responseKind === 'binary' || response.levels);
  return {
    values: response.values,
    transform: spec.responseTransform,
    modelled: labelled ? parseColumnValue(response, classes[1]) : undefined,
    classValues: classLevels?.map((level) => parseColumnValue(response, level)),
    complement: classes && !labelled && spec.swapClasses,
    weights:
      spec.weightsAreSigma && spec.weights !== undefined
        ? getErrorColumn(table, createWeightExpression(createErrorExpression(spec))).values
        : getValues(spec.weights),
    trials: getValues(spec.trials),
  };
}

/** Compiles the terms to block operations. `getColumn` is called only for the variables that the terms use. */
function createRowSource(
  recipe: DesignInfo,
  { origins, units }: CoordinateFrame,
  getColumn: (variable: number) => Column,
  { rowCount, rows, outcome }: Pick<RowSource, 'rowCount' | 'rows' | 'outcome'>,
): RowSource {
  const { terms, spec } = recipe;
  const variables = listAllVariables(recipe);
  const inputs: BlockInput[] = [];
  const steps: BlockStep[] = [];
  const termSlots = indexTerms(terms);
  const plannedSlots = new Map<string, number>();
  let slotCount = terms.length + 3;

  function planOnce(key: string, plan: (slot: number) => void): number {
    if (!plannedSlots.has(key)) {
      plannedSlots.set(key, termSlots.get(key) ?? slotCount++);
      plan(plannedSlots.get(key)!);
    }
    return plannedSlots.get(key)!;
  }

  function planProduct(factors: Factor[]): number {
    return planOnce(createTermKey(factors), (slot) => {
      const kind = getFactorKind(factors[0]);
      const { base } = kind.split(factors[0]);
      const rest = divideOutBase(factors, 0);
      if (rest.length > 0)
        return void steps.push({ slot, left: planProduct(rest), right: planProduct([base]) });
      const { variable } = base;
      const column = getColumn(variable);
      const { values } = column;
      const { transform } = variables[variable];
      kind.planBlock(base, {
        loadNumbers: () =>
          inputs.push({
            values,
            slot,
            variable,
            numeric: { transform, origin: origins[variable], unit: units[variable] },
          }),
        indicate(level) {
          const codes = planOnce(String(variable), (codeSlot) =>
            inputs.push({ values, slot: codeSlot, variable }),
          );
          steps.push({ slot, of: codes, code: parseColumnValue(column, level) });
        },
      });
    });
  }

  for (const { factors } of terms) if (factors.length > 0) planProduct(factors);
  if (recipe.offset !== undefined) slotCount++;
  // Of the terms that differ only in their levels, at most one is not 0 in a row.
  const exclusiveGroups = terms.map(({ factors }) =>
    createTermKey(factors.map((factor) => (isIndicator(factor) ? { ...factor, level: '' } : factor))),
  );
  return {
    rowCount,
    rows,
    termCount: terms.length,
    maxNonzeroTerms: new Set(exclusiveGroups).size,
    slotCount,
    intercept: spec.intercept,
    inputs,
    steps,
    offset:
      recipe.offset === undefined
        ? undefined
        : { values: getColumn(recipe.offset).values, slot: slotCount - 1 },
    outcome,
  };
}

/** The source for a table whose columns match the variables by name. */
export const createTableSource = (
  recipe: DesignInfo,
  frame: CoordinateFrame,
  table: Table,
  rows: Int32Array | null,
  outcome: ResponseSource | null = createResponseSource(recipe, table),
): RowSource =>
  createRowSource(recipe, frame, (variable) => getVariableColumn(recipe, table, variable), {
    rowCount: rows?.length ?? table.rowCount,
    rows,
    outcome,
  });

/** The source for the rows of `source` at `indices`. */
export const selectSourceRows = (source: RowSource, indices: Int32Array): RowSource => ({
  ...source,
  rowCount: indices.length,
  rows: source.rows ? indices.map((index) => source.rows![index]) : indices,
});

export const isWeighted = ({ outcome }: RowSource): boolean => Boolean(outcome?.weights ?? outcome?.trials);
