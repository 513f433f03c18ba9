/** Evaluates a fitted model of several classes, as one logistic model for each linear predictor. */

import { forEachSlice } from '../../base/for-each-slice';
import type { TaskContext } from '../../base/task-context';
import { Block } from '../../design/blocks/block';
import { createResponseSource } from '../../design/blocks/row-source';
import { getFamily } from '../../families/registry';
import type { ModelInfo } from '../../model/model-info';
import { createParameterLayout, selectCoefficients } from '../../model/parameter-layout';
import type { Table } from '../../table/table';
import type { FittedModel } from '../best-fit';
import { evaluateColumns, evaluateModel } from './evaluate';

/** The same terms, as a model with one linear predictor. */
export const toSinglePredictorInfo = (recipe: ModelInfo): ModelInfo => ({
  ...recipe,
  spec: { ...recipe.spec, family: 'logistic' },
  classLevels: undefined,
});

/** A model for each linear predictor, whose own η is that predictor. None has errors. */
export function splitPredictors({ recipe, theta, basis }: FittedModel): FittedModel[] {
  return createParameterLayout(recipe).predictors.map((predictor) => ({
    recipe: toSinglePredictorInfo(recipe),
    theta: [...selectCoefficients(predictor, theta)],
    basis: {
      ...basis,
      coefficients: [...selectCoefficients(predictor, basis.coefficients)],
      whitening: null,
    },
    dispersion: null,
    residualDegreesOfFreedom: 0,
  }));
}

/** The linear predictors of some rows, and what follows from them. A row that cannot be predicted has NaN. */
export class ClassPredictions {
  readonly rowCount: number;
  private readonly eta: Float64Array;
  private readonly slopes: Float64Array;
  private readonly probabilities: Float64Array;

  constructor(
    private readonly recipe: ModelInfo,
    readonly linearPredictors: Float64Array[],
    private readonly classLoss = getFamily(recipe.spec).classLoss!,
  ) {
    this.rowCount = linearPredictors[0].length;
    this.eta = new Float64Array(linearPredictors.length);
    this.slopes = new Float64Array(linearPredictors.length);
    this.probabilities = new Float64Array(recipe.classLevels!.length);
  }

  /** One for each of the model's classes. The array is reused by the next call. */
  getProbabilities(row: number): Float64Array {
    this.classLoss.computeProbabilities(this.readEta(row), this.probabilities);
    return this.probabilities;
  }

  /** The index of the most probable class, or −1. */
  getClassIndex(row: number): number {
    const probabilities = this.getProbabilities(row);
    let best = 0;
    for (let k = 1; k < probabilities.length; k++) if (probabilities[k] > probabilities[best]) best = k;
    return Number.isNaN(probabilities[best]) ? -1 : best;
  }

  computeLoss(row: number, classIndex: number): number {
    return this.classLoss.evaluate(this.readEta(row), classIndex, this.slopes);
  }

  /** An array for each class, with its probability in each row. */
  listProbabilityColumns(): Float64Array[] {
    const columns = this.recipe.classLevels!.map(() => new Float64Array(this.rowCount));
    for (let row = 0; row < this.rowCount; row++)
      this.getProbabilities(row).forEach((probability, k) => (columns[k][row] = probability));
    return columns;
  }

  private readEta(row: number): Float64Array {
    for (let k = 0; k < this.eta.length; k++) this.eta[k] = this.linearPredictors[k][row];
    return this.eta;
  }
}

/** `evaluateModel` for a family with a `classLoss`. */
export async function evaluateClasses(
  model: FittedModel,
  table: Table,
  context: TaskContext,
  rows: Int32Array | null = null,
): Promise<ClassPredictions> {
  const linearPredictors = [];
  for (const part of splitPredictors(model))
    linearPredictors.push((await evaluateModel(part, table, context, { rows })).linearPredictor);
  return new ClassPredictions(model.recipe, linearPredictors);
}

/** `evaluateColumns` for a family with a `classLoss`. */
export const evaluateClassColumns = (
  model: FittedModel,
  values: Float64Array[],
  rowCount?: number,
): ClassPredictions =>
  new ClassPredictions(
    model.recipe,
    splitPredictors(model).map((part) => evaluateColumns(part, values, { rowCount }).linearPredictor),
  );

/** The index of each row's class, which is −1 for one that the model lacks, and the row's weight. */
export function readClasses(
  recipe: ModelInfo,
  table: Table,
  rows: Int32Array | null,
): { classes: Int8Array; getWeight(index: number): number } {
  const outcome = createResponseSource(recipe, table);
  const rowCount = rows?.length ?? table.rowCount;
  const emptySource = {
    termCount: 0,
    maxNonzeroTerms: 0,
    slotCount: 3,
    intercept: false,
    inputs: [],
    steps: [],
  };
  const block = new Block({ ...emptySource, rowCount, rows, outcome });
  const classes = new Int8Array(rowCount);
  block.forEach(0, rowCount, (start) => classes.set(block.view(block.response), start));
  return { classes, getWeight: (index) => outcome.weights?.[rows ? rows[index] : index] ?? 1 };
}

/** `scoreRows` for a family with a `classLoss`. A row of a class that the model lacks is not scored. */
export async function scoreClassRows(
  model: FittedModel,
  table: Table,
  rows: Int32Array,
  context: TaskContext,
): Promise<{ count: number; weight: number; loss: number; correct: number }> {
  const predictions = await evaluateClasses(model, table, context, rows);
  const { classes, getWeight } = readClasses(model.recipe, table, rows);
  const totals = { count: 0, weight: 0, loss: 0, correct: 0 };
  await forEachSlice(rows.length, context, 'Scoring the rows', (start, end) => {
    for (let index = start; index < end; index++) {
      const loss = classes[index] < 0 ? NaN : predictions.computeLoss(index, classes[index]);
      if (Number.isNaN(loss)) continue;
      totals.count++;
      totals.weight += getWeight(index);
      totals.loss += getWeight(index) * loss;
      if (predictions.getClassIndex(index) === classes[index]) totals.correct += getWeight(index);
    }
  });
  return totals;
}
