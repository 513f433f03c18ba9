import type { WorkedStep } from '#shared/analysis/run/worked-step';
import type { ClassCoding } from '#shared/families/multiclass/class-loss';

const { raw } = String;

/** The predictions and the gradient of a model of several classes, in TeX. */
export function formatClassGradient(
  { rowCount, penalty, isWeighted }: WorkedStep,
  coding: ClassCoding,
): string {
  const product = raw`\frac{1}{${rowCount}}\; X^\top ${isWeighted ? 'W' : ''}`;
  const formula =
    coding === 'cumulative'
      ? raw`P(y \le k) = \sigma(\zeta_k - X \theta), \qquad g = ${product} e`
      : raw`H = ${coding === 'reference' ? raw`\text{softmax}` : raw`\sigma`}(X \Theta), \qquad g = ${product} (H - Y)`;
  return formula + (penalty ? raw` + \text{penalty}` : '');
}

export const describeClassRows = ({ parameters }: WorkedStep, coding: ClassCoding): string =>
  coding === 'cumulative'
    ? 'y is the rank of the row’s class and h its probability. The error e is the probability of a higher class less that of a lower one. A threshold ζ sums over the two classes beside it.'
    : `Θ, H and Y have a column for each class${coding === 'reference' ? ' but the reference' : ''}. Shown here is that of ${parameters[0].class}: h is its probability, and y is 1 in its rows.`;
