import type { TaskContext } from '../../base/task-context';
import type { Design, RowBlock } from '../../model/design';
import { getLoss } from '../../families/registry';
import { listParameters, type Parameter } from '../../model/parameter-layout';
import type { Objective } from '../../objective/objective';
import { forEachBlock, readRows } from '../../design/blocks/row-blocks';
import { BatchSampler } from '../../solvers/methods/batch-sampler';
import { getPenalty } from '../../penalties/registry';
import type { Run } from '../../solvers/run';
import type { RunSettings } from '../../solvers/run-settings';
import { solvers } from '../../solvers/solvers';
import { createClassRowWorker } from '../classes/class-worked-row';
import { computePointAtStep } from './point-at-step';
import { relinearise } from '../../model/equation-solution';
import { getCoordinateIndex } from '../../solvers/methods/coordinate-descent';

const VISIBLE_ROW_COUNT = 4;

export interface WorkedRow {
  /** Counted from 1, as the Data view does. */
  row: number;
  /** In the solver's coordinates. */
  terms: number[];
  response: number;
  prediction: number;
  /** The derivative of the row's loss by θᵀx: h − y for a canonical link. */
  error: number;
  weight: number;
  /** weight × error × term. */
  contributions: number[];
}

/** One iteration's arithmetic, in the solver's coordinates. */
export interface WorkedStep {
  iteration: number;
  settings: RunSettings;
  /** α in this step, after any decay. */
  rate: number | null;
  parameters: Parameter[];
  /** The rows that the step reads: all of them, or one batch. */
  rowCount: number;
  isBatch: boolean;
  /** Whether the model has weights, which the rows shown may not reveal. */
  isWeighted: boolean;
  rows: WorkedRow[];
  /** The sums of the contributions over those rows. */
  sums: number[];
  /** What ridge or Firth's method adds to the gradient. */
  penalty: number[] | null;
  gradient: number[];
  /** With the lasso, λ/m for each penalised θⱼ and 0 for the others. */
  l1Weights: number[] | null;
  /** For coordinate descent, the θⱼ that the step changes and the curvature that it assumes. */
  coordinate: { index: number; curvature: number } | null;
  before: { theta: number[]; cost: number };
  after: { theta: number[]; cost: number };
}

/** The design rows of a stochastic step, or null where it reads them all. */
async function findStepBatch(
  settings: RunSettings,
  rowCount: number,
  iteration: number,
  context: TaskContext,
): Promise<{ batch: Int32Array | null; epoch: number }> {
  const batches = new BatchSampler(rowCount, settings);
  let step = 1;
  for (let rowsSinceCheckpoint = 0; step < iteration && batches.nextSize < rowCount; step++) {
    rowsSinceCheckpoint += batches.drawRows(batches.nextSize).length;
    if (rowsSinceCheckpoint < 100_000) continue;
    rowsSinceCheckpoint = 0;
    await context.checkpoint('Finding the batch', step / iteration);
  }
  const epoch = batches.epoch + iteration - step;
  return { epoch, batch: batches.nextSize < rowCount ? batches.drawRows(batches.nextSize) : null };
}

function computeWorkedRow(
  design: Design,
  isScaled: boolean,
  theta: Float64Array,
  block: RowBlock,
  index: number,
  workClassRow?: ReturnType<typeof createClassRowWorker>,
): WorkedRow {
  const { centres, scales } = design.scaling;
  const loss = getLoss(design.recipe.spec);
  const terms = block.terms.map((term, j) =>
    isScaled ? (term[index] - centres[j]) / scales[j] : term[index],
  );
  const row = 1 + (design.rows?.[block.start + index] ?? block.start + index);
  const weight = block.weights?.[index] ?? 1;
  if (workClassRow) return { row, weight, ...workClassRow(terms, block.response[index], weight) };
  const linearPredictor = terms.reduce(
    (sum, term, j) => sum + (design.equation ? 0 : term * theta[j]),
    block.offset?.[index] ?? 0,
  );
  const response = block.response[index];
  const error = loss.computeSlope(linearPredictor, response);
  return {
    row,
    ...{ terms, response, prediction: loss.link.invert(linearPredictor), error, weight },
    contributions: terms.map((term) => weight * error * term),
  };
}

/** The ridge gradient is 0 for the intercept and where θⱼ is 0. */
const isPenaltyZero = ({ recipe: { spec } }: Design, value: number, { isPenalised }: Parameter): boolean =>
  !getPenalty(spec)?.informationPart && (value === 0 || !isPenalised);

/** The arithmetic of the iteration that ends at `step`, or of the first at step 0. Null for a run of no iterations. */
export async function computeWorkedStep(
  run: Run,
  objective: Objective,
  design: Design,
  step: number | undefined,
  context: TaskContext,
): Promise<WorkedStep | null> {
  if (run.iterations === 0) return null;
  const { settings } = run;
  const iteration = Math.max(1, Math.min(step ?? Infinity, run.iterations));
  const before = await computePointAtStep(run, objective, iteration - 1, context);
  const after = await computePointAtStep(run, objective, iteration, context);
  const { batch, epoch } = solvers[settings.solver].uses.includes('batchSize')
    ? await findStepBatch(settings, design.rowCount, iteration, context)
    : { batch: null, epoch: 0 };

  const rowCount = batch?.length ?? design.rowCount;
  const gradient = [...(batch ? objective.computeBatchGradient(before.theta, batch) : before.gradient)];
  const workClassRow = design.recipe.classLevels && createClassRowWorker(design.recipe, before.theta);
  const computeRow = (block: RowBlock, index: number): WorkedRow =>
    computeWorkedRow(design, settings.scale, before.theta, block, index, workClassRow);
  const recipe = design.equation
    ? relinearise(design.recipe, objective.toDataUnits(before.theta))
    : design.recipe;
  const { table } = design;
  const rows = Array.from({ length: Math.min(VISIBLE_ROW_COUNT, rowCount) }, (_, i) =>
    computeRow(
      readRows({ recipe, table, rows: design.rows, rowCount: design.rowCount }, batch?.[i] ?? i, 1),
      0,
    ),
  );

  const { spec } = design.recipe;
  const parameters = listParameters(design.recipe);
  const isPenalised = getPenalty({ ...spec, lasso: undefined }) !== undefined;
  const coordinateIndex = getCoordinateIndex(iteration, objective.size);
  const sums = gradient.map((slope) => (isPenalised ? 0 : slope * rowCount));
  if (isPenalised) {
    const batchRows = batch && new Set(batch);
    await forEachBlock(design, context, (block) => {
      for (let index = 0; index < block.count; index++) {
        if (batchRows?.has(block.start + index) === false) continue;
        computeRow(block, index).contributions.forEach((contribution, j) => (sums[j] += contribution));
      }
    });
  }
  // The penalty is computed by subtraction, so an exact 0 would otherwise show as rounding error.
  const getPenaltyGradient = (slope: number, j: number): number =>
    isPenaltyZero(design, before.theta[j], parameters[j]) ? 0 : slope - sums[j] / rowCount;
  return {
    ...{ iteration, settings, rowCount, rows, sums, gradient },
    isBatch: batch !== null,
    l1Weights: objective.l1Weights ? [...objective.l1Weights] : null,
    coordinate: solvers[settings.solver].isCoordinateWise
      ? {
          index: coordinateIndex,
          curvature: objective.curvatureBound.getDiagonal()[coordinateIndex],
        }
      : null,
    isWeighted: (spec.weights ?? spec.trials) !== undefined,
    rate: settings.learningRate ? settings.learningRate / (1 + (settings.decay ?? 0) * epoch) : null,
    parameters,
    penalty: isPenalised ? gradient.map(getPenaltyGradient) : null,
    before: { theta: [...before.theta], cost: before.cost },
    after: { theta: [...after.theta], cost: after.cost },
  };
}
