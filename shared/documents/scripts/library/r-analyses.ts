/** R code that follows a library call, which has set `fit` and `data`. No user text appears in it. */
import type { ModelComparison } from '../../../analysis/comparison/compare-models';
import type { Selection } from '../../../analysis/comparison/select-model';
import { countResamples } from '../../../analysis/inference/bootstrap-intervals';
import { getReferenceDegreesOfFreedom } from '../../../analysis/inference/coefficients';
import type { InferenceSettings } from '../../../analysis/statistics-settings';
import { DEFAULT_CONFIDENCE_LEVEL } from '../../../base/confidence-level';
import type { BestFit } from '../../../estimators/best-fit';
import { isLeastSquares } from '../../../families/registry';
import { joinWrapped } from '../languages/code-format';

const formatSection = (title: string, ...lines: string[]): string => `\n# ${title}\n${lines.join('\n')}\n`;

export const formatModelVariable = (index: number): string => `model_${index + 1}`;

const usesFTests = (fit: BestFit): boolean => getReferenceDegreesOfFreedom(fit) !== Infinity;

const formatCovariance = ({ isRobust }: BestFit): string =>
  isRobust ? 'sandwich::vcovHC(fit)' : 'vcov(fit, complete = FALSE)';

export function writeIntervals(fit: BestFit, settings: InferenceSettings): string {
  const { intervals, confidenceLevel: level = DEFAULT_CONFIDENCE_LEVEL, bootstrapSeed = 1 } = settings;
  if (intervals === 'bootstrap')
    return formatSection(
      'Percentile intervals. R draws other resamples than Slopewise, so they differ a little',
      `set.seed(${bootstrapSeed})`,
      'refit <- function(rows, indices) {',
      '  data <- rows[indices, ]',
      '  c(coef(update(fit)))',
      '}',
      `estimates <- boot::boot(data, refit, ${countResamples(level)})$t`,
      `print(t(apply(estimates, 2, quantile, (1 + c(-1, 1) * ${level}) / 2, type = 6, na.rm = TRUE)))`,
    );
  if (
    intervals === 'profile' ||
    (isLeastSquares(fit.recipe.spec) && !fit.isRobust) ||
    fit.recipe.responseKind === 'nominal'
  )
    return formatSection('Confidence intervals', `print(confint(fit, level = ${level}))`);
  const degreesOfFreedom = usesFTests(fit) ? fit.residualDegreesOfFreedom : 'Inf';
  return formatSection(
    'Wald intervals',
    `margin <- qt((1 + ${level}) / 2, ${degreesOfFreedom}) * sqrt(diag(${fit.isRobust ? formatCovariance(fit) : 'vcov(fit)'}))[names(coef(fit))]`,
    'print(cbind(lower = coef(fit) - margin, upper = coef(fit) + margin))',
  );
}

export function writeTermTests(fit: BestFit): string {
  const classicalOption = isLeastSquares(fit.recipe.spec)
    ? ', singular.ok = TRUE'
    : usesFTests(fit)
      ? ', test.statistic = "F"'
      : '';
  const option =
    fit.isRobust && fit.recipe.redundantTerms.length === 0
      ? `, vcov. = ${formatCovariance(fit)}${isLeastSquares(fit.recipe.spec) ? '' : ', test.statistic = "Wald"'}`
      : classicalOption;
  return formatSection(
    'Type II tests, if the car package is installed',
    `if (requireNamespace("car", quietly = TRUE)) print(car::Anova(fit${option}))`,
  );
}

/** @param contrasts for each, a weight for every estimated coefficient and then a constant. */
export const writeContrasts = (fit: BestFit, contrasts: Float64Array[]): string =>
  formatSection(
    'Contrasts: each row holds a weight for every coefficient',
    `contrast <- rbind(${contrasts.map((weights) => `\n  c(${joinWrapped([...weights.subarray(0, -1)].map(String), ', ', '\n    ')})`).join(',')}\n)`,
    `estimate <- drop(contrast %*% na.omit(coef(fit))) + c(${contrasts.map((weights) => weights.at(-1)).join(', ')})`,
    `error <- sqrt(diag(contrast %*% ${formatCovariance(fit)} %*% t(contrast)))`,
    `print(cbind(estimate, error, p = 2 * pt(-abs(estimate / error), ${usesFTests(fit) ? fit.residualDegreesOfFreedom : 'Inf'})))`,
  );

/** Each model must be in the variable that `formatModelVariable` names. */
export function writeComparison({ models, tests }: ModelComparison): string {
  const variables = models.map((_, index) => formatModelVariable(index)).join(', ');
  return formatSection(
    'The comparison. R gives AIC and BIC on the scale of each model, and takes each F from its own pair',
    `print(AIC(${variables}))`,
    `print(BIC(${variables}))`,
    ...(tests.some(({ isRobust }) => isRobust)
      ? ['# These tests are classical. lmtest::waldtest has those with robust errors.']
      : []),
    ...tests
      .filter(({ reason }) => !reason)
      .map(
        ({ models: pair, statisticName }) =>
          `print(anova(${pair.map(formatModelVariable).join(', ')}, test = "${statisticName === 'F' ? 'F' : 'Chisq'}"))`,
      ),
  );
}

/** `fit` must hold every candidate. */
export function writeSelection({ method, criterion, rowCount }: Selection): string {
  const charge = criterion === 'aic' ? '2' : `log(${rowCount})`;
  if (method === 'best')
    return formatSection(
      'Base R has no search of best subsets. This is stepwise in both directions, and may stop elsewhere',
      `selected <- step(fit, k = ${charge})`,
    );
  return formatSection(
    'Selection. For lm, step leaves a constant out of the criterion',
    method === 'forward'
      ? `selected <- step(update(fit, paste(c(". ~ .", labels(terms(fit))), collapse = " - ")), formula(fit), direction = "forward", k = ${charge})`
      : `selected <- step(fit, direction = "backward", k = ${charge})`,
  );
}
