import type { TaskContext } from '../base/task-context';
import { Block } from '../design/blocks/block';
import { estimateLoadFlops, sumOverRows, type RowPass } from '../design/blocks/row-pass';
import type { RowSource } from '../design/blocks/row-source';
import { getLoss, isLeastSquares, getFamily } from '../families/registry';
import type { Design } from '../model/design';
import { createDenseOperator } from '../numeric/symmetric-operator';
import { getPenalty, hasL1Penalty } from '../penalties/registry';
import { Coordinates } from './coordinates';
import { addL1Penalty } from './l1-cost';
import { createLikelihoodCost } from './likelihood-cost';
import { addQuadraticPenalty, evaluateLikelihood, createLikelihood, readTotals } from './likelihood';
import { prepareClassBatchGradient } from './multiclass/class-batch-gradient';
import { boundClassCurvatures, createClassCurvatureBound } from './multiclass/class-curvature';
import { fitClassNullModel } from './multiclass/class-null-model';
import { computeNullPredictor } from './null-model';
import type { Objective } from './objective';
import { createQuadraticCost } from './quadratic-cost';
import { createEquationObjective } from './equation-objective';
import { hasDefaultStart, isStartRestricted } from './default-start';
import { listValidStarts } from './valid-start';

/** The maximum w·‖z‖² of any row, where z is the row in the solver's coordinates. */
export const maxRowNormPass: RowPass<{ source: RowSource; columns: Coordinates['columns'] }> = {
  name: 'longest-row',
  getResultLength: () => 1,
  estimateFlops: ({ source, columns }) => estimateLoadFlops(source) + 4 * columns.flat().length,
  merge: (total, part) => void (total[0] = Math.max(total[0], part[0])),
  prepare({ source, columns }) {
    const block = new Block(source);
    const { runtime, kernels } = block;
    const [term, squares, summary] = [block.allocateColumns(), block.allocateColumns(), block.allocate(4)];
    const visit = (): void => {
      runtime.fill(squares, block.capacity, 0);
      for (const column of columns) {
        runtime.fill(term, block.capacity, 0);
        for (const { row, value } of column)
          kernels.addMultiple(term, block.getSlot(row), value, 0, block.length);
        kernels.addSquares(squares, term, block.length);
      }
      kernels.multiply(squares, squares, block.weights, 0, block.length);
      kernels.summarise(summary, squares, block.length);
    };
    return (start, end) => {
      runtime.fill(summary, 4, 0);
      block.forEach(start, end, visit);
      return runtime.view(summary + 8, 1);
    };
  },
};

function prepareBatchGradient(
  { source, recipe, sums, rowCount }: Design,
  coordinates: Coordinates,
): Objective['computeBatchGradient'] {
  const { size } = coordinates;
  const loss = getLoss(recipe.spec);
  const batch: RowSource = { ...source };
  const block = new Block(batch);
  const { runtime, kernels, terms, stride } = block;
  const [errors, beta, totals] = [
    block.allocateColumns(),
    block.allocate(size),
    block.allocate(2 * size + 2),
  ];
  const [coefficients, slope] = [new Float64Array(size), new Float64Array(size)];
  const visit = (): void => {
    block.predict(errors, beta);
    const { doubles } = runtime;
    for (let row = 0, index = errors / 8; row < block.count; row++, index++) {
      doubles[index] =
        doubles[block.weights / 8 + row] *
        loss.computeSlope(doubles[index], doubles[block.response / 8 + row]);
    }
    kernels.addProducts(totals + 16, errors, terms, stride, size, block.length);
  };
  return (theta, rows) => {
    batch.rows = source.rows ? rows.map((row) => source.rows![row]) : rows;
    runtime.write(beta, coordinates.toBasis(theta, coefficients));
    runtime.fill(totals, 2 * size + 2, 0);
    block.invalidate();
    block.forEach(0, rows.length, visit);
    readTotals(runtime.view(totals, 2 * size + 2), slope);
    for (let term = 0; term < size; term++) slope[term] *= rowCount / rows.length;
    addQuadraticPenalty(sums.penalties, coefficients, slope);
    return coordinates.pullBack(slope, 1 / rowCount);
  };
}

/**
 * Bounds the loss's Hessian by `uniform`·UᵀWU + `varying`, and a row's curvature by `maxPerRow`. Where the loss has
 * no bound this is an estimate: the sum of the Hessians at a perfect fit and at the null model or at θ = 0.
 */
async function boundRowCurvatures(
  design: Design,
  context: TaskContext,
): Promise<{ createMatrix(): Float64Array; maxPerRow: number }> {
  const { products, unweightedProducts } = design.sums;
  const addedWeight = getPenalty(design.recipe.spec)?.informationPart?.maxAddedWeight ?? 0;
  const createMatrix = (uniform: number, varying?: Float64Array): Float64Array =>
    products.map(
      (product, index) =>
        uniform * (product + addedWeight * unweightedProducts[index]) + (varying?.[index] ?? 0),
    );
  const { curvatureBound: lossBound, computeInformation, link } = getLoss(design.recipe.spec);
  if (lossBound !== undefined) return { createMatrix: () => createMatrix(lossBound), maxPerRow: lossBound };
  const { mean, minimum, maximum } = design.sums.response;
  const zeros = new Float64Array(design.source.termCount);
  const { hessian } = await evaluateLikelihood(
    { ...createLikelihood(design), penalties: zeros },
    zeros,
    'hessian',
    context,
    'saturated',
  );
  const uniform = Math.max(
    isStartRestricted(getLoss(design.recipe.spec)) ? 0 : computeInformation(0),
    computeInformation(link.apply(mean)) || 0,
  );
  return {
    createMatrix: () => createMatrix(uniform, hessian!.matrix.high),
    maxPerRow:
      uniform +
      Math.max(
        ...[minimum, maximum].map((y) => computeInformation(link.apply(y))).filter(Number.isFinite),
        0,
      ),
  };
}

/**
 * The null model, where θ = 0 will not do: thresholds must ascend, a mean must be positive, and an offset such as log(population) would put an
 * unbounded curvature far above its value at the optimum. It has no slope, so it is the same in any scaling.
 */
async function findDefaultStart(
  design: Design,
  coordinates: Coordinates,
  context: TaskContext,
): Promise<Float64Array | undefined> {
  const { spec, terms } = design.recipe;
  if (!hasDefaultStart(spec)) return undefined;
  if (getFamily(spec).classLoss?.coding === 'cumulative') return fitClassNullModel(design).coefficients;
  if (isStartRestricted(getLoss(spec)))
    return coordinates.fromBasis((await listValidStarts(design, context))[0]);
  return new Float64Array(terms.length).fill(computeNullPredictor(design), 0, 1);
}

/** @param scale whether the solver's θ belongs to the scaled terms or to the raw ones. */
export async function createObjective(
  design: Design,
  scale: boolean,
  context: TaskContext,
): Promise<Objective> {
  if (design.equation) return createEquationObjective(design, scale, context);
  const { recipe, sums, rowCount, source } = design;
  const { spec } = recipe;
  const { classLoss } = getFamily(spec);
  const { createMatrix, maxPerRow } = await (classLoss ? boundClassCurvatures : boundRowCurvatures)(
    design,
    context,
  );
  const { penalties } = createLikelihood(design);
  const coordinates = new Coordinates(design, scale);
  const { size } = coordinates;
  await context.checkpoint('Preparing the cost', null);

  let bound: Float64Array | undefined;
  function computeCurvatureBound(): Float64Array {
    if (bound) return bound;
    const matrix = createMatrix!();
    penalties.forEach((penalty, term) => (matrix[term * size + term] += penalty));
    return (bound = coordinates.pullBackMatrix(matrix, 1 / rowCount));
  }

  const smoothCost = isLeastSquares(spec)
    ? createQuadraticCost(design, coordinates, computeCurvatureBound)
    : await createLikelihoodCost(design, coordinates, context);
  return {
    ...(hasL1Penalty(spec) ? addL1Penalty(smoothCost, design, coordinates) : smoothCost),
    size,
    rowCount,
    curvatureBound: createMatrix
      ? createDenseOperator(computeCurvatureBound, size)
      : createClassCurvatureBound(design, coordinates),
    async computeRowCurvatureBound(context) {
      const columns = coordinates.termColumns;
      const [maxSquaredNorm] = await sumOverRows(
        maxRowNormPass,
        { source, columns },
        context,
        'Choosing a learning rate',
      );
      const maxPenalty = Math.max(...columns.map(([{ row, value }]) => sums.penalties[row] * value * value));
      return maxPerRow * maxSquaredNorm + maxPenalty / rowCount;
    },
    computeBatchGradient: (classLoss ? prepareClassBatchGradient : prepareBatchGradient)(design, coordinates),
    defaultStart: await findDefaultStart(design, coordinates, context),
    isCurvatureEstimated: !classLoss && getLoss(spec).curvatureBound === undefined,
    toDataUnits: (theta) => coordinates.toDataUnits(theta),
    fromDataUnits: (theta) => coordinates.fromDataUnits(theta),
  };
}
