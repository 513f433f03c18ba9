/** The changes of a term list that need no typing: a predictor's shape, and the interaction of two predictors. */
import { type Expression, isCall } from '../table/expressions/expression';
import { formatExpression, formatName } from '../table/expressions/format-expression';
import { parseExpression } from '../table/expressions/parse-expression';
import {
  createPredictorExpression,
  formatPower,
  isSameTerm,
  listComponentNames,
  type ListedTerm,
  type PredictorCoding,
  sortTerms,
  splitPower,
} from './term-list';

/** `size` is a polynomial's degree, or a spline's degrees of freedom. */
export interface Shape {
  kind: 'line' | 'poly' | 'ns' | 'bs';
  size: number;
}

const LINE: Shape = { kind: 'line', size: 1 };

function formatShape(predictor: PredictorCoding, { kind, size }: Shape): string {
  if (kind === 'line') return formatName(predictor.column);
  const base = formatExpression(createPredictorExpression(predictor));
  return kind === 'poly' ? `poly(${base}, ${size}, raw = TRUE)` : `${kind}(${base}, df = ${size})`;
}

const isBase = (node: Expression | undefined, predictor: PredictorCoding): boolean =>
  node !== undefined && formatExpression(node) === formatExpression(createPredictorExpression(predictor));

/** The components that read `column` and no other. */
const listOwnComponents = (terms: ListedTerm[], column: string): string[] =>
  [...new Set(terms.flat())].filter((component) => isSameTerm(listComponentNames([component]), [column]));

function parseShape(component: string, predictor: PredictorCoding): Shape | null {
  const node = parseExpression(component);
  if (node.kind === 'name') return LINE;
  if (!isCall(node, 'poly', 'ns', 'bs') || !isBase(node.args[0], predictor)) return null;
  const size = node.args[1];
  const isSize = size?.kind === 'number' && ['df', 'degree', null].includes(node.argumentNames?.[1] ?? null);
  return isSize ? { kind: node.name as Shape['kind'], size: size.value } : null;
}

/** Null where the predictor enters in some other way, which only the formula can state. */
export function getShape(terms: ListedTerm[], predictor: PredictorCoding): Shape | null {
  const components = listOwnComponents(terms, predictor.column);
  if (components.length === 1) return parseShape(components[0], predictor);
  const powers = components.map((_, index) => formatPower(predictor, index + 1));
  return powers.length > 0 && isSameTerm(components, powers) ? { kind: 'poly', size: powers.length } : null;
}

function removeDuplicates(terms: ListedTerm[]): ListedTerm[] {
  const distinct = terms.map((term) => [...new Set(term)]);
  return sortTerms(
    distinct.filter((term, index) => distinct.findIndex((other) => isSameTerm(term, other)) === index),
  );
}

/** Replaces each function of the predictor alone, in its interactions too. */
export function setShape(terms: ListedTerm[], predictor: PredictorCoding, shape: Shape): ListedTerm[] {
  const own = listOwnComponents(terms, predictor.column);
  const component = formatShape(predictor, shape);
  const replaced = terms.map((term) => term.map((other) => (own.includes(other) ? component : other)));
  return removeDuplicates(own.length > 0 ? replaced : [...replaced, [component]]);
}

/** The terms after a predictor's transform has changed, or it has become a category. */
export function recodePredictor(
  terms: ListedTerm[],
  previous: PredictorCoding,
  next: PredictorCoding,
): ListedTerm[] {
  if (next.categorical) return previous.categorical ? terms : setShape(terms, next, LINE);
  function recodeComponent(component: string): string {
    const node = parseExpression(component);
    const [base, power] = splitPower(node);
    if (power > 1 && isBase(base, previous)) return formatPower(next, power);
    if (!isCall(node, 'poly', 'ns', 'bs') || !isBase(node.args[0], previous)) return component;
    return formatExpression({ ...node, args: node.args.with(0, createPredictorExpression(next)) });
  }
  return removeDuplicates(terms.map((term) => term.map(recodeComponent)));
}

const isInteraction = (term: ListedTerm, columns: string[]): boolean =>
  term.length > 1 && columns.every((column) => listComponentNames(term).includes(column));

/** The other columns that share an interaction with `column`. */
export const listInteractingColumns = (terms: ListedTerm[], column: string): string[] =>
  listComponentNames(terms.filter((term) => isInteraction(term, [column])).flat()).filter(
    (name) => name !== column,
  );

/** Crosses the main effects of two columns, as `a * b` does. */
export function addInteraction(terms: ListedTerm[], columns: [string, string]): ListedTerm[] {
  const mainEffects = terms.filter(({ length }) => length === 1);
  const [first, second] = columns.map((column) => {
    const own = listOwnComponents(mainEffects, column);
    return own.length > 0 ? own : [formatName(column)];
  });
  const products = first.flatMap((a) => second.map((b) => [a, b]));
  return removeDuplicates([...terms, ...[...first, ...second].map((component) => [component]), ...products]);
}

/** Removes every interaction that has both columns. A column that was in no other term gets its own. */
export function removeInteraction(terms: ListedTerm[], columns: [string, string]): ListedTerm[] {
  const kept = terms.filter((term) => !isInteraction(term, columns));
  const names = listComponentNames(kept.flat());
  const orphans = listComponentNames(terms.flat()).filter((name) => !names.includes(name) && name !== 'pi');
  return sortTerms([...kept, ...orphans.map((name) => [formatName(name)])]);
}
