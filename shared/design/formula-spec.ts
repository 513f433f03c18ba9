/** R's formula syntax ⇄ the part of a model that it states. */
import { BasisError } from '../formula/bases/basis-kind';
import { matchArguments, readBasisCall } from '../formula/bases/read-arguments';
import { basisKinds } from '../formula/bases/registry';
import { expandFormula } from '../formula/expand-formula';
import {
  createPredictorExpression,
  formatTerm,
  listComponentNames,
  listTerms,
  type PredictorCoding,
} from '../formula/term-list';
import { transformNames } from '../formula/transforms';
import { aggregates } from '../table/expressions/aggregates';
import {
  type Call,
  createCall,
  createExpressionError,
  createName,
  createNumber,
  type Expression,
  foldExpression,
  isCall,
  listNames,
  mapExpression,
} from '../table/expressions/expression';
import { formatExpression } from '../table/expressions/format-expression';
import { constants } from '../table/expressions/functions';
import { parseExpression } from '../table/expressions/parse-expression';
import { compileProgram } from '../table/expressions/program';
import type { Column } from '../table/table';
import type { DesignSpec, Predictor } from './design-spec';

export type FormulaColumn = Pick<Column, 'name' | 'levels'>;
type ResponseSpec = Pick<DesignSpec, 'response' | 'responseTransform' | 'trials' | 'expressionRoles'>;
export type FormulaSpec = ResponseSpec &
  Pick<DesignSpec, 'predictors' | 'degree' | 'terms' | 'offset' | 'intercept'>;

const isWrappedName = (node: Expression, ...wrappers: string[]): boolean =>
  isCall(node, ...wrappers) && node.args.length === 1 && node.args[0].kind === 'name';

/** Throws, with its position, any error that does not depend on the rows. */
function checkExpression(root: Expression, columns: FormulaColumn[]): void {
  const withoutState = mapExpression(root, (node) =>
    isCall(node, 'scale', ...aggregates.keys()) && node.args.length > 0
      ? createCall('+', node.args[0], createNumber(0))
      : node,
  );
  compileProgram([withoutState], { findColumn: (name) => columns.find((column) => column.name === name) });
}

/** A name may differ in case from its column's, where only one column matches. */
function matchNames(root: Expression, columns: FormulaColumn[]): Expression {
  return mapExpression(root, (node) => {
    if (node.kind !== 'name' || constants.has(node.name) || /^[TF]$/.test(node.name)) return node;
    const matches = columns.filter(({ name }) => name.toLowerCase() === node.name.toLowerCase());
    return matches.length === 1 ? { ...node, name: matches[0].name } : node;
  });
}

/** Runs `action`, and gives its `BasisError` the position of `call`. */
function runAtPosition<Result>(call: Call, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw error instanceof BasisError
      ? createExpressionError('bad-term', `${error.message}.`, call.span)
      : error;
  }
}

function checkComponent(node: Expression, columns: FormulaColumn[]): void {
  if (node.kind !== 'call') return checkExpression(node, columns);
  if (node.name === '|') {
    const message = 'random effects are not supported. For “or”, write I(a | b).';
    throw createExpressionError('formula-syntax', message, node.span);
  }
  foldExpression(node, (inner) => {
    if (inner !== node && isCall(inner, 'factor', 'offset', 'poly', 'bs', 'ns'))
      throw createExpressionError(
        'formula-syntax',
        `${inner.name} cannot stand inside another function.`,
        inner.span,
      );
  });
  const kind = basisKinds.get(node.name);
  if (!kind) {
    if (node.name !== 'factor') return checkExpression(node, columns);
    if (node.args.length === 1) return checkExpression(node.args[0], columns);
    const message =
      'factor takes one argument. For another reference level, write relevel(factor(x), ref = "b").';
    throw createExpressionError('expression-arguments', message, node.span);
  }
  const values = new Float64Array(1);
  const oneRow = columns.map((column) => ({ ...column, kind: 'number' as const, values, missingCount: 0 }));
  const { argument } = runAtPosition(node, () =>
    readBasisCall(node, kind, { rowCount: 1, columns: oneRow }, null),
  );
  checkExpression(argument, columns);
}

/** Writes `as.factor` as `factor`, and replaces each `relevel` by its category, whose level goes in `references`. */
function simplifyCategories(
  root: Expression,
  references: Map<string, Extract<Expression, { kind: 'text' }>>,
): Expression {
  return mapExpression(root, (node) => {
    if (isCall(node, 'as.factor')) return { ...node, name: 'factor' };
    if (node.kind !== 'call' || node.name !== 'relevel') return node;
    const { x, ref } = runAtPosition(node, () => matchArguments(node, ['x', 'ref']));
    if (!x || !(x.kind === 'name' || isWrappedName(x, 'factor')) || ref?.kind !== 'text') {
      const message = 'relevel takes a category and a level in quotes, as in relevel(group, ref = "b").';
      throw createExpressionError('expression-arguments', message, node.span);
    }
    references.set(listNames(x)[0], ref);
    return x;
  });
}

/** The left side of a formula or an equation. `cbind(successes, failures)` is as in R. */
export function createResponseSpec(left: Expression): ResponseSpec {
  const none = { responseTransform: undefined, expressionRoles: undefined };
  if (left.kind === 'name') return { ...none, response: left.name };
  if (left.kind === 'call' && isWrappedName(left, 'factor', 'as.factor', ...transformNames))
    return {
      ...createResponseSpec(left.args[0]),
      responseTransform: transformNames.find((name) => name === left.name),
    };
  if (!isCall(left, 'cbind') || left.args.length !== 2)
    return { ...none, response: formatExpression(left), expressionRoles: ['response'] };
  const [successes, failures] = left.args;
  const spec = createResponseSpec(successes.kind === 'name' ? successes : createCall('I', successes));
  const isRemainder = isCall(failures, '-') && failures.args[0].kind === 'name' && failures.args.length === 2;
  if (isRemainder && formatExpression(failures.args[1]) === formatExpression(successes))
    return { ...spec, trials: listNames(failures)[0] };
  const trials = formatExpression(createCall('+', successes, failures));
  return { ...spec, trials, expressionRoles: [...(spec.expressionRoles ?? []), 'trials'] };
}

/** `log(x)` and `factor(x)` become the predictor's own coding, unless another term reads x differently. */
function inferCoding(column: string, components: Expression[]): PredictorCoding {
  const uses = components.filter((node) => listNames(node).includes(column));
  const isOnly = (...wrappers: string[]): boolean => uses.every((node) => isWrappedName(node, ...wrappers));
  if (isOnly('factor')) return { column, categorical: true };
  const transform = transformNames.find((name) => uses.some((node) => isWrappedName(node, name)));
  return transform && !uses.some(({ kind }) => kind === 'name') ? { column, transform } : { column };
}

/**
 * Reads a formula against a table's columns. Reference levels carry over from `previous`.
 * @param usableColumns those that `.` may stand for.
 */
export function parseFormula(
  text: string,
  columns: FormulaColumn[],
  { usableColumns = columns.map(({ name }) => name), previous = [] as Predictor[] } = {},
): FormulaSpec {
  const root = matchNames(parseExpression(text), columns);
  if (!isCall(root, '~') || root.args.length !== 2) {
    const message = 'a formula needs the response, “~” and the terms, as in y ~ a + b.';
    throw createExpressionError('formula-syntax', message, root.span);
  }
  const references = new Map<string, Extract<Expression, { kind: 'text' }>>();
  const [left, right] = [root.args[0], simplifyCategories(root.args[1], references)];
  if (isCall(left, 'cbind') && left.args.length !== 2)
    throw createExpressionError(
      'formula-syntax',
      'the response may be cbind(successes, failures), but not several columns.',
      left.span,
    );
  const responseNames = listNames(left);
  for (const part of isCall(left, 'cbind', 'factor', 'as.factor') ? left.args : [left])
    checkExpression(part, columns);
  const expanded = expandFormula(
    right,
    usableColumns.filter((name) => !responseNames.includes(name)),
  );
  const components = [...new Set(expanded.terms.flat())];
  for (const node of components) checkComponent(node, columns);
  for (const node of expanded.offsets) checkExpression(node, columns);
  foldExpression(right, (node) => {
    if (isCall(node, 'is.na')) {
      const message =
        'rows with a missing value are left out before the terms are made. Use is.na in a computed column.';
      throw createExpressionError('formula-syntax', message, node.span);
    }
    if (
      node.kind !== 'name' ||
      columns.some(({ name }) => name === node.name) ||
      /^(\.|T|F|Inf|pi)$/.test(node.name)
    )
      return;
    checkExpression(node, columns);
  });

  const offset =
    expanded.offsets.length > 0
      ? expanded.offsets.reduce((sum, node) => createCall('+', sum, node))
      : undefined;
  const uses = offset ? [...components, createCall('offset', offset)] : components;
  const usedNames = new Set(uses.flatMap(listNames));
  const predictors = columns
    .filter(({ name }) => usedNames.has(name))
    .map(({ name, levels }): Predictor => {
      const coding = inferCoding(name, uses);
      const stated = references.get(name);
      const reference = stated?.value ?? previous.find(({ column }) => column === name)?.reference;
      if (levels || coding.categorical) return { ...coding, ...(reference !== undefined && { reference }) };
      if (!stated) return coding;
      const message = `${name} has a reference level only if every term takes it as factor(${name}).`;
      throw createExpressionError('formula-syntax', message, stated.span);
    });
  const storeComponent = (node: Expression): string => {
    const text = formatExpression(node);
    const own = predictors.find(
      (predictor) => formatExpression(createPredictorExpression(predictor)) === text,
    );
    return formatExpression(own ? createName(own.column) : node);
  };
  const stored = new Map(components.map((node) => [node, storeComponent(node)]));
  return {
    ...createResponseSpec(left),
    predictors,
    degree: 1,
    terms: expanded.terms.map((term) => term.map((node) => stored.get(node)!)),
    offset: offset && formatExpression(offset),
    intercept: expanded.intercept,
  };
}

function createResponseExpression({
  response,
  responseTransform,
  expressionRoles,
}: ResponseSpec): Expression {
  const node = expressionRoles?.includes('response') ? parseExpression(response) : createName(response);
  return responseTransform ? createCall(responseTransform, node) : node;
}

function createLeftSide(spec: ResponseSpec): Expression {
  const response = createResponseExpression(spec);
  if (spec.trials === undefined) return response;
  const total = spec.expressionRoles?.includes('trials')
    ? parseExpression(spec.trials)
    : createName(spec.trials);
  return createCall('cbind', response, isCall(total, '+') ? total.args[1] : createCall('-', total, response));
}

/** The formula that states a model. `isCategory` matters only for a polynomial. */
export function formatFormula(
  spec: FormulaSpec,
  isCategory: (predictor: PredictorCoding) => boolean,
): string {
  const summands = [
    ...(spec.intercept ? [] : ['0']),
    ...listTerms(spec, isCategory).map((term) => formatTerm(term, spec.predictors)),
    ...(spec.offset === undefined ? [] : [`offset(${spec.offset})`]),
  ];
  return `${formatExpression(createLeftSide(spec))} ~ ${summands.join(' + ') || '1'}`;
}

/** The change that gives a model these terms, and drops the predictors that they no longer read. */
export function createTermsChange(
  spec: FormulaSpec,
  terms: string[][],
): Pick<DesignSpec, 'terms' | 'predictors' | 'degree'> {
  const names = listComponentNames([...terms.flat(), ...(spec.offset === undefined ? [] : [spec.offset])]);
  return { terms, degree: 1, predictors: spec.predictors.filter(({ column }) => names.includes(column)) };
}
