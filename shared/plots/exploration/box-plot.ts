import { computeBoxStatistics, MAX_OUTLIERS } from '../../analysis/exploration/box-statistics';
import type { Grouping } from '../../analysis/exploration/grouping';
import { formatCount, formatNumber } from '../../base/format';
import type { TaskContext } from '../../base/task-context';
import { formatShortList } from '../../design/columns';
import { getScaleTransform } from '../axis-scale';
import { formatDate } from '../drawing/ticks';
import { CLASS_COLOR_COUNT, getClassColorRole } from '../palette';
import type { Axis, Layer, Plot } from '../plot';
import type { PointSource } from '../scatter';

/** Tukey's box plot of the points' y, with a box for each group or else one in all. */
export async function createBoxPlot(
  { count, getRow, getY }: Pick<PointSource, 'count' | 'getRow' | 'getY'>,
  yAxis: Axis,
  grouping: Grouping | null,
  context: TaskContext,
): Promise<Plot> {
  const labels = grouping?.labels ?? ['All rows'];
  const boxes = await computeBoxStatistics(
    {
      count,
      groupCount: labels.length,
      getValue: getY,
      getGroup: (index) => grouping?.getGroup(getRow(index)) ?? 0,
    },
    getScaleTransform(yAxis).apply,
    context,
  );
  const halfWidth = labels.length === 1 ? 0.15 : 0.28;
  const layers = boxes.flatMap(({ levels: [low, lower, median, upper, high], outliers }, group): Layer[] => {
    const colorRole = grouping && labels.length <= CLASS_COLOR_COUNT ? getClassColorRole(group) : 'data';
    const [left, right] = [group - halfWidth, group + halfWidth];
    const createStyle = (label: string): Pick<Layer, 'colorRole' | 'label' | 'hiddenInLegend'> => ({
      colorRole,
      label,
      hiddenInLegend: true,
    });
    return [
      {
        kind: 'band',
        x: [left, right],
        low: [lower, lower],
        high: [upper, upper],
        ...createStyle('Box'),
      },
      {
        kind: 'segments',
        ...createStyle('Outline'),
        x: [group, group, left, right, left, left],
        toX: [group, group, left, right, right, right],
        y: [low, upper, lower, lower, lower, upper],
        toY: [lower, high, upper, upper, lower, upper],
      },
      { kind: 'line', ...createStyle('Median'), colorRole: 'best', x: [left, right], y: [median, median] },
      {
        kind: 'points',
        ...createStyle('Outlier'),
        shape: 'circle',
        muted: true,
        x: outliers.map(() => group),
        y: outliers.map((index) => getY(index)),
        rows: outliers.map((index) => getRow(index)),
      },
    ];
  });
  const formatValue = yAxis.scale === 'date' ? formatDate : formatNumber;
  const medians = boxes.map(
    ({ count, levels }, group) => `${labels[group]} ${formatValue(levels[2])} (n = ${formatCount(count)})`,
  );
  return {
    title: grouping ? `${yAxis.label} by ${grouping.name}` : yAxis.label,
    summary: `Medians: ${formatShortList(medians, 12)}.`,
    note: boxes.some(({ outlierCount }) => outlierCount > MAX_OUTLIERS)
      ? 'A sample of the outliers, with the extremes.'
      : undefined,
    x: { label: grouping?.name ?? '', categories: labels },
    y: yAxis,
    layers,
  };
}
