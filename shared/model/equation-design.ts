/**
 * An equation's design is its linearisation at the best fit: the terms are the curve's derivatives by its parameters,
 * and the offset is the curve. So errors, bands, leverages and prediction are those of a linear model whose θ is 0.
 */
import { InputError } from '../base/notice';
import type { TaskContext } from '../base/task-context';
import { createIdentityFrame, createTableSource, type RowSource } from '../design/blocks/row-source';
import { findColumn } from '../design/columns';
import { computeRange } from '../design/gram/moments';
import type { RowSelection } from '../design/select-rows';
import { checkDefined } from '../equation/check-defined';
import { type Equation, resolveEquation } from '../equation/equation';
import { findMinima } from '../equation/find-minima';
import { analyseRank } from '../equation/identifiability';
import { createResidualProblem, type EquationData } from '../equation/residuals';
import type { DerivedVariable, ModelVariable } from '../formula/term-spec';
import { Cholesky } from '../numeric/cholesky';
import { createDoubleDoubleArray, DoubleDouble, toDoubleDoubleArray } from '../numeric/double-double';
import { computeColumnNorm, getColumns } from '../numeric/triangular-factor';
import { createName, listNames } from '../table/expressions/expression';
import { formatExpression } from '../table/expressions/format-expression';
import type { Table } from '../table/table';
import type { Design, Sums } from './design';
import { listEquationNotices } from './equation-notices';
import type { EquationSolution } from './equation-solution';
import type { ModelInfo } from './model-info';
import { listModelColumns } from './model-columns';
import type { ModelSpec } from './model-spec';
import { listIncludedRows } from '../table/included-rows';
import { createErrorExpression } from '../design/response-errors';

/** Only the model's own columns count, so a column that is added later never captures a parameter's name. */
const resolveModelEquation = (spec: ModelSpec): Equation =>
  resolveEquation(spec.equation!, listModelColumns({ ...spec, weights: undefined }));

function createLinearisation(
  spec: ModelSpec,
  { right, parameters, fixedParameters }: Equation,
  variables: ModelVariable[],
  theta: Float64Array,
): ModelInfo {
  const names = listNames(right);
  const curve: DerivedVariable = {
    column: 'the equation',
    kind: 'number',
    expression: formatExpression(right),
    inputs: variables.flatMap(({ column }, index) => (names.includes(column) ? index : [])),
  };
  return {
    spec,
    variables,
    derivedVariables: [
      ...parameters.map(({ name }) => ({ ...curve, column: `its derivative by ${name}`, derivative: name })),
      curve,
    ],
    offset: variables.length + parameters.length,
    parameterValues: [
      ...parameters.map(({ name }, index) => ({ name, value: theta[index] + 0 })),
      ...fixedParameters.map(({ name, start }) => ({ name, value: start! })),
    ],
    terms: parameters.map(({ name }, index) => ({
      name,
      label: name,
      factors: [{ variable: variables.length + index, power: 1 }],
    })),
    redundantTerms: [],
    responseKind: 'continuous',
  };
}

/** The sums of the linearisation come from its triangular factor, and those of the response from that of [1 y]. */
async function computeSums({ data, best }: EquationSolution, context: TaskContext): Promise<Sums> {
  const size = best.theta.length;
  const columns = getColumns(best.triangle).map(toDoubleDoubleArray);
  const gram = createDoubleDoubleArray(size * size);
  for (let index = 0; index < size * size; index++)
    new DoubleDouble()
      .dot(columns[Math.floor(index / size)], 0, columns[index % size], 0, size)
      .store(gram, index);
  const factor = new Cholesky(gram, size, true);
  for (let column = 0; column < size; column++) {
    const projection = factor.project(column);
    if (projection.residual.high > 0) factor.keep(projection);
  }

  const name = data.equation.parameters[0].name;
  const constant = { ...data.equation, curve: createName(name), parameters: [{ name }] };
  const problem = createResidualProblem({ ...data, equation: constant }, context);
  const { triangle, squares } = await problem.linearise(new Float64Array(1));
  const { minimum, maximum } = computeRange(findColumn(data.table, constant.response).values, data.rows);
  return {
    products: gram.high,
    unweightedProducts: gram.high,
    penalties: new Float64Array(size),
    stabilisers: new Float64Array(size),
    factor,
    leastSquares: { coefficients: createDoubleDoubleArray(size), sumOfSquares: best.squares },
    totalWeight: triangle[0] ** 2,
    response: {
      minimum,
      maximum,
      mean: triangle[1] / triangle[0],
      squares,
      centred: minimum < maximum ? triangle[3] ** 2 : 0,
    },
    amplification: 1,
    slices: 4,
  };
}

/** A row in which the left side is undefined has been dropped as missing, which would bias the fit. */
async function checkLeftSide(data: EquationData, spec: ModelSpec, context: TaskContext): Promise<void> {
  const { table, equation } = data;
  const [source, computed] = [equation.response, spec.response].map((name) => findColumn(table, name));
  if (computed.missingCount === source.missingCount) return;
  const rows = (listIncludedRows(table) ?? Int32Array.from(source.values.keys())).filter(
    (row) => Number.isNaN(computed.values[row]) && !Number.isNaN(source.values[row]),
  );
  await checkDefined({ ...data, rows }, new Float64Array(equation.parameters.length), '', context);
}

export async function buildEquationDesign(
  table: Table,
  spec: ModelSpec,
  variables: ModelVariable[],
  { notices: rowNotices, ...selection }: Omit<RowSelection, 'notices'> & Pick<Design, 'notices'>,
  context: TaskContext,
): Promise<Design> {
  const { rows, rowCount } = selection;
  const equation = resolveModelEquation(spec);
  const data: EquationData = {
    equation,
    table,
    rows,
    ...(spec.weightsAreSigma ? { sigma: createErrorExpression(spec) } : { weights: spec.weights }),
  };
  const start = Float64Array.from(equation.parameters, (parameter) => parameter.start ?? NaN);
  if (!start.includes(NaN)) await checkDefined(data, start, 'At the start', context);
  await checkLeftSide(data, spec, context);
  if (rowCount < start.length) {
    const message = `There are fewer rows than parameters: ${rowCount} cannot determine ${start.length}. Add rows, or hold some parameters fixed.`;
    throw new InputError('too-few-rows', message);
  }
  const minima = await findMinima(data, context);
  if (!(minima.best.squares < Infinity))
    await checkDefined(data, minima.best.theta, 'At every value that was tried, such as', context);

  const rank = analyseRank(createResidualProblem(data, context), minima.best);
  const isRegular = rank.boundIndices.length + rank.groups.length === 0;
  const solution = { ...minima, data, isConverged: rank.isConverged, isRegular };
  const recipe = createLinearisation(spec, equation, variables, minima.best.theta);
  for (const variable of variables)
    if (!variable.levels) variable.range = computeRange(findColumn(table, variable.column).values, rows);
  const frame = createIdentityFrame(recipe);
  const sums = await computeSums(solution, context);
  const spread = Math.sqrt(rowCount);
  let source: RowSource | undefined;
  return {
    ...selection,
    recipe,
    table,
    frame,
    scaling: {
      centres: equation.parameters.map(() => 0),
      scales: equation.parameters.map((_, j) => computeColumnNorm(minima.best.triangle, j) / spread || 1),
    },
    // The derivatives are evaluated for every row only once a view needs them.
    get source() {
      return (source ??= createTableSource(recipe, frame, table, rows));
    },
    sums,
    equation: solution,
    notices: [...listEquationNotices(spec, solution, rank), ...rowNotices],
  };
}
