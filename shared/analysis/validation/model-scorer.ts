import { InputError } from '../../base/notice';
import { overrideProgress } from '../../base/fixed-progress';
import { forEachSlice } from '../../base/for-each-slice';
import type { TaskContext } from '../../base/task-context';
import type { BestFit, FittedModel } from '../../estimators/best-fit';
import { evaluateModel, scoreRows } from '../../estimators/fitted-model/evaluate';
import { findBestFit } from '../../estimators/find-best-fit';
import { evaluateClasses, readClasses, scoreClassRows } from '../../estimators/fitted-model/evaluate-classes';
import { getFamily, isLeastSquares } from '../../families/registry';
import { buildDesign } from '../../model/build-design';
import type { Design } from '../../model/design';
import type { ModelSpec } from '../../model/model-spec';
import type { Table } from '../../table/table';
import { createFoldScorer } from './fold-products';
import type { FoldFitter } from './likelihood-folds';
import type { SplitPopulation, TrainingSplit } from './splits';

/**
 * The part of the negative log-likelihood that depends on a fitted shape alone. The deviance omits it, and is about 1 a
 * row at any fit's own shape, so without it no fit would score better than another.
 */
async function computeShapeLoss(
  fit: FittedModel,
  table: Table,
  rows: Int32Array,
  context: TaskContext,
): Promise<number> {
  const { spec } = fit.recipe;
  const [fitted, limit] = [getFamily(spec), getFamily({ ...spec, shape: undefined })];
  if (!fitted.shape?.isCounted) return 0;
  const { linearPredictor, response, weights } = await evaluateModel(fit, table, context, {
    rows,
    response: true,
  });
  let loss = 0;
  await forEachSlice(rows.length, context, 'Scoring the rows', (start, end) => {
    for (let i = start; i < end; i++) {
      if (Number.isNaN(linearPredictor[i] + response![i])) continue;
      const [value, weight] = [response![i], weights?.[i] ?? 1];
      loss +=
        limit.computeLogLikelihoodConstant(value, weight) -
        fitted.computeLogLikelihoodConstant(value, weight);
    }
  });
  return loss;
}

/** Weighted sums over the rows that have been scored so far. */
export class ScoreAccumulator {
  weight = 0;
  /** Without any penalty. */
  loss = 0;
  /** The weight of the rows that are classified correctly at `threshold`. */
  correct = 0;
  /** The number of rows with a level that is absent from the training rows. */
  unscoredCount = 0;

  constructor(private readonly threshold = 0.5) {}

  get cost(): number {
    return this.loss / this.weight;
  }

  async addRows(fit: FittedModel, table: Table, rows: Int32Array, context: TaskContext): Promise<void> {
    const { count, weight, loss, correct } = await (fit.recipe.classLevels
      ? scoreClassRows(fit, table, rows, context)
      : scoreRows(fit, table, rows, context, this.threshold));
    this.unscoredCount += rows.length - count;
    this.weight += weight;
    this.loss += loss + (await computeShapeLoss(fit, table, rows, context));
    this.correct += correct;
  }
}

export interface ErrorMeasure {
  label: string;
  compute(accumulator: ScoreAccumulator): number;
  isFraction?: boolean;
}

/** The conventional metric to report with the cost, or null where the family has none. */
export function getErrorMeasure(spec: ModelSpec): ErrorMeasure | null {
  if (isLeastSquares(spec))
    return { label: 'Root mean square error', compute: ({ cost }) => Math.sqrt(2 * cost) };
  const { hasClasses, classLoss } = getFamily(spec);
  if (!hasClasses && !classLoss) return null;
  return { label: 'Accuracy', compute: ({ correct, weight }) => correct / weight, isFraction: true };
}

/** Those of `rows` whose linear predictor has a finite limit under separation. */
async function selectConvergingRows(
  fit: FittedModel & Partial<BestFit>,
  table: Table,
  rows: Int32Array,
  context: TaskContext,
): Promise<Int32Array> {
  const { direction } = fit.divergence!;
  const model = {
    ...fit,
    recipe: { ...fit.recipe, offset: undefined },
    basis: { ...fit.basis, coefficients: direction },
  };
  const linearPredictors = fit.recipe.classLevels
    ? (await evaluateClasses(model, table, context, rows)).linearPredictors
    : [(await evaluateModel(model, table, context, { rows })).linearPredictor];
  const tolerance = 1e-7 * Math.max(...direction.map(Math.abs));
  return rows.filter((_, index) => !linearPredictors.some((eta) => Math.abs(eta[index]) > tolerance));
}

/** Accumulates the training and held-out scores of one model over splits. */
export class ModelScorer {
  readonly training = new ScoreAccumulator();
  readonly heldOut = new ScoreAccumulator();
  /** Held-out rows that are not scored, since separation in their training rows leaves them no finite prediction. */
  separatedRowCount = 0;
  /** The error of the first split that could not be fitted. The accumulated scores are then invalid. */
  failure: { code: string; message: string } | null = null;

  constructor(
    private readonly table: Table,
    private readonly spec: ModelSpec,
    /** The model's design on all the rows that are split, whose cross-products least squares reuses. */
    private readonly design?: Design,
    private readonly fitFold?: FoldFitter | null,
  ) {}

  get isScored(): boolean {
    return !this.failure && Number.isFinite(this.heldOut.cost);
  }

  /** All fitted state, including the scaling and the levels, comes from the training rows alone. */
  async scoreSplit(
    { training, heldOut, heldOutTable = this.table }: TrainingSplit,
    context: TaskContext,
  ): Promise<void> {
    if (this.failure) return;
    const scoreFold = this.design && (await createFoldScorer(this.design, { training, heldOut }, context));
    const scores = await scoreFold?.(this.spec, context);
    if (scores) {
      for (const part of ['training', 'heldOut'] as const) {
        this[part].loss += scores[part].loss;
        this[part].weight += scores[part].weight;
      }
      return;
    }
    try {
      const fit: FittedModel & Partial<BestFit> =
        (await this.fitFold?.({ training, heldOut }, context)) ??
        (await findBestFit(await buildDesign(this.table, this.spec, context, training), context));
      if (fit.status === 'separated') {
        const converging = fit.divergence && (await selectConvergingRows(fit, this.table, training, context));
        if (!converging || converging.length < training.length / 2)
          throw new InputError('separated', 'Most of the training rows are separated.');
        const scorable = await selectConvergingRows(fit, heldOutTable, heldOut, context);
        this.separatedRowCount += heldOut.length - scorable.length;
        [training, heldOut] = [converging, scorable];
      }
      await this.training.addRows(fit, this.table, training, context);
      await this.heldOut.addRows(fit, heldOutTable, heldOut, context);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.failure = error.notice;
    }
  }
}

/** The rows that the model uses, with the class of each. */
export async function createSplitPopulation(
  design: Design,
  fit: BestFit,
  context: TaskContext,
): Promise<SplitPopulation> {
  const rows = design.rows ?? new Int32Array(design.rowCount).map((_, row) => row);
  const { recipe, table } = design;
  if (!recipe.classes && !recipe.classLevels) return { rows, strata: null };
  const response = recipe.classLevels
    ? readClasses(recipe, table, design.rows).classes
    : (await evaluateModel(fit, table, context, { rows: design.rows, response: true })).response!;
  const strata = new Uint8Array(design.table.rowCount);
  await forEachSlice(rows.length, context, 'Sorting the classes', (start, end) => {
    for (let i = start; i < end; i++) strata[rows[i]] = Math.round(response[i]);
  });
  return { rows, strata };
}

/** A context that reports a constant `label` and `fraction`, for the fits within one step of a longer task. */
export function createStepContext(context: TaskContext, label: string, fraction: number): TaskContext {
  return overrideProgress(context, label, () => fraction);
}
