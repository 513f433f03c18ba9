/** Views of the table itself. They need no fit: the model only suggests columns and log axes. */
import { computeCorrelations, type Correlation } from '../../analysis/exploration/correlation';
import { crossTabulate, type CrossTabulation } from '../../analysis/exploration/cross-tabulation';
import { createGrouping, type Grouping } from '../../analysis/exploration/grouping';
import type { TaskContext } from '../../base/task-context';
import { isIdentifier } from '../../design/columns';
import { createAxisFactory, listLogColumns } from '../../plots/column-axis';
import type { ExplorationSettings } from '../../plots/exploration-settings';
import { createBoxPlot } from '../../plots/exploration/box-plot';
import { createScatterplotMatrix } from '../../plots/exploration/scatterplot-matrix';
import { CLASS_COLOR_COUNT } from '../../plots/palette';
import type { Plot } from '../../plots/plot';
import { listIncludedRows } from '../../table/included-rows';
import type { Column } from '../../table/table';
import type { ModelRequest } from '../requests';
import { getTable } from '../results/table';
import type { Session } from '../session';

type Section = NonNullable<ExplorationSettings['section']>;

export interface Exploration {
  section: Section;
  /** Of the rows that pass the filter and are not excluded. */
  rowCount: number;
  numericColumns: string[];
  groupColumns: string[];
  /** What the settings resolve to. */
  selection: { columns: string[]; group: string | null; crossColumn?: string };
  maxColumnCount: number;
  plots: Plot[];
  correlations?: Correlation[][];
  crossTabulation?: CrossTabulation;
}

const COLUMN_COUNTS: Record<Section, { initial: number; max: number }> = {
  scatterplots: { initial: 5, max: 8 },
  correlations: { initial: 15, max: 30 },
  'box-plots': { initial: 6, max: 12 },
  'cross-tabulation': { initial: 0, max: 0 },
};

export async function getExploration(
  session: Session,
  request: ModelRequest & ExplorationSettings,
  context: TaskContext,
): Promise<Exploration> {
  const { model, section = 'scatterplots' } = request;
  const table = await getTable(session, request.data, context);
  const rows = listIncludedRows(table);
  const rowCount = rows?.length ?? table.rowCount;
  const usable = table.columns.filter(({ kind, problem }) => kind !== 'label' && !problem && rowCount > 0);
  const numeric = usable.filter(({ levels }) => !levels);
  const groupings: Grouping[] = [];
  for (const column of usable) {
    const grouping = createGrouping(column, rows, section === 'scatterplots' ? CLASS_COLOR_COUNT : undefined);
    // A number that never repeats is no grouping, however few the rows are.
    if (grouping && (column.levels || 2 * grouping.labels.length <= rowCount)) groupings.push(grouping);
    await context.checkpoint('Looking for categories', null);
  }

  const findGrouping = (name?: string | null): Grouping | undefined =>
    groupings.find((grouping) => grouping.name === name);
  const isCategory = ({ name, labels }: Grouping): boolean =>
    labels.length === 2 ||
    !numeric.some((column) => column.name === name) ||
    model.predictors.some(({ column, categorical }) => column === name && categorical);
  const categories = groupings.filter(isCategory);
  const responseGrouping = categories.find(({ name }) => name === model.response);
  const isCrossed = section === 'cross-tabulation';
  const defaults = isCrossed
    ? [...categories, ...groupings].filter((grouping) => grouping !== responseGrouping)
    : [responseGrouping, ...categories];
  const grouping =
    request.group === null && !isCrossed
      ? null
      : (findGrouping(request.group) ?? defaults.find(Boolean) ?? null);
  const across = [findGrouping(request.crossColumn), responseGrouping, ...categories, ...groupings].find(
    (other) => other && other !== grouping,
  );

  const { initial, max } = COLUMN_COUNTS[section];
  const requested = numeric.filter(({ name }) => request.columns?.includes(name));
  const suggested = numeric.filter(
    (column) => !isIdentifier(column) && (section === 'correlations' || column.name !== grouping?.name),
  );
  const isResponse = ({ name }: Column): boolean => name === model.response;
  // The response goes last, so that the bottom row of the matrix has it on the y axis.
  const responses = suggested.filter(isResponse);
  const selected =
    requested.length > 0 || request.columns?.length === 0
      ? requested.slice(0, max).sort((a, b) => +isResponse(a) - +isResponse(b))
      : [
          ...suggested.filter((column) => !isResponse(column)).slice(0, initial - responses.length),
          ...responses,
        ].slice(0, initial);
  const createAxis = createAxisFactory(listLogColumns(model, request), rows);
  const readValues = ({ values }: Column): Float64Array =>
    rows ? new Float64Array(rows).map((row) => values[row]) : values;

  const result: Exploration = {
    ...{ section, rowCount, maxColumnCount: max, plots: [] },
    numericColumns: numeric.map(({ name }) => name),
    groupColumns: groupings.map(({ name }) => name),
    selection: {
      columns: selected.map(({ name }) => name),
      group: grouping?.name ?? null,
      crossColumn: across?.name,
    },
  };
  if (section === 'scatterplots' && selected.length > 1) {
    const columns = selected.map((column) => ({ axis: createAxis(column), values: readValues(column) }));
    result.plots.push(await createScatterplotMatrix(columns, rows, grouping, context));
  } else if (section === 'correlations' && selected.length > 1) {
    result.correlations = await computeCorrelations(
      selected.map(readValues),
      request.correlation ?? 'pearson',
      context,
    );
  } else if (section === 'box-plots') {
    const getRow = (index: number): number => (rows ? rows[index] : index);
    for (const column of selected) {
      const points = { count: rowCount, getRow, getY: (index: number) => column.values[getRow(index)] };
      result.plots.push(await createBoxPlot(points, createAxis(column), grouping, context));
    }
  } else if (isCrossed && grouping && across) {
    result.crossTabulation = await crossTabulate(grouping, across, { rows, rowCount }, context);
  }
  return result;
}
