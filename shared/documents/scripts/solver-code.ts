/** Each solver in the script notation, with the same iterates as in shared/solvers. */
import { ADAM } from '../../solvers/methods/adam';
import { HISTORY_LENGTH } from '../../solvers/methods/limited-memory-bfgs';
import { createInitialState } from '../../numeric/random';
import type { RunSettings, SolverName } from '../../solvers/run-settings';
import type { SolverFormulas } from './lasso-code';
import type { ScriptLines } from './notation';
import { writeGaussNewton, writeLevenbergMarquardt } from './equation-solver-code';

/** `settings` has every automatic value resolved, and `theta` is the initial point. */
type SolverCode = (formulas: SolverFormulas, settings: RunSettings) => ScriptLines;

/** The loop shared by the first-order methods. `update` computes the gradient and updates theta. */
const writeDescentLoop = (
  formulas: SolverFormulas,
  { learningRate, iterations }: RunSettings,
  setupLines: ScriptLines,
  update: string[],
): ScriptLines => [
  ...formulas.costDefinition,
  `alpha = ${learningRate}`,
  `steps = ${iterations}`,
  ...setupLines,
  'J = zeros(steps)',
  'for step in 1..steps',
  ...update.map((line) => `  ${line}`),
  '  nth(J, step) = cost(theta)',
];

const writeFullGradient = (formulas: SolverFormulas): string[] => [
  `h = ${formulas.formatPrediction()}`,
  `grad = ${formulas.formatGradient('h')}`,
];

const HALVED_STEP = [
  '  # Halve the move until the cost falls',
  '  for halving in 1..200',
  '    if cost(theta - move) <= cost(theta) + 1e-12 * abs(cost(theta))',
  '      break',
  '    move = move / 2',
  '  theta = theta - move',
];

const writeGradientDescent: SolverCode = (formulas, settings) =>
  writeDescentLoop(formulas, settings, [], [...writeFullGradient(formulas), 'theta = theta - alpha * grad']);

const writeProximalGradient: SolverCode = (formulas, settings) =>
  formulas.hasL1Penalty
    ? writeDescentLoop(
        formulas,
        settings,
        [],
        [...writeFullGradient(formulas), 'theta = shrink(theta - alpha * grad, alpha * l1)'],
      )
    : writeGradientDescent(formulas, settings);

const writeCoordinateDescent: SolverCode = (formulas, { iterations }) => [
  ...formulas.costDefinition,
  `curvatures = ${formulas.curvatures}`,
  `for step in 1..${iterations}`,
  '  j = mod(step - 1, n) + 1',
  ...writeFullGradient(formulas).map((line) => `  ${line}`),
  '  target = nth(theta, j) - nth(grad, j) / nth(curvatures, j)',
  formulas.hasL1Penalty === true && '  target = shrink(target, nth(l1, j) / nth(curvatures, j))',
  '  move = zeros(n)',
  '  nth(move, j) = nth(theta, j) - target',
  ...HALVED_STEP,
];

const writeMomentum: SolverCode = (formulas, settings) =>
  writeDescentLoop(
    formulas,
    settings,
    [`beta = ${settings.momentum}`, 'velocity = zeros(n)'],
    [...writeFullGradient(formulas), 'velocity = beta * velocity + grad', 'theta = theta - alpha * velocity'],
  );

const writeAdam: SolverCode = (formulas, settings) =>
  writeDescentLoop(
    formulas,
    settings,
    [`beta1 = ${ADAM.meanDecay}`, `beta2 = ${ADAM.squareDecay}`, 'average = zeros(n)', 'square = zeros(n)'],
    [
      ...writeFullGradient(formulas),
      'average = beta1 * average + (1 - beta1) * grad',
      'square = beta2 * square + (1 - beta2) * grad .^ 2',
      'unbiased = average / (1 - beta1 ^ step)',
      `theta = theta - alpha * unbiased ./ (sqrt(square / (1 - beta2 ^ step)) + ${ADAM.epsilon})`,
    ],
  );

const writeStochasticDescent: SolverCode = (formulas, settings) =>
  writeDescentLoop(
    formulas,
    settings,
    [
      `state = ${createInitialState(settings.seed!)}  # from the seed ${settings.seed}`,
      'order = indices(m)',
      'epoch = 0',
      'dealt = 0',
    ],
    [
      settings.batchSize === undefined
        ? 'count = min(ceil(m / 16) * 2 ^ floor(epoch / 4), m - dealt)  # the batch doubles every fourth epoch'
        : `count = min(${settings.batchSize}, m - dealt)`,
      '# Shuffle the next rows into place, with the random numbers of Park and Miller',
      'for k in 1..count',
      '  state = mod(state * 48271, 2147483647)',
      '  i = dealt + k',
      '  j = i + mod(state, m - i + 1)',
      '  swap(order, i, j)',
      'batch = slice(order, dealt, i)',
      'B = rowsOf(X, batch)',
      `h = ${formulas.formatPrediction('B')}`,
      `grad = ${formulas.batchGradient}`,
      `theta = theta - ${settings.decay ? `alpha / (1 + ${settings.decay} * epoch)` : 'alpha'} * grad`,
      'dealt = mod(i, m)',
      'if dealt == 0',
      '  epoch = epoch + 1',
    ],
  );

const writeNewton: SolverCode = (formulas, { iterations }) => [
  ...formulas.costDefinition,
  `for step in 1..${iterations}`,
  `  h = ${formulas.formatPrediction()}`,
  ...formulas.newtonStep.map((line) => `  ${line}`),
  ...HALVED_STEP,
  '  if norm(move) <= 1e-12 * norm(theta)',
  '    break',
];

/** Moves theta along `direction` by `s`, and sets `change` to the change in the gradient. */
const WOLFE_STEP = [
  '  first = dot(slopes(theta), direction)',
  '  # Search along the direction until the cost has fallen and the slope has flattened (Wolfe)',
  '  reach = 1',
  '  short = 0',
  '  short_slope = first',
  '  long = Inf',
  '  for trial in 1..60',
  '    s = reach * direction',
  '    slope = dot(slopes(theta + s), direction)',
  '    falls = cost(theta + s) <= cost(theta) + 1e-4 * reach * first + 1e-12 * abs(cost(theta))',
  '    if falls and abs(slope) <= -0.9 * first',
  '      break',
  '    if falls and slope < 0',
  '      short = reach',
  '      short_slope = slope',
  '    else',
  '      long = reach',
  '      long_slope = slope',
  '    if long == Inf',
  '      reach = 4 * reach',
  '    else',
  '      reach = short + (long - short) * min(max(short_slope / (short_slope - long_slope), 0.1), 0.9)',
  '  change = slopes(theta + s) - slopes(theta)',
  '  theta = theta + s',
];

const writeBfgs: SolverCode = (formulas, { iterations }) => [
  ...formulas.costDefinition,
  `def slopes(theta) = ${formulas.formatGradient(formulas.formatPrediction())}`,
  `C = diag(1 ./ (${formulas.curvatures}))  # an estimate of the inverse Hessian`,
  `for step in 1..${iterations}`,
  '  direction = -C @ slopes(theta)',
  ...WOLFE_STEP,
  '  if dot(s, change) > 0',
  '    A = eye(n) - outer(s, change) / dot(s, change)',
  "    C = A @ C @ A' + outer(s, s) / dot(s, change)",
];

const writeLimitedMemoryBfgs: SolverCode = (formulas, { iterations }) => [
  ...formulas.costDefinition,
  `def slopes(theta) = ${formulas.formatGradient(formulas.formatPrediction())}`,
  `initial = 1 ./ (${formulas.curvatures})  # a diagonal estimate of the inverse Hessian`,
  'initial_scale = 1',
  `memory = ${HISTORY_LENGTH}`,
  'S = zeros(n * memory)  # the latest steps, newest first',
  'Y = zeros(n * memory)  # their changes in the gradient',
  'rho = zeros(memory)',
  'a = zeros(memory)',
  `for step in 1..${iterations}`,
  '  # The two-loop recursion',
  '  direction = -slopes(theta)',
  '  for k in 1..memory',
  '    nth(a, k) = nth(rho, k) * dot(slice(S, n * (k - 1), (n * k)), direction)',
  '    direction = direction - nth(a, k) * slice(Y, n * (k - 1), (n * k))',
  '  direction = initial_scale * initial .* direction',
  '  for i in 1..memory',
  '    k = memory + 1 - i',
  '    b = nth(rho, k) * dot(slice(Y, n * (k - 1), (n * k)), direction)',
  '    direction = direction + (nth(a, k) - b) * slice(S, n * (k - 1), (n * k))',
  ...WOLFE_STEP,
  '  if dot(s, change) > 0',
  '    initial_scale = dot(s, change) / dot(change, initial .* change)',
  '    S = stack(s, slice(S, 0, (n * memory - n)))',
  '    Y = stack(change, slice(Y, 0, (n * memory - n)))',
  '    rho = stack(ones(1) / dot(s, change), slice(rho, 0, (memory - 1)))',
];

const writeNormalEquation: SolverCode = (formulas) => [`theta = ${formulas.solution}`];

/** These take the same steps, in the data's units, whether or not the terms are scaled. */
export const scaleInvariantCode = [writeNewton, writeNormalEquation];

export const solverCode: Record<SolverName, SolverCode> = {
  gradient: writeGradientDescent,
  momentum: writeMomentum,
  adam: writeAdam,
  sgd: writeStochasticDescent,
  proximal: writeProximalGradient,
  coordinate: writeCoordinateDescent,
  bfgs: writeBfgs,
  lbfgs: writeLimitedMemoryBfgs,
  newton: writeNewton,
  normal: writeNormalEquation,
  'gauss-newton': writeGaussNewton,
  'levenberg-marquardt': writeLevenbergMarquardt,
};
