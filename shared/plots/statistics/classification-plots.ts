import type { CalibrationGroup, ConfusionMatrix, RocCurve } from '../../analysis/diagnostics/classification';
import { formatPercentage } from '../../analysis/inference/format-statistics';
import { formatNumber } from '../../base/format';
import type { Axis } from '../plot';
import type { Figure } from './figure';

export const createProportionAxis = (label: string): Axis => ({ label, range: [-0.03, 1.03] });

export function createRocFigure(curve: RocCurve, confusion: ConfusionMatrix, threshold: number): Figure {
  const { truePositives, falsePositives, trueNegatives, falseNegatives } = confusion;
  const x = falsePositives / (falsePositives + trueNegatives);
  const y = truePositives / (truePositives + falseNegatives);
  return {
    plot: {
      title: `ROC curve: AUC ${formatNumber(curve.area)}`,
      summary: `At a threshold of ${formatNumber(threshold)}, the true positive rate is ${formatPercentage(y)} and the false positive rate is ${formatPercentage(x)}.`,
      x: createProportionAxis('False positive rate'),
      y: createProportionAxis('True positive rate'),
      layers: [
        { kind: 'rule', colorRole: 'guide', y: 0, slope: 1, label: 'Guessing' },
        {
          kind: 'line',
          colorRole: 'data',
          x: curve.falsePositiveRates,
          y: curve.truePositiveRates,
          label: 'The model',
        },
        {
          kind: 'marker',
          colorRole: 'best',
          shape: 'diamond',
          x,
          y,
          label: `Threshold ${formatNumber(threshold)}`,
        },
      ],
    },
    guide: `Should bow towards the top left corner. Of two rows, one from each class, the model ranks them the right way round ${formatPercentage(curve.area)} of the time: that is the area under the curve.`,
  };
}

export function createCalibrationFigure(groups: CalibrationGroup[]): Figure {
  const x = groups.map(({ predicted }) => predicted);
  const y = groups.map(({ observed }) => observed);
  const maxDifference = Math.max(...groups.map(({ predicted, observed }) => Math.abs(predicted - observed)));
  return {
    plot: {
      title: 'Calibration',
      summary: `In ${groups.length} groups of rows, the observed share differs from the predicted by at most ${formatNumber(maxDifference, 2)}.`,
      x: createProportionAxis('Mean predicted probability'),
      y: createProportionAxis('Observed share'),
      layers: [
        { kind: 'rule', colorRole: 'guide', y: 0, slope: 1, label: 'Perfect' },
        { kind: 'line', colorRole: 'data', x, y, dots: true, label: 'Groups of rows' },
      ],
    },
    guide:
      'Should follow the dashed line: of the rows given a probability of 0.7, about 70% should be in the modelled class. Small groups scatter around it by chance.',
  };
}
