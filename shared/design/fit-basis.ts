/** Learns the state of a formula's bases, such as knots, from the training rows. */
import { formatCount } from '../base/format';
import { limits } from '../base/limits';
import { InputError } from '../base/notice';
import { BasisError, type FittedBasis } from '../formula/bases/basis-kind';
import { readBasisCall } from '../formula/bases/read-arguments';
import { basisKinds } from '../formula/bases/registry';
import { freezeAggregates, hasAggregate, listPresentValues } from '../table/expressions/aggregates';
import { computeColumn } from '../table/expressions/compute-column';
import { type Call, createCall, createNumber, type Expression } from '../table/expressions/expression';
import { formatExpression } from '../table/expressions/format-expression';
import { parseExpression } from '../table/expressions/parse-expression';
import type { Column, Table } from '../table/table';
import type { DesignInfo } from './design-info';
import type { DesignSpec } from './design-spec';

/** Runs `action`, and reports its `BasisError` as one of the component `call`. */
export function runForComponent<Result>(call: Call, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof BasisError)) throw error;
    throw new InputError('bad-term', `${formatExpression(call)} cannot be made: ${error.message}.`);
  }
}

/** `argument` has its aggregates replaced by their values. */
export function fitBasis(
  call: Call,
  table: Table,
  rows: Int32Array | null,
): { argument: Expression; basis: FittedBasis } {
  const kind = basisKinds.get(call.name)!;
  const { args, labels, ...rest } = readBasisCall(call, kind, table, rows);
  const argument = freezeAggregates(rest.argument, table, rows);
  const column = computeColumn('', argument, table);
  const values = listPresentValues(column.values, rows);
  if (column.levels || values.length === 0) throw new BasisError('its variable must hold numbers');
  const [missingName] =
    Object.entries(args).find(([, list]) => !list!.length || list!.some(Number.isNaN)) ?? [];
  if (missingName) throw new BasisError(`${missingName} has no value`);
  const state = kind.fitState(values, args);
  if (kind.countColumns(state) * table.rowCount > limits.cells)
    throw new BasisError(`its columns would pass the limit of ${formatCount(limits.cells)} cells`);
  const levelCount = kind.listLevels?.(state).length;
  if (labels && (labels.length !== levelCount || new Set(labels).size !== levelCount))
    throw new BasisError(`it needs ${levelCount} different labels, one for each interval`);
  return { argument, basis: { kind: call.name, state, ...(labels && { labels }) } };
}

/** Whether the terms depend on the training rows, through a basis or an aggregate. */
export const hasFittedState = ({ spec: { terms = [], offset }, derivedVariables }: DesignInfo): boolean =>
  derivedVariables !== undefined &&
  (derivedVariables.some(({ basis }) => basis) ||
    [...new Set([...terms.flat(), offset ?? '0'])].some((text) => hasAggregate(parseExpression(text))));

/** For each basis with a bounded domain, a column that is missing outside it. As in R, the fit drops such rows. */
export function listDomainColumns(
  table: Table,
  { terms = [] }: DesignSpec,
  rows: Int32Array | null,
): Column[] {
  return [...new Set(terms.flat())].flatMap((text) => {
    const call = parseExpression(text);
    if (call.kind !== 'call') return [];
    const createDomainTest = basisKinds.get(call.name)?.createDomainTest;
    if (!createDomainTest) return [];
    const { argument, basis } = runForComponent(call, () => fitBasis(call, table, rows));
    const isKept = createCall('|', createCall('is.na', argument), createDomainTest(argument, basis.state));
    return computeColumn(text, createCall('ifelse', isKept, createNumber(1), createNumber(NaN)), table);
  });
}
