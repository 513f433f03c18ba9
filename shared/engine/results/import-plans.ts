import { isDeepEqual } from '../../base/deep-equal';
import type { TaskContext } from '../../base/task-context';
import type { Workspace } from '../../documents/workspace/workspace';
import type { ImportOptions, Source } from '../../table/data-spec';
import type { ImportPlan } from '../../table/import-plan';
import { getImportPlan } from '../../table/import-metadata';
import { findStoredPlans, tryReadTable } from '../../table/try-read-table';
import type { CacheKind, Session } from '../session';
import { getReadResult } from './table';

const detectedPlans: CacheKind<ImportPlan[]> = { capacity: 256 };

/** One plan for each source, or none if they cannot be read. */
async function getPlans(
  session: Session,
  sources: Source[],
  isOpen: boolean,
  context: TaskContext,
): Promise<ImportPlan[]> {
  const stored = findStoredPlans(sources);
  if (stored.length > 0) return stored.map(({ plan }) => plan);
  return session.getCache(detectedPlans).get(sources, context, async (context) => {
    const { table, metadataList } = await (isOpen
      ? getReadResult(session, sources, context)
      : tryReadTable(session.files, sources, context));
    return table ? metadataList.toSorted((a, b) => a.source - b.source).map(getImportPlan) : [];
  });
}

/** Gives the sources a plan for each set of import options that the workspace uses, and drops any other. */
export async function storePlans(
  session: Session,
  workspace: Workspace,
  context: TaskContext,
): Promise<Workspace> {
  const { data, lesson, inactiveTables = [] } = workspace;
  const optionSets: ImportOptions[][] = [
    [],
    ...(lesson?.steps.map(({ setup }) => setup.importOptions) ?? []),
    // Other sheets and variables, and not the options that were only tried on a text file.
    ...inactiveTables
      .filter(({ selection }) => selection.flat().length > 0)
      .map(({ importOptions }) => importOptions),
  ];
  const sources = data.sources.map((source) => ({ ...source, plans: [] as NonNullable<Source['plans']> }));
  for (const optionSet of optionSets) {
    const variant = data.sources.map((source, index) => ({
      ...source,
      options: optionSet[index] ?? source.options,
    }));
    if (
      findStoredPlans(variant.map((source, index) => ({ ...source, plans: sources[index].plans }))).length > 0
    )
      continue;
    const plans = await getPlans(session, variant, isDeepEqual(variant, data.sources), context);
    plans.forEach((plan, index) => sources[index].plans.push({ options: variant[index].options, plan }));
  }
  return { ...workspace, data: { ...data, sources } };
}
