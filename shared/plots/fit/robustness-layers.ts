/** For a robust fit: the rows that it weighs less, and the least-squares fit to compare it with. */
import { formatNumber } from '../../base/format';
import { getFamily } from '../../families/registry';
import type { Layer } from '../plot';
import { getMeasuredX } from './data-plot';
import type { FitPlotData } from './fit-plot';
import { createCurveLayer, type FitWindow } from './model-layers';

/** More labels would overlap. */
const MAX_LABELS = 15;

export function createRobustnessLayers(
  { fit, layout, sample, leastSquares }: FitPlotData,
  window: FitWindow,
): Layer[] {
  const { computeRobustnessWeight } = getFamily(fit!.recipe.spec);
  if (!computeRobustnessWeight) return [];
  const isCurve = layout.form === 'curve';
  const points = Array.from(sample.rows, (row, i) => ({
    x: isCurve ? sample.columns[layout.xIndex][i] : getMeasuredX(layout, row),
    y: isCurve ? layout.getResponse(row) : sample.best[i],
    weight: computeRobustnessWeight(layout.getResponse(row) - sample.best[i]),
  }))
    .filter(({ weight }) => weight < 1)
    .sort((a, b) => a.weight - b.weight);
  const label = sample.isPartial ? 'Weight below 1, in a sample' : 'Weight below 1';
  return [
    ...(isCurve && leastSquares
      ? [
          {
            ...createCurveLayer(leastSquares, window, { colorRole: 'guide', label: 'Least squares' }),
            dashed: true,
          },
        ]
      : []),
    ...points
      .map(({ x, y, weight }, index): Layer => ({
        ...{ kind: 'marker', colorRole: 'warning', shape: 'ring', label, x, y },
        text: index < MAX_LABELS ? formatNumber(weight, 2) : undefined,
      }))
      .slice(0, 4 * MAX_LABELS),
  ];
}
