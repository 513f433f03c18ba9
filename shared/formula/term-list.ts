/** A model's terms as data. The check boxes, the degree and a formula are views of this one list. */
import {
  createCall,
  createName,
  createNumber,
  type Expression,
  isCall,
  listNames,
} from '../table/expressions/expression';
import { formatExpression } from '../table/expressions/format-expression';
import { parseExpression } from '../table/expressions/parse-expression';
import { listMonomials } from './polynomial';
import type { TransformName } from './transforms';
import { infixPrecedence } from '../table/expressions/syntax';

/** A product of components, each an expression. A bare name is that predictor with its transform or its levels. */
export type ListedTerm = string[];

export interface PredictorCoding {
  column: string;
  transform?: TransformName;
  categorical?: boolean;
}

/** Whether `list` is each of `predictors` alone, so that the check boxes state all of it. */
export const isPlainTermList = (list: ListedTerm[], predictors: PredictorCoding[]): boolean =>
  list.every(({ length }) => length === 1) &&
  isSameTerm(
    list.flat(),
    predictors.map((predictor) => formatPower(predictor, 1)),
  );

/** Whether the model is a polynomial of its predictors, so that another degree can replace its terms. */
export const hasDegree = ({ terms, predictors, offset }: TermListSpec & { offset?: string }): boolean =>
  !terms || (isPlainTermList(terms, predictors) && !offset);

export interface TermListSpec {
  predictors: PredictorCoding[];
  degree: number;
  /** Where it is present, `degree` is ignored. */
  terms?: ListedTerm[];
  offset?: string;
}

/** A predictor as a formula writes it: `x`, `log(x)` or `factor(x)`. */
export function createPredictorExpression({ column, transform, categorical }: PredictorCoding): Expression {
  const wrapper = transform ?? (categorical ? 'factor' : undefined);
  return wrapper ? createCall(wrapper, createName(column)) : createName(column);
}

export const formatPower = (predictor: PredictorCoding, power: number): string =>
  formatExpression(
    power === 1
      ? createName(predictor.column)
      : createCall('I', createCall('^', createPredictorExpression(predictor), createNumber(power))),
  );

/** The base and exponent of `I(x^2)`, or else the component itself and 1. */
export function splitPower(component: Expression): [base: Expression, power: number] {
  const [base, exponent] =
    isCall(component, 'I') && isCall(component.args[0], '^') ? component.args[0].args : [];
  const isPower = exponent?.kind === 'number' && Number.isInteger(exponent.value) && exponent.value > 1;
  return isPower && exponent.value <= 100 ? [base!, exponent.value] : [component, 1];
}

export const listComponentNames = (components: string[]): string[] => [
  ...new Set(components.flatMap((text) => listNames(parseExpression(text)))),
];

export const containsTerm = (container: ListedTerm, term: ListedTerm): boolean =>
  term.every((component) => container.includes(component));

export const isSameTerm = (a: ListedTerm, b: ListedTerm): boolean =>
  a.length === b.length && containsTerm(a, b);

/** The terms besides the intercept. Without a stored list they are the polynomial, which leaves out categories. */
export function listTerms(
  spec: TermListSpec,
  isCategory: (predictor: PredictorCoding) => boolean,
): ListedTerm[] {
  if (spec.terms) return spec.terms;
  const { predictors, degree } = spec;
  const numeric = [...predictors.keys()].filter((index) => !isCategory(predictors[index]));
  const terms = predictors.map((predictor) => [formatPower(predictor, 1)]);
  for (let order = 2; order <= degree && numeric.length > 0; order++) {
    for (const monomial of listMonomials(numeric, order))
      terms.push(monomial.map(({ variable, power }) => formatPower(predictors[variable], power)));
  }
  return terms;
}

/** The stored list after a change of predictors: one that left takes its terms along, and a new one gets its own. */
export function reconcileTerms(
  { terms, offset, predictors: previous }: TermListSpec,
  predictors: PredictorCoding[],
): Pick<TermListSpec, 'terms' | 'offset'> {
  const isIn = (list: PredictorCoding[], name: string): boolean => list.some(({ column }) => column === name);
  const isKept = (components: string[]): boolean =>
    listComponentNames(components).every((name) => isIn(predictors, name) || !isIn(previous, name));
  const added = predictors
    .filter(({ column }) => !isIn(previous, column))
    .map((entry) => [formatPower(entry, 1)]);
  const kept = terms?.filter(isKept) ?? [];
  // A predictor whose only term was an interaction with one that left stays in the model.
  const used = listComponentNames([...kept.flat(), ...added.flat(), ...(offset ? [offset] : [])]);
  const orphans = predictors
    .filter(({ column }) => !used.includes(column))
    .map((entry) => [formatPower(entry, 1)]);
  return {
    terms: terms && sortTerms([...kept, ...added, ...orphans]),
    offset: offset !== undefined && isKept([offset]) ? offset : undefined,
  };
}

/** In R's order: by the number of components, and otherwise as given. */
export const sortTerms = (terms: ListedTerm[]): ListedTerm[] => terms.toSorted((a, b) => a.length - b.length);

/** A component as a formula writes it. */
export function formatComponent(component: string, predictors: PredictorCoding[]): string {
  const node = parseExpression(component);
  const predictor = node.kind === 'name' && predictors.find(({ column }) => column === node.name);
  const text = formatExpression(predictor ? createPredictorExpression(predictor) : node);
  return node.kind === 'call' && infixPrecedence.has(node.name) ? `(${text})` : text;
}

export const formatTerm = (term: ListedTerm, predictors: PredictorCoding[]): string =>
  term.map((component) => formatComponent(component, predictors)).join(':');
