/** A model of several classes in the scripts' notation. `y` holds each row's class, counted from 0. */

import type { ClassCoding } from '../../families/multiclass/class-loss';
import { getFamily } from '../../families/registry';
import type { ModelInfo } from '../../model/model-info';
import { createParameterLayout } from '../../model/parameter-layout';
import type { ScriptFormulas } from './formulas';
import type { ScriptLines } from './notation';

/** The parts of a script that depend on how the classes are coded. They have no penalty. */
interface CodingScript {
  /** Follows the scaling of X. */
  setup: ScriptLines;
  definitions: ScriptLines;
  formatPrediction(rows?: string): string;
  /** Each is a sum over rows. */
  loss: string;
  formatGradient(h: string): string;
  batchGradient: string;
  /** Sets H, given h. */
  hessian: string[];
  /** The probability of each row's own class. */
  ownProbability: string;
  unscaling: ScriptLines;
}

const formatIndicators = (first: number, count: number): string =>
  `1 * (outer(y, ones(L)) == outer(ones(m), vector(${Array.from({ length: count }, (_, k) => first + k).join(', ')})))`;

function createSeparateScript(isSoftmax: boolean, predictorCount: number): CodingScript {
  const formatEta = (rows = 'X'): string => `${rows} @ reshape(theta, p)`;
  const formatPrediction = (rows?: string): string =>
    `${isSoftmax ? 'softmax' : 'sigmoid'}(${formatEta(rows)})`;
  const h = formatPrediction();
  return {
    setup: [
      `# theta holds p coefficients for each of L classes${isSoftmax ? ' besides the reference' : ''}, and Y has a column for each`,
      `Y = ${formatIndicators(Number(isSoftmax), predictorCount)}`,
    ],
    definitions: isSoftmax
      ? [
          'def peak(E) = atLeast(rowMaxima(E), 0)  # subtracting it keeps the exponentials finite',
          'def log_total(E) = peak(E) + log(exp(-peak(E)) + rowSums(exp(E - outer(peak(E), ones(L)))))',
          'def softmax(E) = exp(E - outer(log_total(E), ones(L)))',
          'def losses(E) = log_total(E) - rowSums(Y .* E)',
        ]
      : ['def sigmoid(E) = 1 ./ (1 + exp(-E))', 'def losses(E) = rowSums(softplus(E) - Y .* E)'],
    formatPrediction,
    loss: `sum(w .* losses(${formatEta()}))`,
    formatGradient: (prediction) => `flatten(X' @ weigh((${prediction} - Y), w))`,
    batchGradient: "flatten(B' @ weigh((h - rowsOf(Y, batch)), rowsOf(w, batch)))",
    hessian: [
      'E = eye(L)',
      'H = 0 * eye(n)',
      'for k in 1..L',
      ...(isSoftmax
        ? [
            '  for l in 1..L',
            '    v = w .* columnOf(h, k) .* ((k == l) - columnOf(h, l))',
            "    H = H + kron(outer(columnOf(E, k), columnOf(E, l)), X' @ weigh(X, v))",
          ]
        : [
            '  v = w .* columnOf(h, k) .* (1 - columnOf(h, k))',
            "  H = H + kron(outer(columnOf(E, k), columnOf(E, k)), X' @ weigh(X, v))",
          ]),
    ],
    ownProbability: isSoftmax ? `exp(-losses(${formatEta()}))` : `rowSums(Y .* ${h}) ./ rowSums(${h})`,
    unscaling: [
      'Theta = weigh(reshape(theta, p), 1 ./ sigma)',
      'E = eye(p)',
      'theta = flatten((E - outer(columnOf(E, 1), mu)) @ Theta)',
    ],
  };
}

function createCumulativeScript(predictorCount: number, hasSlopes: boolean): CodingScript {
  return {
    setup: [
      '# theta holds the slopes and then L thresholds. A class lies between two thresholds, less the sum of the slopes',
      `Upper = beside(-dropFirstColumn(X), ${formatIndicators(0, predictorCount)})`,
      `Lower = beside(-dropFirstColumn(X), ${formatIndicators(1, predictorCount)})`,
    ],
    definitions: [
      'def above(theta) = Upper @ theta + 100 * (y == L)  # 100 stands for infinity',
      'def below(theta) = Lower @ theta - 100 * (y == 0)',
      'def sigmoid(z) = 1 ./ (1 + exp(-z))',
      'def density(z) = sigmoid(z) .* sigmoid(-z)',
      'def chance(theta) = sigmoid(above(theta)) .* sigmoid(-below(theta)) .* (1 - exp(below(theta) - above(theta)))',
      '# The gradient of the loss of each row, where h is the probability of its class',
      'def scores(theta, h) = weigh(Lower, density(below(theta)) ./ h) - weigh(Upper, density(above(theta)) ./ h)',
      'def sum_rows(A, rows) = columnSums(rowsOf(A, rows))',
    ],
    formatPrediction: () => 'chance(theta)',
    loss: 'sum(-w .* log(atLeast(chance(theta), 1e-300)))',
    formatGradient: (h) => `columnSums(weigh(scores(theta, ${h}), w))`,
    batchGradient: 'sum_rows(weigh(scores(theta, h), w), batch)',
    hessian: [
      'G = scores(theta, h)',
      "H = G' @ weigh(G, w)",
      "H = H + Lower' @ weigh(Lower, w .* density(below(theta)) .* (1 - 2 * sigmoid(below(theta))) ./ h)",
      "H = H - Upper' @ weigh(Upper, w .* density(above(theta)) .* (1 - 2 * sigmoid(above(theta))) ./ h)",
    ],
    ownProbability: 'chance(theta)',
    unscaling: hasSlopes
      ? [
          'raw_slopes = slice(theta, 0, (p - 1)) ./ slice(sigma, 1, p)',
          'theta = stack(raw_slopes, slice(theta, (p - 1), n) + dot(slice(mu, 1, p), raw_slopes))',
        ]
      : [],
  };
}

export type ClassScript = Pick<CodingScript, 'setup' | 'ownProbability' | 'unscaling'> & {
  formulas: ScriptFormulas;
};

/** @param curvatures the solver's bound on the diagonal of the Hessian. */
export function createClassScript(recipe: ModelInfo, curvatures: number[]): ClassScript {
  const { spec, terms } = recipe;
  const coding: ClassCoding = getFamily(spec).classLoss!.coding;
  const { predictors } = createParameterLayout(recipe);
  const isCumulative = coding === 'cumulative';
  const script = isCumulative
    ? createCumulativeScript(predictors.length, terms.length > 1)
    : createSeparateScript(coding === 'reference', predictors.length);
  const addRidge = (part: string): string => (spec.ridge > 0 ? ` + ${part}` : '');
  const formatGradient = (h: string): string =>
    `${script.formatGradient(h)} / m${addRidge('penalty .* theta / m')}`;
  return {
    ...script,
    setup: [
      '',
      spec.weights === undefined && 'w = ones(m)',
      'p = n',
      `L = ${predictors.length}`,
      isCumulative ? 'n = p - 1 + L' : 'n = p * L',
      ...script.setup,
    ],
    formulas: {
      formatPrediction: script.formatPrediction,
      formatGradient,
      batchGradient: `${script.batchGradient} / count${addRidge('penalty .* theta / m')}`,
      costDefinition: [
        ...script.definitions,
        `def cost(theta) = ${script.loss} / m${addRidge('sum(penalty .* theta .^ 2) / (2 * m)')}`,
      ],
      newtonStep: [
        `grad = ${formatGradient('h')}`,
        ...script.hessian,
        `H = H / m${addRidge('diag(penalty) / m')}`,
        'move = solve(H, grad)',
      ],
      curvatures: `vector(${curvatures.join(', ')})`,
      solution: '',
    },
  };
}
