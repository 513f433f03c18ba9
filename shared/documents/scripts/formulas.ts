/** The cost of one model and its derivatives, in the scripts' notation, from its family, link and penalty. */
import { getFamily, getLoss } from '../../families/registry';
import type { ModelSpec } from '../../model/model-spec';
import { getPenalty } from '../../penalties/registry';
import type { ScriptLines } from './notation';

export interface ScriptFormulas {
  /** h for these rows. */
  formatPrediction(rows?: string): string;
  /** ∇J, given h. */
  formatGradient(prediction: string): string;
  /** The gradient of the rows in `batch`, given their h. */
  batchGradient: string;
  /** Defines cost(theta) and the auxiliary functions of the derivatives. */
  costDefinition: ScriptLines;
  /** Sets `move` to H⁻¹∇J, given h. */
  newtonStep: string[];
  /** An upper bound on the diagonal of the Hessian. */
  curvatures: string;
  /** The closed form, for least squares. */
  solution: string;
}

export interface FormulaOptions {
  /** Whether to solve by QR. Forming the Hessian squares the condition number. */
  isIllConditioned: boolean;
  /** The solver's estimate of each term's curvature, where the loss has no bound on it. */
  curvatureEstimates?: number[];
  /** Whether only the optimum matters, and not the steps of a run. */
  isBestFit?: boolean;
}

/** Keeps a row's weight in a least-squares step positive where h has rounded to the end of its range. */
const MIN_CURVATURE = 1e-12;
const DIFFERENCE_STEP = 1e-5;

export function createFormulas(
  spec: ModelSpec,
  { isIllConditioned, curvatureEstimates, isBestFit }: FormulaOptions,
): ScriptFormulas {
  const { link, curvatureBound = 1, computeCurvature, hasUnits } = getLoss(spec);
  const { loss, slope, variance, scoringWeight } = getFamily(spec).scriptExpressions;
  const { mean, complement, derivative } = link.scriptExpressions;
  const { computeQuadraticWeight, informationPart } = getPenalty(spec) ?? {};
  const isCanonical = !computeCurvature;
  const isWeighted = spec.weights !== undefined || spec.trials !== undefined;

  const addRidge = (part: string): string => (computeQuadraticWeight ? ` + ${part}` : '');
  const subtractFirth = (part: string): string => (informationPart ? ` - ${part}` : '');
  const applyWeights = (values: string, weights = 'w'): string =>
    isWeighted ? `${weights} .* (${values})` : values;
  const hasOffset = spec.offset !== undefined;
  /** The linear predictor for X, or for the rows B of a batch. */
  const formatEta = (rows = 'X'): string =>
    hasOffset
      ? `(${rows} @ theta + ${rows === 'X' ? 'offset' : 'rowsOf(offset, batch)'})`
      : `${rows} @ theta`;
  const eta = formatEta();
  const target = hasOffset ? '(y - offset)' : 'y';
  const formatPrediction = (rows = 'X'): string => mean(formatEta(rows));
  /** The derivative of each row's loss by η. */
  const formatSlope = (h: string, rows = 'X', y = 'y'): string =>
    isCanonical ? `${h} - ${y}` : `row_slope(${formatEta(rows)}, ${y})`;

  /** The x that minimises |√weights·X·x − target|² + |√penalty·x − penaltyTarget|². */
  function formatLeastSquares(weights: string | null, target: string, penaltyTarget: string): string {
    const matrix = weights ? `weigh(X, sqrt(${weights}))` : 'X';
    return computeQuadraticWeight
      ? `leastSquares(stack(${matrix}, diag(sqrt(penalty))), stack(${target}, ${penaltyTarget}))`
      : `leastSquares(${matrix}, ${target})`;
  }

  const ridgeGradient = addRidge('penalty .* theta / m');
  const firthGradient = "X' @ correction(theta) / m";
  const formatGradient = (h: string): string =>
    `X' @ (${applyWeights(formatSlope(h))}) / m${ridgeGradient}${subtractFirth(firthGradient)}`;

  // The observed curvature of such a loss can be 0 or negative away from the optimum.
  const usesScoring = isBestFit && hasUnits;
  function formatRowCurvature(): string | undefined {
    if (isCanonical) return variance?.('h');
    if (usesScoring)
      return (
        scoringWeight?.('h') ??
        (variance ? `(${derivative!(eta)}) .^ 2 ./ (${variance('h')})` : `(${derivative!(eta)}) .^ 2`)
      );
    const step = hasUnits ? `(${DIFFERENCE_STEP} * (abs(${eta}) + (${eta} == 0)))` : DIFFERENCE_STEP;
    const difference = `(row_slope(${eta} + ${step}, y) - row_slope(${eta} - ${step}, y)) ./ (2 * ${step})`;
    return scoringWeight ? `atLeast(${difference}, ${MIN_CURVATURE})` : difference;
  }
  const rowCurvature = formatRowCurvature();
  // Firth's method adds each row's leverage to its weight.
  const rowWeight = informationPart ? `(${isWeighted ? 'w' : '1'} + leverage(theta))` : isWeighted && 'w';
  const clampedCurvature =
    rowCurvature && isIllConditioned && !usesScoring
      ? `atLeast(${rowCurvature}, ${MIN_CURVATURE})`
      : rowCurvature;
  const stepWeights = [rowWeight, clampedCurvature].filter(Boolean).join(' .* ');
  const information = stepWeights ? `X' @ weigh(X, ${stepWeights})` : "X' @ X";
  const slopes = applyWeights(formatSlope('h')) + subtractFirth('correction(theta)');
  const newtonStep = isIllConditioned
    ? [
        '# The Hessian is ill-conditioned, so find the same move by least squares',
        ...(stepWeights ? [`v = ${stepWeights}`] : []),
        `move = ${formatLeastSquares(stepWeights && 'v', stepWeights ? `(${slopes}) ./ sqrt(v)` : slopes, 'sqrt(penalty) .* theta')}`,
      ]
    : [
        `grad = ${formatGradient('h')}`,
        `H = ${information} / m${addRidge('diag(penalty) / m')}`,
        'move = solve(H, grad)',
      ];

  const maxWeights = `${isWeighted ? 'w' : 'ones(m)'}${informationPart ? ` + ${informationPart.maxAddedWeight}` : ''}`;
  return {
    formatPrediction,
    formatGradient,
    batchGradient:
      `B' @ (${applyWeights(formatSlope('h', 'B', 'rowsOf(y, batch)'), 'rowsOf(w, batch)')}) / count` +
      ridgeGradient +
      subtractFirth(`(count == m) * ${firthGradient}`),
    costDefinition: [
      !isCanonical &&
        `def row_slope(eta, y) = ${slope ? slope(mean('eta')) : `(${mean('eta')} - y) .* (${derivative!('eta')})`}` +
          (variance ? ` ./ atLeast(${variance(`(${mean('eta')})`, complement?.('eta'))}, 1e-300)` : ''),
      ...(informationPart
        ? [
            "# Firth's method penalises by the information, which pulls each h towards 0.5 by its leverage",
            `def chance(theta) = ${formatPrediction()}`,
            `def variance(theta) = ${applyWeights(variance!('chance(theta)'))}`,
            "def information(theta) = X' @ weigh(X, variance(theta))",
            'def leverage(theta) = variance(theta) .* rowSums((X @ inv(information(theta))) .* X)',
            'def correction(theta) = leverage(theta) .* (0.5 - chance(theta))',
          ]
        : []),
      `def cost(theta) = sum(${applyWeights(loss(eta, formatPrediction(), isCanonical, complement?.(eta)))}) / m` +
        addRidge('sum(penalty .* theta .^ 2) / (2 * m)') +
        subtractFirth('(logdet(information(theta)) - logdet(information(zeros(n)))) / (2 * m)'),
    ],
    newtonStep: usesScoring
      ? ['# Reweighted least squares, in place of the exact Hessian', ...newtonStep]
      : newtonStep,
    curvatures: curvatureEstimates
      ? `vector(${curvatureEstimates.join(', ')})`
      : `${curvatureBound} * columnSums(weigh(X .^ 2, ${maxWeights})) / m${addRidge('penalty / m')}`,
    solution: formatLeastSquares(
      isWeighted ? 'w' : null,
      isWeighted ? `sqrt(w) .* ${target}` : target,
      'zeros(n)',
    ),
  };
}
