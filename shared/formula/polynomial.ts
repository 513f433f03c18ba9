/** The term list that the check boxes, `--x` and `--degree` select. Categories stay out of the polynomial. */

import { formatCount } from '../base/format';
import { limits } from '../base/limits';
import { InputError, type Fix } from '../base/notice';
import type { Term, TermSpec, ModelVariable } from './term-spec';
import { createTermKey, expandTerms } from './terms';

interface Polynomial {
  degree: number;
  intercept: boolean;
}

/** Every product of exactly this degree, in the order u², uv, v². */
export function listMonomials(numericVariables: number[], degree: number): TermSpec[] {
  if (degree === 0) return [[]];
  return numericVariables.flatMap((variable, index) =>
    Array.from({ length: degree }, (_, deficit) => degree - deficit).flatMap((power) =>
      listMonomials(numericVariables.slice(index + 1), degree - power).map((rest) => [
        { variable, power },
        ...rest,
      ]),
    ),
  );
}

const listFirstDegree = (variables: ModelVariable[], intercept: boolean): TermSpec[] => [
  ...(intercept ? [[]] : []),
  ...variables.map((_, variable) => [{ variable, power: 1 }]),
];

/** q variables have C(q + d, d) monomials of degree up to d, the constant included. */
export function countMonomials(variableCount: number, degree: number): number {
  let count = 1;
  for (let k = 1; k <= variableCount; k++) count *= (degree + k) / k;
  return Math.round(count);
}

/** The number of columns at a degree, without listing the higher powers. */
function countTerms(variables: ModelVariable[], { degree, intercept }: Polynomial): number {
  const numericCount = variables.filter(({ levels }) => !levels).length;
  const firstDegreeCount = expandTerms(listFirstDegree(variables, intercept), variables).length;
  return countMonomials(numericCount, degree) - numericCount - 1 + firstDegreeCount;
}

/** The fix that lowers the degree until the model has at most `maxTermCount` terms, if any degree does. */
export function listDegreeFixes(
  variables: ModelVariable[],
  spec: Polynomial,
  maxTermCount: number,
): Fix<{ model: { degree: number } }>[] {
  let degree = 0;
  while (degree + 1 < spec.degree && countTerms(variables, { ...spec, degree: degree + 1 }) <= maxTermCount)
    degree++;
  return degree > 0 ? [{ label: `Use degree ${degree}`, change: { model: { degree } } }] : [];
}

export const createNoTermsError = (): InputError =>
  new InputError('no-terms', 'With no predictor and no intercept there is nothing to fit.', [
    { label: 'Include the intercept', change: { model: { intercept: true } } },
  ]);

/** The intercept, each predictor in turn, then the higher powers. */
export function listPolynomialTerms(variables: ModelVariable[], spec: Polynomial): TermSpec[] {
  const count = countTerms(variables, spec);
  if (count > limits.terms) {
    throw new InputError(
      'too-many-terms',
      `This model would have ${count < 1e15 ? formatCount(count) : 'far too many'} terms, and the limit is ${limits.terms}. Use fewer predictors, fewer levels or a lower degree.`,
      listDegreeFixes(variables, spec, limits.terms),
    );
  }
  if (count === 0) throw createNoTermsError();
  const numericVariables = variables.flatMap(({ levels }, index) => (levels ? [] : [index]));
  const termSpecs = listFirstDegree(variables, spec.intercept);
  for (let degree = 2; degree <= spec.degree && numericVariables.length > 0; degree++)
    termSpecs.push(...listMonomials(numericVariables, degree));
  return termSpecs;
}

/** Whether the terms are every monomial of numeric variables up to the degree, in order. */
export function isCompletePolynomial({
  terms,
  variables,
  spec,
}: {
  terms: Term[];
  variables: ModelVariable[];
  spec: Polynomial;
}): boolean {
  if (variables.some(({ levels }) => levels) || countTerms(variables, spec) !== terms.length) return false;
  return listPolynomialTerms(variables, spec).every(
    (factors, index) => createTermKey(factors) === createTermKey(terms[index].factors),
  );
}
