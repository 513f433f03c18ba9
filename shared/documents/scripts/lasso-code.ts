/** The lasso in the script notation. `l1` holds each coefficient's weight λ/m. */
import type { Design } from '../../model/design';
import { listParameters } from '../../model/parameter-layout';
import type { ScriptFormulas } from './formulas';
import type { ScriptLines } from './notation';

export type SolverFormulas = ScriptFormulas & { hasL1Penalty?: boolean };

/** @param scale whether the script's theta belongs to the scaled terms. */
export function writeL1Weights({ recipe, scaling }: Design, scale: boolean): ScriptLines {
  const { lasso, ridgeOnScaled } = recipe.spec;
  if (!lasso) return [];
  const parameters = listParameters(recipe);
  const factors = parameters.map(({ term }) => scaling.scales[term] ** (ridgeOnScaled ? 1 : -1));
  return [
    '',
    `# The lasso penalty on each ${ridgeOnScaled ? 'scaled' : 'raw'} theta`,
    `l1 = ${lasso} / m * ${scale === ridgeOnScaled ? 'ones(n)' : `vector(${factors.join(', ')})`}`,
    ...parameters.map(({ isPenalised }, j) => !isPenalised && `at(l1, ${j}) = 0`),
  ];
}

/** Sets `move` to the proximal Newton step, given the gradient `grad` and the Hessian `H` of the smooth part. */
const PROXIMAL_NEWTON_STEP = [
  '# Minimise the quadratic approximation plus the lasso penalty',
  'curvatures = rowSums(H .* eye(n))',
  'target = 1 * theta',
  'for sweep in 1..200',
  '  previous = 1 * target',
  '  for j in 1..n',
  '    slopes = grad + H @ (target - theta)',
  '    nth(target, j) = shrink(nth(target, j) - nth(slopes, j) / nth(curvatures, j), nth(l1, j) / nth(curvatures, j))',
  '  if norm(target - previous) <= 1e-13 * norm(target)',
  '    break',
  '  # Solve for the coefficients that are not 0, but stop where one would change its sign',
  '  active = 1 - (target == 0) .* (l1 > 0)',
  '  slopes = active .* (grad + H @ (target - theta) + l1 .* sign(target))',
  '  direction = -solve(H .* (outer(active, active)) + weigh(eye(n), 1 - active + 1e-12 * curvatures), slopes)',
  '  reach = 1',
  '  for j in 1..n',
  '    if nth(l1, j) > 0 and nth(target, j) * (nth(target, j) + reach * nth(direction, j)) < 0',
  '      reach = -nth(target, j) / nth(direction, j)',
  '  target = target + reach * direction',
  'move = theta - target',
];

/** `smooth` must define the cost in its last line, and solve H for the Newton step in its last line. */
export const addL1Formulas = (smooth: ScriptFormulas): SolverFormulas => ({
  ...smooth,
  hasL1Penalty: true,
  costDefinition: [
    'def shrink(z, threshold) = sign(z) .* atLeast(abs(z) - threshold, 0)  # soft thresholding',
    ...smooth.costDefinition.slice(0, -1),
    `${smooth.costDefinition.at(-1)} + sum(l1 .* abs(theta))`,
  ],
  newtonStep: [...smooth.newtonStep.slice(0, -1), ...PROXIMAL_NEWTON_STEP],
});
