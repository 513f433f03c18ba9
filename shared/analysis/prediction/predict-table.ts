import type { Notice } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { evaluateModel } from '../../estimators/fitted-model/evaluate';
import { evaluateClasses, type ClassPredictions } from '../../estimators/fitted-model/evaluate-classes';
import { getLink } from '../../families/registry';
import type { ImportChange } from '../../table/data-spec';
import type { Column, Table } from '../../table/table';
import { getAvailableIntervals, createIntervalPredictor, type Prediction } from './intervals';
import { RowIssues } from './row-issues';
import { matchColumns } from './input/match-columns';
import type { PortableModel } from './portable-model';

/** A model's predictions for every row of a table. */
export interface Predictions {
  model: PortableModel;
  table: Table;
  /** The table's column for each of the model's variables. */
  inputs: Column[];
  /** Present for an inverse prediction: the predictor that the values and intervals are of. */
  solvedColumn?: string;
  linearPredictor: Float64Array;
  /** For several classes. A prediction's value is then the probability of the predicted class. */
  classPredictions?: ClassPredictions;
  /** Null where the row cannot be predicted. */
  getPrediction(row: number): Prediction | null;
  /** Whether the row's values allow no prediction. */
  isUnusable(row: number): boolean;
  /** For a model with classes: the one that is predicted at the model's threshold. */
  getClass(row: number): string;
  /** Describes the issue that prevents the row's prediction or makes it an extrapolation; else empty. */
  getNote(row: number): string;
  notices: Notice<ImportChange>[];
}

function isFinitePrediction({ value, confidenceInterval, predictionInterval }: Prediction): boolean {
  const widestInterval = predictionInterval ?? confidenceInterval;
  return (
    Number.isFinite(value) &&
    (!widestInterval || (Number.isFinite(widestInterval[0]) && Number.isFinite(widestInterval[1])))
  );
}

export async function predictTable(
  model: PortableModel,
  inputTable: Table,
  context: TaskContext,
): Promise<Predictions> {
  const { variables, classLevels } = model.recipe;
  const { table, columns, notices } = matchColumns(model, inputTable);
  const cases = {
    ...table,
    columns: columns.map((column, index) => ({ ...column, name: variables[index].column })),
  };
  const issues = await RowIssues.create(model, cases, context);
  const classPredictions = classLevels && (await evaluateClasses(model, cases, context));
  const { linearPredictor, variance } = classPredictions
    ? { linearPredictor: classPredictions.linearPredictors[0], variance: null }
    : await evaluateModel(model, cases, context, {
        variance: getAvailableIntervals(model).confidence,
      });
  const predict = createIntervalPredictor(model);
  const cutoff = getLink(model.recipe.spec).apply(model.threshold ?? 0.5);
  return {
    model,
    table,
    inputs: columns,
    linearPredictor,
    classPredictions,
    getPrediction(row) {
      if (issues.isUnusable(row)) return null;
      const prediction = predict(linearPredictor[row], variance ? variance[row] : NaN);
      if (classPredictions) prediction.value = Math.max(...classPredictions.getProbabilities(row));
      return isFinitePrediction(prediction) ? prediction : null;
    },
    isUnusable: (row) => issues.isUnusable(row),
    getClass: (row) =>
      classPredictions
        ? classLevels[classPredictions.getClassIndex(row)]
        : model.recipe.classes![Number(linearPredictor[row] >= cutoff)],
    getNote: (row) => issues.getNote(row),
    notices: [...notices, ...issues.listNotices()],
  };
}
