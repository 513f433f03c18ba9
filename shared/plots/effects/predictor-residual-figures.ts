import type { RowDiagnostics } from '../../analysis/diagnostics/row-diagnostics';
import { createGrouping } from '../../analysis/exploration/grouping';
import { formatQuantity } from '../../base/format';
import { limits } from '../../base/limits';
import type { TaskContext } from '../../base/task-context';
import { findColumn } from '../../design/columns';
import type { Design } from '../../model/design';
import type { AxisFactory } from '../column-axis';
import { createBoxPlot } from '../exploration/box-plot';
import type { Axis, Layer } from '../plot';
import { createScatter } from '../scatter';
import { prepareSmoother } from '../smoother';
import { getResidualLabel } from '../statistics/residual-plots';
import { createEmptySeries, type FigureSeries, type SeriesFigure } from './figure-series';

export function createPredictorResidualFigures(
  { recipe, table, rows, rowCount }: Design,
  { residuals, standardised }: RowDiagnostics,
  createAxis: AxisFactory,
  context: TaskContext,
): FigureSeries {
  if (!standardised)
    return createEmptySeries('The fit passes through every row, so there are no residuals to examine.');
  const { variables, classLevels, spec } = recipe;
  const y: Axis = { label: classLevels ? '1 − P(own class)' : getResidualLabel(spec) };
  const zeroLine: Layer = { kind: 'rule', colorRole: 'guide', y: 0 };
  const getRow = (index: number): number => (rows ? rows[index] : index);
  const points = { count: rowCount, getRow, getY: (index: number) => residuals[index] };

  async function createFigure(index: number): Promise<SeriesFigure> {
    const column = findColumn(table, variables[index].column);
    const title = `Residuals against ${column.name}`;
    const grouping = createGrouping(column, rows, variables[index].levels ? limits.levels : 2);
    if (grouping) {
      const plot = await createBoxPlot(points, y, grouping, context);
      return { plot: { ...plot, title, layers: [zeroLine, ...plot.layers] } };
    }
    const axes = { x: createAxis(column), y };
    const source = { ...points, axes, getX: (position: number) => column.values[getRow(position)] };
    const { layers, note } = await createScatter({ ...source, styles: [{ colorRole: 'data' }] }, context);
    return {
      plot: {
        title,
        summary: `${title}, for ${formatQuantity(rowCount, 'row')}.`,
        note,
        ...axes,
        layers: [zeroLine, ...layers],
      },
      smoothingPoints: await prepareSmoother(source, context),
    };
  }

  return {
    names: variables.map(({ column }) => column),
    guide: classLevels
      ? 'How far each row’s own class is from certain. High stretches show where the classes are hard to tell apart.'
      : 'The residuals should average 0 all the way across. A smoother that bends calls for a higher degree, a spline or a transform of that predictor.',
    async createFigures(indices) {
      const figures = [];
      for (const index of indices) figures.push(await createFigure(index));
      return figures;
    },
  };
}
