/** The solvers for equations, in the script notation. They reach the same minimum, with a simpler rule for the damping. */
import type { RunSettings } from '../../solvers/run-settings';
import type { ScriptFormulas } from './formulas';
import type { ScriptLines } from './notation';

const writeLoop = (
  formulas: ScriptFormulas,
  { iterations }: RunSettings,
  damping: number,
  retry: string[],
): ScriptLines => [
  ...formulas.costDefinition,
  `damping = ${damping}`,
  `for step in 1..${iterations}`,
  '  A = weigh(Jacobian(theta), sqrt(w))',
  '  r = sqrt(w) .* (y - curve(theta))',
  '  D = sqrt(columnSums(A .^ 2)) + 1e-150',
  '  A = standardise(A, zeros(n), D)',
  '  reach = 1',
  '  for trial in 1..60',
  '    rows = sqrt(damping) + held(theta, -dot_columns(A, r))',
  '    move = reach * leastSquares(stack(A, diag(rows)), stack(r, zeros(n))) ./ D',
  '    if cost(clamp(theta + move)) <= cost(theta) * (1 + 1e-12)',
  '      break',
  ...retry.map((line) => `    ${line}`),
  '  theta = clamp(theta + move)',
  '  damping = damping / 10',
  '  if norm(move .* D) <= 1e-13 * norm(theta .* D)',
  '    break',
];

export const writeGaussNewton = (formulas: ScriptFormulas, settings: RunSettings): ScriptLines =>
  writeLoop(formulas, settings, 0, ['reach = reach / 2']);

export const writeLevenbergMarquardt = (formulas: ScriptFormulas, settings: RunSettings): ScriptLines =>
  writeLoop(formulas, { ...settings, iterations: settings.iterations! * 4 }, 0.001, [
    'damping = max(4 * damping, 1e-9)',
  ]);
