/** Where a quantity comes from: a row of the coefficient table, the whole fit, a prediction or the run. */
export type QuantitySource = 'coefficient' | 'fit' | 'prediction' | 'run';

interface AnswerQuantityInfo {
  label: string;
  source: QuantitySource;
  /** Whether it belongs to one element of θ. */
  hasParameter?: boolean;
  /** Whether it lies between 0 and 1, so that "85%" means 0.85. */
  isFraction?: boolean;
}

const defineCoefficient = (label: string, isFraction = false): AnswerQuantityInfo => ({
  label,
  source: 'coefficient',
  hasParameter: true,
  isFraction,
});

const definitions = {
  estimate: defineCoefficient('Coefficient'),
  standardError: defineCoefficient('Standard error'),
  statistic: defineCoefficient('t or z'),
  pValue: defineCoefficient('p', true),
  intervalLower: defineCoefficient('Interval, lower end'),
  intervalUpper: defineCoefficient('Interval, upper end'),
  ratio: defineCoefficient('Odds or rate ratio'),

  rSquared: { label: 'R²', source: 'fit', isFraction: true },
  adjustedRSquared: { label: 'Adjusted R²', source: 'fit', isFraction: true },
  pseudoRSquared: { label: 'Pseudo-R²', source: 'fit', isFraction: true },
  residualStandardDeviation: { label: 'Residual SD', source: 'fit' },
  fStatistic: { label: 'F', source: 'fit' },
  fPValue: { label: 'p of F', source: 'fit', isFraction: true },
  deviance: { label: 'Deviance or residual sum of squares', source: 'fit' },
  aic: { label: 'AIC', source: 'fit' },
  bic: { label: 'BIC', source: 'fit' },
  bestCost: { label: 'Cost of the best fit', source: 'fit' },
  rowCount: { label: 'Rows used', source: 'fit' },

  prediction: { label: 'Prediction', source: 'prediction' },
  confidenceLower: { label: 'Confidence interval, lower end', source: 'prediction' },
  confidenceUpper: { label: 'Confidence interval, upper end', source: 'prediction' },
  predictionLower: { label: 'Prediction interval, lower end', source: 'prediction' },
  predictionUpper: { label: 'Prediction interval, upper end', source: 'prediction' },

  theta: { label: 'θ after n steps', source: 'run', hasParameter: true },
  scaledTheta: { label: 'Scaled θ after n steps', source: 'run', hasParameter: true },
  cost: { label: 'Cost after n steps', source: 'run' },
} satisfies Record<string, AnswerQuantityInfo>;

export type AnswerQuantityName = keyof typeof definitions;

/** The quantities that a question can ask for. Workbooks store these keys. */
export const answerQuantities: Record<AnswerQuantityName, AnswerQuantityInfo> = definitions;
export const answerQuantityNames = Object.keys(definitions) as AnswerQuantityName[];
