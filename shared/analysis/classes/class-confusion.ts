import { forEachSlice } from '../../base/for-each-slice';
import type { TaskContext } from '../../base/task-context';
import type { FittedModel } from '../../estimators/best-fit';
import { evaluateClasses, readClasses } from '../../estimators/fitted-model/evaluate-classes';
import { identity } from '../../families/links/identity';
import type { Table } from '../../table/table';
import {
  computeCalibrationGroups,
  computeRocCurve,
  rankOutcomes,
  type CalibrationGroup,
  type RocCurve,
} from '../diagnostics/classification';
import { formatPercentage } from '../inference/format-statistics';
import type { Measure } from '../inference/measures';

/** How one class is told from all the others. A rate with a zero denominator is null. */
export interface ClassScores {
  name: string;
  precision: number | null;
  sensitivity: number | null;
  roc: RocCurve | null;
  calibration: CalibrationGroup[];
}

export interface ClassConfusion {
  /** The total weight of each actual class that is predicted to be each class. */
  counts: number[][];
  accuracy: number;
  classes: ClassScores[];
}

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

/** Each row is predicted to be its most probable class. One that cannot be predicted, or is of another class, is left out. */
export async function computeClassConfusion(
  model: FittedModel,
  table: Table,
  rows: Int32Array | null,
  context: TaskContext,
): Promise<ClassConfusion> {
  const names = model.recipe.classLevels!;
  const predictions = await evaluateClasses(model, table, context, rows);
  const { classes, getWeight } = readClasses(model.recipe, table, rows);
  const counts = names.map(() => names.map(() => 0));
  const weights = new Float64Array(classes.length);
  const columns = names.map(() => new Float64Array(classes.length));
  await forEachSlice(classes.length, context, 'Classifying the rows', (start, end) => {
    for (let row = start; row < end; row++) {
      const predicted = predictions.getClassIndex(row);
      if (predicted < 0 || classes[row] < 0) continue;
      counts[classes[row]][predicted] += weights[row] = getWeight(row);
      predictions.getProbabilities(row).forEach((probability, k) => (columns[k][row] = probability));
    }
  });
  const total = sum(counts.flat());
  const scores: ClassScores[] = [];
  for (const [k, name] of names.entries()) {
    const response = new Float64Array(classes).map((index) => Number(index === k));
    const ranking = await rankOutcomes(
      { link: identity, linearPredictor: columns[k], response, weights },
      context,
    );
    const [actual, predicted] = [sum(counts[k]), sum(counts.map((row) => row[k]))];
    scores.push({
      name,
      precision: predicted > 0 ? counts[k][k] / predicted : null,
      sensitivity: actual > 0 ? counts[k][k] / actual : null,
      roc: actual > 0 && actual < total ? await computeRocCurve(ranking, context) : null,
      calibration: computeCalibrationGroups(ranking),
    });
  }
  return { counts, accuracy: sum(counts.map((row, k) => row[k])) / total, classes: scores };
}

export function listClassConfusionMeasures({
  counts,
  accuracy,
  classes,
}: ClassConfusion): Omit<Measure, 'number'>[] {
  const sizes = counts.map(sum);
  const largest = sizes.indexOf(Math.max(...sizes));
  const sensitivities = classes.flatMap(({ sensitivity }) => sensitivity ?? []);
  return [
    {
      label: 'Accuracy',
      value: formatPercentage(accuracy),
      meaning: `Of all rows, predicted rightly. Always saying ${classes[largest].name} would score ${formatPercentage(sizes[largest] / sum(sizes))}.`,
    },
    {
      label: 'Balanced accuracy',
      value: formatPercentage(sum(sensitivities) / sensitivities.length),
      meaning: 'The mean of the classes’ sensitivities, so that a rare class counts as much as a common one.',
    },
  ];
}
