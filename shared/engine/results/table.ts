import type { TaskContext } from '../../base/task-context';
import { applyEdits } from '../../table/edits/apply-edits';
import type { DataSpec, Source } from '../../table/data-spec';
import { type ReadResult, tryReadTable } from '../../table/try-read-table';
import type { Table } from '../../table/table';
import type { CacheKind, Session } from '../session';

const readResults: CacheKind<ReadResult> = { capacity: 1 };
const secondaryReadResults: CacheKind<ReadResult> = { capacity: 1 };
const editedTables: CacheKind<Table> = { capacity: 2 };

function unwrapTable({ table, error: inputError }: ReadResult): Table {
  if (inputError) throw inputError;
  return table;
}

export function getReadResult(
  session: Session,
  sources: Source[],
  context: TaskContext,
): Promise<ReadResult> {
  session.setSources(sources);
  return session.getCache(readResults).get(sources, context, async (context) => {
    const read = sources[0]?.draw
      ? (await import('../../simulation/student-table')).readStudentTable
      : tryReadTable;
    return read(session.files, sources, context);
  });
}

/** The open data, with the user's edits. */
export async function getTable(session: Session, data: DataSpec, context: TaskContext): Promise<Table> {
  const table = unwrapTable(await getReadResult(session, data.sources, context));
  return session
    .getCache(editedTables)
    .get(data, context, (context) => applyEdits(table, data.edits, context));
}

/** A file to predict for, read without evicting the open data or its results. */
export async function getSecondaryTable(
  session: Session,
  sources: Source[],
  context: TaskContext,
): Promise<Table> {
  return unwrapTable(
    await session
      .getCache(secondaryReadResults)
      .get(sources, context, (context) => tryReadTable(session.files, sources, context)),
  );
}
