/** Reads the table of sources that have a `draw`. It keeps the records of the teacher's table, so edits still apply. */
import type { Files } from '../base/files';
import type { TaskContext } from '../base/task-context';
import type { Source } from '../table/data-spec';
import { RowIndex } from '../table/edits/row-index';
import { FIRST_PARTIAL_ATTEMPT, LAST_ATTEMPT, type StudentDraw } from '../table/generated-data';
import type { Table } from '../table/table';
import { type ReadResult, tryReadTable } from '../table/try-read-table';
import { RandomStream } from './random-stream';
import { formatSimulatedCsv, simulateTable } from './simulate-table';

/** Replaces each row with one drawn with replacement, apart from the fixed and the excluded rows. */
function resampleRows(table: Table, draw: StudentDraw, { threads }: TaskContext): Table {
  const { studentId, attempt, fixedRecords } = draw;
  const index = new RowIndex(table, []);
  const fixedRows = new Set([
    ...fixedRecords.map((record) => index.findSourceRow(record)),
    ...table.excludedRows,
  ]);
  const sourceRows = Int32Array.from({ length: table.rowCount }, (_, row) => row);
  const freeRows = sourceRows.filter((row) => !fixedRows.has(row));
  const keptFraction = (attempt - FIRST_PARTIAL_ATTEMPT) / (LAST_ATTEMPT - FIRST_PARTIAL_ATTEMPT);
  const stream = new RandomStream(studentId, attempt);
  for (const row of freeRows)
    if (stream.drawUniform() >= keptFraction) sourceRows[row] = freeRows[stream.drawIndex(freeRows.length)];

  const columns = table.columns.map((column) => {
    const values = new Float64Array(threads.allocate(8 * table.rowCount));
    let missingCount = 0;
    for (let row = 0; row < values.length; row++)
      missingCount += Number(Number.isNaN((values[row] = column.values[sourceRows[row]])));
    const cells = new Map(column.invalidCells?.map((cell) => [cell.row, cell]));
    const invalidCells =
      column.invalidCells &&
      [...sourceRows].flatMap((sourceRow, row) =>
        cells.has(sourceRow) ? { ...cells.get(sourceRow)!, row, line: index.getRecord(row) } : [],
      );
    return { ...column, values, missingCount, invalidCells };
  });
  return { ...table, columns };
}

/** Reads the student's simulated CSV in place of the teacher's, with the same import options. */
async function readSimulation(files: Files, source: Source, context: TaskContext): Promise<ReadResult> {
  const { studentId, attempt } = source.draw!;
  const key = attempt < LAST_ATTEMPT ? [studentId, attempt] : [];
  const bytes = await formatSimulatedCsv(await simulateTable(source.simulation!, context, key), context);
  const read: Files['read'] = async (_file, position, target) => {
    const chunk = bytes.subarray(position, position + target.length);
    target.set(chunk);
    return chunk.length;
  };
  const result = await tryReadTable(
    { ...files, read },
    [{ ...source, file: { ...source.file, size: bytes.length } }],
    context,
  );
  for (const metadata of result.metadataList) metadata.file = source.file;
  return result;
}

export async function readStudentTable(
  files: Files,
  sources: Source[],
  context: TaskContext,
): Promise<ReadResult> {
  const draw = sources[0].draw!;
  const isSimulated = draw.method === 'simulation' && sources[0].simulation !== undefined;
  const result = await (isSimulated
    ? readSimulation(files, sources[0], context)
    : tryReadTable(files, sources, context));
  if (!result.table) return result;
  const table = isSimulated ? result.table : resampleRows(result.table, draw, context);
  return { ...result, table: { ...table, draw } };
}
