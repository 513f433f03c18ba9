import { formatNumber } from '../../base/format';
import type { BestFit } from '../../estimators/best-fit';
import { computeCorrelations } from './derived-quantities';
import type { TermDescription } from '../inference/describe-term';

/** Above this, two estimates trade off against each other almost freely. */
const HIGH_CORRELATION = 0.99;

/** Returns the function that says how well the data determines the parameter at `index`. */
export function createEquationDescriber(
  fit: BestFit,
  standardErrors: (number | null)[] | null,
): (parameter: { term: number }) => TermDescription {
  const correlations = computeCorrelations(fit);
  const { theta, recipe } = fit;
  function describe(index: number): string {
    const error = standardErrors?.[index] ?? null;
    const { name } = recipe.terms[index];
    if (error === null || !correlations) return `The value of ${name} in the best fit found.`;
    const ratio = error / Math.abs(theta[index]);
    const precision =
      ratio < 1
        ? `Its standard error is ${formatNumber(100 * ratio, 2)}% of its size.`
        : `Its standard error exceeds its size, so even the sign of ${name} is uncertain.`;
    const strengths = correlations[index].map((value, other) => (other === index ? 0 : Math.abs(value)));
    const partner = strengths.indexOf(Math.max(...strengths));
    if (!(strengths[partner] > HIGH_CORRELATION)) return precision;
    return `${precision} A change in ${recipe.terms[partner].name} can almost make up for a change in it.`;
  }
  // A parameter is no effect per unit of a term.
  return ({ term }) => ({ sentence: describe(term), isEstimable: false });
}
