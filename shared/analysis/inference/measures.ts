import { formatQuantity, formatCount, formatNumber } from '../../base/format';
import { getFamily, getLink, isLeastSquares } from '../../families/registry';
import type { ModelSpec } from '../../model/model-spec';
import { getPenalty } from '../../penalties/registry';
import type { ModelStatistics } from './model-statistics';
import { getResponseName } from './describe-response';
import { formatCriterion, formatPercentage, formatPValue, formatRSquared } from './format-statistics';

/** One model-level statistic, formatted for display. */
export interface Measure {
  label: string;
  number: number;
  value: string;
  meaning: string;
}

type MeasureSpec = [
  label: string,
  number: number | null,
  meaning: string,
  format?: (value: number) => string,
];

function describeTest(pValue: number | null): string {
  const verdict =
    pValue !== null && pValue < 0.05 ? 'Chance is a poor explanation.' : 'Chance could explain it.';
  return `How often predictors with no real effect would fit this well. ${verdict}`;
}

function listLeastSquaresMeasures(statistics: ModelStatistics, spec: ModelSpec): MeasureSpec[] {
  const { rSquared, modelDegreesOfFreedom, residualDegreesOfFreedom } = statistics;
  const response = getResponseName(spec);
  const origin = spec.intercept || spec.equation ? '' : ', measured from 0 since there is no intercept';
  const row = spec.weights === undefined ? 'a row' : 'a row of weight 1';
  return [
    [
      'R²',
      rSquared,
      `The model accounts for ${formatPercentage(rSquared ?? 0)} of the variation in ${response}${origin}.`,
      formatRSquared,
    ],
    [
      'Adjusted R²',
      statistics.adjustedRSquared,
      'R², less what extra terms would gain by chance.',
      formatRSquared,
    ],
    [
      'Residual SD',
      statistics.residualStandardDeviation,
      `How far ${row} typically lies from the fit, in the units of ${response}.`,
    ],
    [
      'F',
      statistics.fStatistic,
      `Explained against unexplained variation, on ${modelDegreesOfFreedom} and ${formatCount(residualDegreesOfFreedom)} degrees of freedom.`,
    ],
    ['p of F', statistics.fPValue, describeTest(statistics.fPValue), formatPValue],
    [
      'Residual sum of squares',
      spec.weightsAreSigma ? null : statistics.deviance,
      `What least squares makes as small as it can${getPenalty(spec) ? ', were there no penalty' : ''}.`,
    ],
  ];
}

function listDevianceMeasures(statistics: ModelStatistics, spec: ModelSpec): MeasureSpec[] {
  const { pseudoRSquared, modelDegreesOfFreedom, likelihoodRatioPValue } = statistics;
  const meanAtZero = getFamily(spec).classLoss
    ? 'θ = 0'
    : `the same ${getFamily(spec).labels.mean}, ${formatNumber(getLink(spec).invert(0))}, for every row`;
  const degreesOfFreedom = formatQuantity(modelDegreesOfFreedom, 'degree of freedom', 'degrees of freedom');
  const { scale, shape = null, shapeStandardError, dispersion = null, fPValue } = statistics;
  if (scale !== undefined)
    return [
      [
        'Scale',
        scale,
        `A standard deviation of ${spec.response} about the fit that outliers hardly affect. A row more than 1.345 times as far away weighs less.`,
      ],
    ];
  return [
    [
      'Shape',
      shape,
      `The variance of a count of mean h is h + h² / shape.${shapeStandardError ? ` Its standard error is ${formatNumber(shapeStandardError)}.` : ''}`,
    ],
    [
      'Dispersion',
      dispersion,
      'Pearson’s χ² per degree of freedom. The standard errors include its square root as a factor.',
    ],
    [
      'Pseudo-R²',
      pseudoRSquared,
      `The model removes ${formatPercentage(pseudoRSquared ?? 0)} of the null deviance.`,
      formatRSquared,
    ],
    // The pseudo-R² is null only under separation, where the deviance is that of an arbitrary iterate.
    [
      'Deviance',
      pseudoRSquared === null ? null : statistics.deviance,
      'The misfit that is left. A perfect fit has 0.',
      formatCriterion,
    ],
    [
      'Null deviance',
      statistics.nullDeviance || (statistics.deviance ? null : 0),
      `The misfit of ${spec.intercept ? 'the intercept alone' : meanAtZero}.`,
      formatCriterion,
    ],
    ['Likelihood ratio χ²', statistics.likelihoodRatio, `The drop in deviance, on ${degreesOfFreedom}.`],
    ['p of χ²', likelihoodRatioPValue, describeTest(likelihoodRatioPValue), formatPValue],
    ['F', statistics.fStatistic, `The drop in deviance relative to the dispersion, on ${degreesOfFreedom}.`],
    ['p of F', fPValue, describeTest(fPValue), formatPValue],
  ];
}

function listChiSquaredMeasures(statistics: ModelStatistics): MeasureSpec[] {
  const { chiSquared = null, reducedChiSquared = null, chiSquaredPValue: pValue = null } = statistics;
  const degreesOfFreedom = formatQuantity(
    statistics.residualDegreesOfFreedom,
    'degree of freedom',
    'degrees of freedom',
  );
  const verdict =
    pValue! < 0.01
      ? 'So the model is wrong, or the error bars are too small.'
      : pValue! > 0.99
        ? 'The fit is closer than the error bars allow, so they may be too large.'
        : 'The scatter is consistent with the error bars.';
  return [
    ['χ²', chiSquared, `The sum of the squared residuals in units of σ, on ${degreesOfFreedom}.`],
    [
      'χ² per degree of freedom',
      reducedChiSquared,
      'Near 1 where the model and the error bars are both right.',
    ],
    ['p of χ²', pValue, `How often a right model would miss by this much or more. ${verdict}`, formatPValue],
  ];
}

/** The applicable statistics, in display order. */
export function listMeasures(statistics: ModelStatistics, spec: ModelSpec): Measure[] {
  const comparison = spec.responseTransform
    ? `It is on the scale of ${spec.response}, so on the same rows lower is better, whatever the transform. On the scale of ${getResponseName(spec)} it is ${formatCriterion(statistics.aic ?? NaN)}.`
    : 'For the same rows and response, lower is better.';
  const measureSpecs: MeasureSpec[] = [
    ...listChiSquaredMeasures(statistics),
    ...(isLeastSquares(spec) ? listLeastSquaresMeasures : listDevianceMeasures)(statistics, spec),
    [
      'AIC',
      statistics.responseScaleAic,
      `Misfit plus a charge for each term. ${comparison}`,
      formatCriterion,
    ],
    [
      'BIC',
      statistics.responseScaleBic,
      'Like AIC, with a charge that grows with the number of rows.',
      formatCriterion,
    ],
  ];
  return measureSpecs.flatMap(([label, number, meaning, format = formatNumber]) =>
    number === null ? [] : [{ label, number, value: format(number), meaning }],
  );
}
