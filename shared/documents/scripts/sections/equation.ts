/** Generates the script section that fits an equation. */
import type { TaskContext } from '../../../base/task-context';
import { listDerivatives } from '../../../equation/residuals';
import type { Design } from '../../../model/design';
import { createObjective } from '../../../objective/create-objective';
import type { RunSettings } from '../../../solvers/run-settings';
import { solvers } from '../../../solvers/solvers';
import {
  createCall,
  createName,
  type Expression,
  isCall,
  mapExpression,
} from '../../../table/expressions/expression';
import { ABSORBING_PRODUCT } from '../../../table/expressions/functions';
import type { ModelColumn } from '../data/plan-data';
import { formatScriptExpression } from '../expressions';
import type { ScriptFormulas } from '../formulas';
import type { ScriptLanguage } from '../languages/language';
import { type ScriptLines, translateExpression, translateLines } from '../notation';
import { solverCode } from '../solver-code';
import { createWeightExpression } from '../../../design/response-errors';

/** The best fit's script starts from the best found at this many digits, since it does not repeat the search. */
const START_DIGITS = 4;

const formatVector = (values: ArrayLike<number>): string =>
  `vector(${Array.from(values, (value) => String(value).replace('Infinity', 'Inf')).join(', ')})`;

function createEquationFormulas(curvatures: Float64Array, hasBounds: boolean): ScriptFormulas {
  return {
    formatPrediction: () => 'curve(theta)',
    formatGradient: (h) => `dot_columns(Jacobian(theta), w .* (${h} - y)) / m`,
    batchGradient: 'dot_columns(rowsOf(Jacobian(theta), batch), rowsOf((w .* (h - y)), batch)) / count',
    costDefinition: [
      'def dot_columns(A, v) = columnSums(weigh(A, v))',
      'def cost(theta) = when_defined(sum(w .* (curve(theta) - y) .^ 2) / (2 * m), Inf)',
      `def clamp(theta) = ${hasBounds ? '-atLeast(-atLeast(theta, lower), -upper)' : 'theta'}`,
      hasBounds
        ? 'def held(theta, grad) = 1e8 * ((theta <= lower) .* (grad > 0) + (theta >= upper) .* (grad < 0))'
        : 'def held(theta, grad) = zeros(n)',
    ],
    newtonStep: [
      '# The Gauss-Newton move, which leaves out the second derivatives of the curve',
      'move = leastSquares(weigh(Jacobian(theta), sqrt(w)), sqrt(w) .* (h - y))',
    ],
    curvatures: formatVector(curvatures),
    solution: '',
  };
}

/** @param run absent for the best fit. */
export async function writeEquationSection(
  design: Design,
  run: RunSettings | undefined,
  columns: ModelColumn[],
  language: ScriptLanguage,
  context: TaskContext,
): Promise<ScriptLines> {
  const { data, best } = design.equation!;
  const { equation, weights, sigma } = data;
  const { parameters } = equation;
  const { notation } = language;
  const settings = run ?? { solver: 'levenberg-marquardt', scale: false, iterations: 200 };
  const objective = await createObjective(design, settings.scale, context);
  const start = run
    ? (run.start ?? objective.toDataUnits(objective.defaultStart!))
    : best.theta.map((value) => Number(value.toPrecision(START_DIGITS)));
  const hasBounds = parameters.some(({ lower, upper }) => (lower ?? upper) !== undefined);

  // A parameter is written as a column whose identifier is its index, which no real column has.
  const translateCode = (formula: string): string => translateExpression(formula, notation);
  const formatColumn = (id: string): string =>
    /^\d/.test(id)
      ? translateCode(settings.scale ? `(at(theta, ${id}) / at(sigma, ${id}))` : `at(theta, ${id})`)
      : language.formatColumn(id);
  const findColumn = (name: string): ModelColumn | undefined => {
    const index = parameters.findIndex((parameter) => parameter.name === name);
    if (index < 0) return columns.find(({ column }) => column.name === name);
    return {
      ...columns[0],
      id: String(index),
      isTextColumn: false,
      column: { ...columns[0].column, levels: undefined },
    };
  };
  const translate = (root: Expression): string =>
    formatScriptExpression(
      mapExpression(root, (node) => (isCall(node, ABSORBING_PRODUCT) ? { ...node, name: '*' } : node)),
      { ...language, formatColumn },
      findColumn,
      { isPartial: true },
    );
  const toRows = (code: string): string =>
    translateCode('A + zeros(m)').replace('A', () => language.formatVector(code));
  const [value, fallback] = ['value', 'fallback'].map(createName);
  const whenDefined = formatScriptExpression(
    createCall('ifelse', createCall('is.na', value), fallback, value),
    { ...language, formatColumn: (id) => id },
    (id) => ({ ...findColumn(parameters[0].name)!, id }),
  );
  const slopes = listDerivatives(equation).map(
    (derivative, j) =>
      `when_defined(${toRows(translate(derivative))}, 0)${settings.scale ? ` / ${translateCode(`at(sigma, ${j})`)}` : ''}`,
  );
  const weight = sigma === undefined ? createName(weights ?? '') : createWeightExpression(sigma);

  const scaleVector = (values: ArrayLike<number>): string =>
    formatVector(values) + (settings.scale ? ' .* sigma' : '');
  const curvatures = objective.curvatureBound.getDiagonal();
  return [
    ...translateLines(['', '# The response and the weights'], notation),
    notation.formatAssignment('y', language.formatVector(translate(equation.left))),
    ...translateLines(['m = countRows(y)', `n = ${parameters.length}`], notation),
    notation.formatAssignment(
      'w',
      (weights ?? sigma) === undefined ? translateCode('ones(m)') : language.formatVector(translate(weight)),
    ),
    ...translateLines(
      [
        settings.scale &&
          `sigma = ${formatVector(design.scaling.scales)}  # the solver sees each parameter times this`,
        '',
        '# The curve, and its derivative by each parameter. One that is 0 times infinity counts as 0',
      ],
      notation,
    ),
    notation.formatDefinition('when_defined', 'value, fallback', whenDefined),
    notation.formatDefinition('curve', 'theta', toRows(translate(equation.curve))),
    notation.formatDefinition('Jacobian', 'theta', language.formatMatrix(slopes)),
    ...translateLines(
      [
        '',
        `# ${solvers[settings.solver].label.replace('’', "'")}${run ? '' : ', from near the best minimum that a search found'}`,
        hasBounds && `lower = ${scaleVector(parameters.map(({ lower }) => lower ?? -Infinity))}`,
        hasBounds && `upper = ${scaleVector(parameters.map(({ upper }) => upper ?? Infinity))}`,
        `theta = ${scaleVector(start)}`,
        solvers[settings.solver].uses.includes('batchSize') && 'X = Jacobian(theta)',
        ...solverCode[settings.solver](createEquationFormulas(curvatures, hasBounds), settings),
        'h = curve(theta)',
        settings.scale && 'theta = theta ./ sigma',
        '',
      ],
      notation,
    ),
    ...language.printTheta(parameters.map(({ name }) => name.replace(/\p{Cc}+/gu, ' '))),
    '',
    ...language.formatPlot({ x: 'y', y: 'h', xLabel: 'measured', yLabel: 'predicted' }),
  ];
}
