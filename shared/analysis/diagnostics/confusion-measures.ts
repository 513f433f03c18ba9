import { formatPercentage } from '../inference/format-statistics';
import type { Measure } from '../inference/measures';
import type { ConfusionMatrix } from './classification';

/** The rates of a confusion matrix. A rate with a zero denominator is formatted as a dash. */
export function listConfusionMeasures(
  confusion: ConfusionMatrix,
  [negativeClass, positiveClass]: [string, string],
): Omit<Measure, 'number'>[] {
  const { truePositives, falsePositives, falseNegatives, trueNegatives } = confusion;
  const createRateMeasure = (
    label: string,
    correctCount: number,
    incorrectCount: number,
    meaning: string,
  ): Omit<Measure, 'number'> => ({
    label,
    value:
      correctCount + incorrectCount > 0
        ? formatPercentage(correctCount / (correctCount + incorrectCount))
        : '–',
    meaning,
  });
  return [
    createRateMeasure(
      'Accuracy',
      truePositives + trueNegatives,
      falsePositives + falseNegatives,
      'Of all rows, predicted rightly.',
    ),
    createRateMeasure(
      'Precision',
      truePositives,
      falsePositives,
      `Of those predicted ${positiveClass}, right.`,
    ),
    createRateMeasure(
      'Sensitivity',
      truePositives,
      falseNegatives,
      `Of those actually ${positiveClass}, found.`,
    ),
    createRateMeasure(
      'Specificity',
      trueNegatives,
      falsePositives,
      `Of those actually ${negativeClass}, found.`,
    ),
  ];
}
