import { formatQuantity, formatCount } from '../base/format';
import { limits } from '../base/limits';
import { InputError, type Fix, type Notice } from '../base/notice';
import type { TaskContext } from '../base/task-context';
import { selectFrame, expressTermsInBasis, type CoordinateFrame, type FrameOptions } from '../design/basis';
import { createTableSource, type RowSource } from '../design/blocks/row-source';
import { findColumn } from '../design/columns';
import { addRoleColumns } from '../design/derived-columns';
import { listAllVariables } from '../design/design-info';
import { listDomainColumns } from '../design/fit-basis';
import {
  computeResponseSpread,
  type DesignFactor,
  findRank,
  selectHessianSlices,
} from '../design/gram/factorise-design';
import { computeRange, type Moments } from '../design/gram/moments';
import { resolveTerms } from '../design/resolve-terms';
import { selectRows } from '../design/select-rows';
import {
  checkRowWeights,
  describeVariable,
  listIdentifierNotices,
  listReferenceNotices,
} from '../design/variables';
import { getFamily, isLeastSquares } from '../families/registry';
import { listDegreeFixes } from '../formula/polynomial';
import type { ModelVariable } from '../formula/term-spec';
import { createLassoFix } from '../penalties/lasso';
import { hasQuadraticPenalty } from '../penalties/registry';
import { createRidgeFix } from '../penalties/ridge';
import { listIncludedRows } from '../table/included-rows';
import type { Table } from '../table/table';
import { checkModel } from './check-model';
import { listSkippedColumnNotices } from './default-model';
import type { Design, Sums } from './design';
import { createGramProblem } from './gram-problem';
import { type LeastSquares, solveLeastSquares } from './least-squares';
import type { ModelChange, ModelSpec } from './model-spec';
import { createParameterLayout } from './parameter-layout';
import type { ModelInfo } from './model-info';
import { explainRedundancy, listNearRedundancyNotices, listRedundancyNotices } from './redundancy';
import { listSigmaNotices } from './known-errors';
import { buildEquationDesign } from './equation-design';

/** `rowNotices` describe the omitted rows, which are often the cause. */
function createRowCountError(
  code: string,
  message: string,
  rowNotices: Notice<ModelChange>[],
  fixes: Fix<ModelChange>[] = [],
): InputError<ModelChange> {
  return new InputError(code, [message, ...rowNotices.map((notice) => notice.message)].join(' '), [
    ...rowNotices.flatMap((notice) => notice.fixes ?? []),
    ...fixes,
  ]);
}

function checkRowCount(
  recipe: ModelInfo,
  rowCount: number,
  table: Table,
  rowNotices: Notice<ModelChange>[],
): void {
  const { variables, spec } = recipe;
  const { size } = createParameterLayout(recipe);
  if (size > limits.parameters) {
    const message = `The model has ${formatCount(size)} parameters, which is past the limit of ${formatCount(limits.parameters)}. Use fewer terms or fewer classes.`;
    throw new InputError('too-many-parameters', message);
  }
  if (rowCount >= size || hasQuadraticPenalty(spec)) return;
  const mayBeTransposed = !table.hasHeader && table.columns.length > table.rowCount;
  throw createRowCountError(
    'too-few-rows',
    `There are fewer rows than terms: ${formatQuantity(rowCount, 'row')} cannot determine ${size} coefficients, as many different fits would pass through them all. Add rows, use fewer terms, or let ridge or the lasso choose among the fits.${mayBeTransposed ? ' If the file has a variable on each line, save it with a case on each line instead.' : ''}`,
    rowNotices,
    [
      ...(spec.terms ? [] : listDegreeFixes(variables, spec, rowCount - 1)),
      createRidgeFix(),
      createLassoFix(),
    ],
  );
}

/** Solves with each variable centred on its median, wherever that leaves the model unchanged. */
export async function solveInBestFrame(
  recipe: ModelInfo,
  table: Table,
  rows: Int32Array | null,
  context: TaskContext,
  // A quadratic penalty weighs each term as it is, and a moved origin would mix the terms.
  absorbing: FrameOptions['absorbing'] = hasQuadraticPenalty(recipe.spec) ? 'intercept' : 'earlier',
): Promise<{ frame: CoordinateFrame; source: RowSource; solution: DesignFactor | LeastSquares }> {
  const frame = selectFrame(recipe, table, rows, { absorbing, usesBulkUnits: !isLeastSquares(recipe.spec) });
  const source = createTableSource(recipe, frame, table, rows);
  const factorise = isLeastSquares(recipe.spec) ? solveLeastSquares : findRank;
  const solution = await factorise(createGramProblem(recipe, frame, source), context);
  const kept = solution.factor.kept.map((index) => recipe.terms[index]);
  const needsRedundantTerm =
    solution.redundant.length > 0 &&
    expressTermsInBasis(kept, frame)
      .flat()
      .some(({ term }) => term < 0);
  return needsRedundantTerm
    ? solveInBestFrame(recipe, table, rows, context, 'none')
    : { frame, source, solution };
}

function restrictSums(solution: DesignFactor | LeastSquares): Sums {
  const { factor, moments, unweighted, amplification } = solution;
  const pick = (values: Float64Array): Float64Array => Float64Array.from(factor.kept, (term) => values[term]);
  const pickMatrix = ({ products, size }: Moments): Float64Array => {
    const matrix = new Float64Array(factor.kept.length ** 2);
    let index = 0;
    for (const row of factor.kept)
      for (const column of factor.kept) matrix[index++] = products.high[row * size + column];
    return matrix;
  };
  const products = pickMatrix(moments);
  return {
    products,
    unweightedProducts: unweighted === moments ? products : pickMatrix(unweighted),
    penalties: pick(solution.penalties),
    stabilisers: pick(solution.stabilisers),
    factor,
    ...('fit' in solution && {
      leastSquares: {
        coefficients: { high: pick(solution.coefficients.high), low: pick(solution.coefficients.low) },
        sumOfSquares: Math.max(0, solution.fit.residual.high),
      },
    }),
    totalWeight: moments.products.high[moments.ones * (moments.size + 1)],
    response: { ...moments.ranges.at(-1)!, ...computeResponseSpread(solution) },
    amplification,
    slices: selectHessianSlices(amplification),
  };
}

/** The parts of a design that depend on which terms are linearly independent in the source's rows. */
export function restrictToKeptTerms(
  candidate: ModelInfo,
  frame: CoordinateFrame,
  table: Table,
  source: RowSource,
  solution: DesignFactor,
): Pick<Design, 'recipe' | 'rows' | 'rowCount' | 'scaling' | 'source' | 'sums'> {
  const pick = <Value>(values: Value[]): Value[] => solution.factor.kept.map((index) => values[index]);
  const recipe = { ...candidate, terms: pick(candidate.terms) };
  const { rows, rowCount } = source;
  return {
    recipe,
    rows,
    rowCount,
    scaling: { centres: pick(solution.spreads.centres), scales: pick(solution.spreads.scales) },
    source: solution.redundant.length > 0 ? createTableSource(recipe, frame, table, rows) : source,
    sums: restrictSums(solution),
  };
}

/**
 * Applies a model to a table: chooses the rows, lists the terms, and reads the rows for their cross-products,
 * which give the scaling and the redundant terms. For least squares the same pass yields the solution.
 * @param candidateRows the ascending table rows to choose from, in memory from `Threads.allocate`; by default all.
 */
export async function buildDesign(
  sourceTable: Table,
  spec: ModelSpec,
  context: TaskContext,
  candidateRows?: Int32Array,
): Promise<Design> {
  // A shape that other rows gave is not carried over.
  if (spec.shape !== undefined) spec = { ...spec, shape: undefined };
  const table = addRoleColumns(sourceTable, spec);
  const stateRows = (spec.terms ?? spec.offset) ? listIncludedRows(table, candidateRows) : null;
  const domains = listDomainColumns(table, spec, stateRows);
  const { notices: rowNotices, ...selection } = await selectRows(
    table,
    spec,
    context,
    candidateRows,
    domains,
  );
  const { rows, rowCount } = selection;
  if (rowCount === 1) {
    throw createRowCountError(
      'one-row',
      'There is only one row to fit, and one row cannot show how anything varies. Add at least one more.',
      rowNotices,
    );
  }
  checkModel(spec);
  checkRowWeights(table, spec, rows, 'weights');
  checkRowWeights(table, spec, rows, 'trials');
  const response = findColumn(table, spec.response);
  const { notices: classNotices, ...encoding } = getFamily(spec).encodeResponse({
    table,
    response,
    spec,
    rows,
  });
  const variables: ModelVariable[] = [];
  for (const predictor of spec.predictors) {
    variables.push(describeVariable(table, spec, predictor, rows, hasQuadraticPenalty(spec)));
    if (rowCount > 10_000)
      await context.checkpoint('Checking the predictors', variables.length / spec.predictors.length);
  }
  if (spec.equation) {
    const notices = [...rowNotices, ...listSigmaNotices(table, spec)];
    return buildEquationDesign(table, spec, variables, { ...selection, notices }, context);
  }
  const candidate: ModelInfo = {
    spec,
    variables,
    ...(await resolveTerms(table, spec, variables, { rows, stateRows }, context)),
    redundantTerms: [],
    ...encoding,
  };
  checkRowCount(candidate, rowCount, table, rowNotices);

  const { frame, source, solution } = await solveInBestFrame(candidate, table, rows, context);
  if (solution.factor.kept.length === 0) {
    throw new InputError<ModelChange>(
      'no-terms',
      'Every predictor is 0 in every row, and there is no intercept, so there is nothing to fit.',
      [{ label: 'Include the intercept', change: { model: { intercept: true } } }],
    );
  }
  const allVariables = listAllVariables(candidate);
  source.inputs.forEach(({ variable, numeric }, index) => {
    if (numeric) allVariables[variable].range = solution.moments.ranges[index];
  });
  for (const variable of variables)
    if (!variable.levels) variable.range ??= computeRange(findColumn(table, variable.column).values, rows);
  const restricted = restrictToKeptTerms(candidate, frame, table, source, solution);
  const recipe = { ...restricted.recipe, redundantTerms: explainRedundancy(candidate, frame, solution) };
  return {
    ...restricted,
    ...selection,
    recipe,
    table,
    frame,
    notices: [
      ...listRedundancyNotices(recipe),
      ...listNearRedundancyNotices(candidate, frame, solution),
      ...listIdentifierNotices(table, spec),
      ...listReferenceNotices(table, recipe),
      ...rowNotices,
      ...classNotices,
      ...listSigmaNotices(table, spec),
      ...listSkippedColumnNotices(table, spec),
    ],
  };
}
