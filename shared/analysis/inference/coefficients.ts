import type { BestFit, FittedModel } from '../../estimators/best-fit';
import { getFamily, getLink } from '../../families/registry';
import type { Design } from '../../model/design';
import { listParameters } from '../../model/parameter-layout';
import { computeCriticalValue, computeTwoSidedTail } from '../../numeric/distributions';
import { getPenalty, hasL1Penalty } from '../../penalties/registry';
import { createParameterDescriber } from '../classes/describe-parameters';
import { createEquationDescriber } from '../equation/describe-parameter';

export type Interval = [lower: number, upper: number];

/** One row of the coefficient table. A field that does not apply is null, never NaN. */
export interface Coefficient {
  name: string;
  label: string;
  /** Present where each class has its own coefficients. */
  class?: string;
  /** Null for a redundant term. */
  estimate: number | null;
  /** Whether the term has no finite estimate under separation. `estimate` is then the last iterate. */
  diverges: boolean;
  standardError: number | null;
  /** t where the dispersion is estimated, else z. */
  statistic: number | null;
  pValue: number | null;
  /** At the model's confidence level. */
  confidenceInterval: Interval | null;
  /** exp(θ), where the link makes it an odds ratio or a rate ratio. */
  ratio: number | null;
  ratioInterval: Interval | null;
  /** The term's standard deviation, or 1 for a level. Null for the intercept, and where θ is not the term's own effect. */
  typicalChange: number | null;
  /** What the estimate means, in the user's column names. */
  sentence: string;
}

/** Infinity for a fixed dispersion, where the t distribution reduces to the normal. */
export function getReferenceDegreesOfFreedom(model: FittedModel): number {
  return getFamily(model.recipe.spec).dispersion === 'fixed' ? Infinity : model.residualDegreesOfFreedom;
}

/** Classical tests assume the unpenalised optimum, and that it exists. */
export const canTestFit = ({ status, recipe }: BestFit): boolean =>
  status === 'converged' && !getPenalty(recipe.spec);

const EMPTY_INFERENCE = {
  diverges: false,
  standardError: null,
  statistic: null,
  pValue: null,
  confidenceInterval: null,
  ratio: null,
  ratioInterval: null,
  typicalChange: null,
};

const DROPPED_TERM_MESSAGE =
  'The lasso sets this to exactly 0 at this λ, which does not show that the term has no effect.';
const DIVERGENT_TERM_MESSAGE = 'This term has no finite estimate: the fit goes on improving as θ grows.';

/** Every term in the table's order, redundant ones included. */
export function listCoefficients(
  design: Design,
  fit: BestFit,
  standardErrors: (number | null)[] | null,
  /** One for each element of θ, in place of the Wald intervals. */
  intervals?: Interval[],
): Coefficient[] {
  const { spec, terms, redundantTerms } = fit.recipe;
  const degreesOfFreedom = getReferenceDegreesOfFreedom(fit);
  const criticalStatistic = standardErrors
    ? computeCriticalValue(degreesOfFreedom, fit.confidenceLevel)
    : NaN;
  const hasRatio = getLink(spec).labels.effect !== undefined;
  const describeParameter = design.equation
    ? createEquationDescriber(fit, standardErrors)
    : createParameterDescriber(design);

  const parameters = listParameters(fit.recipe);
  const rows = parameters.map((parameter, j): Coefficient => {
    const { term, isPenalised } = parameter;
    const names = {
      name: parameter.name,
      label: parameter.label,
      ...(parameter.class !== undefined && { class: parameter.class }),
    };
    const estimate = fit.theta[j];
    if (fit.status === 'separated' && (fit.divergence?.terms.includes(j) ?? true))
      return { ...names, estimate, ...EMPTY_INFERENCE, diverges: true, sentence: DIVERGENT_TERM_MESSAGE };
    const error = standardErrors?.[j] ?? null;
    const interval: Interval | null =
      intervals?.[j] ??
      (error === null ? null : [estimate - criticalStatistic * error, estimate + criticalStatistic * error]);
    const isTested = error !== null && !getPenalty(spec) && !Number.isNaN(estimate / error);
    const { sentence, isEstimable } = describeParameter(parameter, estimate, interval);
    return {
      ...names,
      estimate,
      diverges: false,
      standardError: error,
      statistic: isTested ? estimate / error : null,
      pValue: isTested ? computeTwoSidedTail(estimate / error, degreesOfFreedom) : null,
      confidenceInterval: interval,
      ratio: hasRatio ? Math.exp(estimate) : null,
      ratioInterval: hasRatio && interval ? [Math.exp(interval[0]), Math.exp(interval[1])] : null,
      typicalChange:
        !isPenalised || !isEstimable
          ? null
          : 'level' in terms[term].factors[0]
            ? 1
            : design.scaling.scales[term],
      sentence:
        parameter.isPenalised && estimate === 0 && hasL1Penalty(spec) ? DROPPED_TERM_MESSAGE : sentence,
    };
  });
  // An ordinal model's table starts at the first slope, since its intercepts are the thresholds at the end.
  const firstPosition = Number(fit.recipe.responseKind === 'ordinal');
  [...new Set(parameters.map((parameter) => parameter.class))].forEach((className, classIndex) => {
    for (const { name, label, position, explanation } of redundantTerms) {
      const names =
        className === undefined
          ? { name, label }
          : { name, label: `${className}: ${label}`, class: className };
      const index = classIndex * (terms.length + redundantTerms.length) + position - firstPosition;
      rows.splice(index, 0, { ...names, estimate: null, ...EMPTY_INFERENCE, sentence: explanation });
    }
  });
  return rows;
}
