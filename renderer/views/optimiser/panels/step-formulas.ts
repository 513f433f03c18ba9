import type { WorkedStep } from '#shared/analysis/run/worked-step';
import { formatNumber, formatSubscript } from '#shared/base/format';
import { getLink, getLoss, type FamilySpec } from '#shared/families/registry';
import { HISTORY_LENGTH } from '#shared/solvers/methods/limited-memory-bfgs';
import type { SolverName } from '#shared/solvers/run-settings';
import { solvers } from '#shared/solvers/solvers';
import { softThreshold } from '#shared/numeric/l1-norm';
import type { ModelSpec } from '#shared/model/model-spec';

const { raw } = String;

/** Each solver's rule in TeX, given the gradient g. */
const updateRuleFormulas: Record<SolverName, string> = {
  gradient: raw`\theta \leftarrow \theta - \alpha\, g`,
  sgd: raw`\theta \leftarrow \theta - \alpha\, g`,
  momentum: raw`v \leftarrow \beta v + g, \quad \theta \leftarrow \theta - \alpha\, v`,
  adam: raw`\begin{gathered} u \leftarrow 0.9\,u + 0.1\,g, \quad v \leftarrow 0.999\,v + 0.001\,g^2 \\ \theta \leftarrow \theta - \alpha\, \frac{u / (1 - 0.9^t)}{(v / (1 - 0.999^t))^{1/2} + 10^{-8}} \end{gathered}`,
  proximal: raw`\theta \leftarrow \theta - \alpha\, g`,
  coordinate: raw`\theta_j \leftarrow \theta_j - g_j / c_j`,
  bfgs: raw`\theta \leftarrow \theta - t\, C g, \quad C \approx H^{-1}`,
  lbfgs: raw`\theta \leftarrow \theta - t\, C g, \quad C \approx H^{-1}`,
  newton: raw`\theta \leftarrow \theta - t\, H^{-1} g`,
  'gauss-newton': raw`\theta \leftarrow \theta - t\, m\,(X^\top X)^{-1} g`,
  'levenberg-marquardt': raw`\theta \leftarrow \theta - m\,(X^\top X + \lambda D^2)^{-1} g`,
  normal: raw`\theta = -H^{-1} g`,
};

const solverRemarks: Partial<Record<SolverName, string>> = {
  proximal: 'Without the lasso there is nothing to threshold, so this is gradient descent.',
  coordinate: 'cⱼ is the curvature along θⱼ, or a bound on it. The step is halved if the cost would rise.',
  bfgs: 'C is learnt from the steps so far, and a line search finds t.',
  lbfgs: `C is rebuilt from the last ${HISTORY_LENGTH} steps and never stored, and a line search finds t.`,
  newton: 'H is the Hessian. t is 1, unless it has to be halved for the cost to fall.',
  'gauss-newton': 't is 1, unless it has to be halved for the cost to fall.',
  'levenberg-marquardt':
    'D scales the parameters. λ is 0 where the curve is nearly linear, and grows until the cost falls.',
  normal: 'H is the Hessian, and g is taken at θ = 0. With no weights or penalty this is (XᵀX)⁻¹Xᵀy.',
};

const THRESHOLD_REMARK =
  'S(z, t) is soft thresholding: it moves z towards 0 by t, and gives exactly 0 where |z| ≤ t. g leaves out the lasso, and an intercept has no threshold.';

/** What replaces a solver's rule and remark under the lasso. */
const lassoRules: Partial<Record<SolverName, { formula: string; remark: string }>> = {
  proximal: {
    formula: raw`\theta \leftarrow S(\theta - \alpha\, g,\; \alpha \lambda / m)`,
    remark: THRESHOLD_REMARK,
  },
  coordinate: {
    formula: raw`\theta_j \leftarrow S(\theta_j - g_j / c_j,\; \lambda / (m\, c_j))`,
    remark: `${THRESHOLD_REMARK} ${solverRemarks.coordinate}`,
  },
  newton: {
    formula: raw`\begin{gathered} \theta \leftarrow \theta + t\, d, \text{ where } d \text{ minimises} \\ g^\top d + \frac{1}{2} d^\top H d + \frac{\lambda}{m} \sum_j |\theta_j + d_j| \end{gathered}`,
    remark: `This is the proximal Newton step, and g leaves out the lasso. ${solverRemarks.newton}`,
  },
};

export function getUpdateRule({ settings: { solver }, l1Weights }: WorkedStep): {
  formula: string;
  remark?: string;
} {
  return (
    (l1Weights && lassoRules[solver]) ?? {
      formula: updateRuleFormulas[solver],
      remark: solverRemarks[solver],
    }
  );
}

function formatTexNumber(value: number): string {
  const [mantissa, exponent] = formatNumber(value, 6).replaceAll('−', '-').split('e');
  return exponent ? raw`${mantissa} \cdot 10^{${exponent}}` : mantissa;
}

const annotateShape = (symbol: string, rows: number, columns: number): string =>
  raw`\underset{\text{${rows}×${columns}}}{${symbol}\mathstrut}`;

/** The derivative of a row's loss by θᵀx is h − y only where the link is canonical. */
export const getErrorSymbol = (model: FamilySpec): string =>
  getLoss(model).computeCurvature ? 'e' : 'h − y';

/** The predictions and the gradient, with the shape of each matrix beneath it. */
export function formatGradientFormula(
  { rowCount, parameters, penalty, isWeighted }: WorkedStep,
  model: ModelSpec,
): string {
  const termCount = parameters.length;
  const product = model.equation
    ? raw`f(\theta)`
    : raw`${annotateShape('X', rowCount, termCount)}\;\;${annotateShape(raw`\theta`, termCount, 1)}`;
  const { inverse } = getLink(model).labels;
  const errors = getErrorSymbol(model).replace('−', '-');
  return [
    raw`${annotateShape('h', rowCount, 1)} = ${inverse ? `${inverse.tex}(${product})` : product}, \qquad`,
    raw`${annotateShape('g', termCount, 1)} = \frac{1}{${rowCount}}\; ${annotateShape(raw`X^\top`, termCount, rowCount)}\;`,
    annotateShape(`${isWeighted ? 'W' : ''}(${errors})`, rowCount, 1),
    penalty ? raw`+ \text{penalty}` : '',
  ].join(' ');
}

/** The update of θⱼ with its values substituted, for coordinate descent and solvers that have a learning rate α. */
export function formatSubstitutedUpdate(
  { settings, rate, before, after, gradient, l1Weights, coordinate }: WorkedStep,
  j: number,
  index: number,
): string {
  const stepLength = coordinate ? 1 / coordinate.curvature : rate!;
  const usesGradient = coordinate ?? solvers[settings.solver].followsGradient;
  const direction = usesGradient ? gradient[j] : (before.theta[j] - after.theta[j]) / stepLength;
  const factor = direction < 0 ? `(${formatTexNumber(direction)})` : formatTexNumber(direction);
  const move = coordinate
    ? `${factor} / ${formatTexNumber(coordinate.curvature)}`
    : raw`${formatTexNumber(stepLength)} \times ${factor}`;
  const symbol = raw`\theta\text{${formatSubscript(index)}}`;
  const [moved, threshold] = [before.theta[j] - stepLength * direction, stepLength * (l1Weights?.[j] ?? 0)];
  const [difference, result] = [
    `${formatTexNumber(before.theta[j])} - ${move}`,
    formatTexNumber(after.theta[j]),
  ];
  const fullStep = formatTexNumber(softThreshold(moved, threshold));
  const ending =
    coordinate && fullStep !== result ? raw`${fullStep}, \text{ cut short at } ${result}` : result;
  if (threshold === 0) return raw`${symbol} \leftarrow ${difference} = ${ending}`;
  return raw`\begin{gathered} z = ${difference} = ${formatTexNumber(moved)} \\ ${symbol} \leftarrow S(z,\; ${formatTexNumber(threshold)}) = ${ending} \end{gathered}`;
}
