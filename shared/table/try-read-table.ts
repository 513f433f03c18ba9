import type { Files } from '../base/files';
import { InputError } from '../base/notice';
import type { TaskContext } from '../base/task-context';
import { isDeepEqual } from '../base/deep-equal';
import type { Source, StoredPlan } from './data-spec';
import { readTable } from './read-table';
import type { ImportMetadata } from './import-metadata';
import type { Table } from './table';

/** A table or an input error, with the import metadata of its sources in both cases. */
export type ReadResult = { metadataList: ImportMetadata[] } & (
  { table: Table; error?: never } | { table?: never; error: InputError }
);

/** The plans stored for the present options of `sources`. A pair uses both of its plans or neither. */
export function findStoredPlans(sources: Source[]): StoredPlan[] {
  const found = sources.flatMap(
    ({ plans, options }) => plans?.find((stored) => isDeepEqual(stored.options, options)) ?? [],
  );
  return found.length === sources.length ? found : [];
}

/** Reads `sources`, by their stored plans if they have them. */
export async function tryReadTable(
  files: Files,
  sources: Source[],
  context: TaskContext,
): Promise<ReadResult> {
  const stored = findStoredPlans(sources);
  const planned = sources.map(({ file, options, plan }, index) => ({
    file,
    options,
    plan: stored[index]?.plan ?? plan,
  }));
  const metadataList: ImportMetadata[] = [];
  try {
    const table = await readTable(files, planned, context, metadataList);
    return {
      metadataList,
      table: { ...table, notices: [...stored.flatMap(({ notices = [] }) => notices), ...table.notices] },
    };
  } catch (error) {
    if (error instanceof InputError) return { metadataList, error };
    throw error;
  }
}
