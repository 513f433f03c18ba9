import { isDeepEqual } from '../../base/deep-equal';
import type { TaskContext } from '../../base/task-context';
import type { StepSetup } from '../../documents/lesson/lesson';
import { selectLessonStep, captureSetup, applySetup } from '../../documents/lesson/changes';
import type { Workspace } from '../../documents/workspace/workspace';
import { appendEdit, applyTableState } from '../../documents/workspace/changes';
import type { Edit, ImportOptions } from '../../table/data-spec';
import { carryOverState } from './carry-over-state';
import type { Session } from '../session';
import { isDefinitionEdit } from '../../table/computed/definitions';

/** The edits that `captured` lacks, apart from exclusions, filters and computed columns, which belong to one step. */
function findCorrections(edits: Edit[], captured: Edit[]): Edit[] {
  const counts = new Map<string, number>();
  const adjustCount = (edit: Edit, change: number): number => {
    const key = JSON.stringify(edit);
    return counts.set(key, (counts.get(key) ?? 0) + change).get(key)!;
  };
  for (const edit of captured) adjustCount(edit, 1);
  const computedNames = new Set<string>();
  function belongsToStep(edit: Edit): boolean {
    if (edit.kind === 'compute') computedNames.add(edit.column);
    const isComputed = 'column' in edit && computedNames.has(edit.column);
    if (isComputed && edit.kind === 'rename') computedNames.add(edit.name);
    return isComputed || edit.kind === 'exclude' || isDefinitionEdit(edit);
  }
  return edits.filter((edit) => !belongsToStep(edit) && adjustCount(edit, -1) < 0);
}

/** An option that `options` no longer has is undefined. */
function findChangedOptions(options: ImportOptions, captured: ImportOptions): ImportOptions {
  const keys = Object.keys({ ...captured, ...options }) as (keyof ImportOptions)[];
  const changedKeys = keys.filter((key) => !isDeepEqual(options[key], captured[key]));
  return Object.fromEntries(changedKeys.map((key) => [key, options[key]]));
}

/**
 * Each step's setup, with the corrections that have been made to the data since the present step was captured.
 * Null if there are none. Choosing another sheet, and placing points by hand, are not corrections.
 */
export async function correctSetups(
  session: Session,
  workspace: Workspace,
  context: TaskContext,
): Promise<StepSetup[] | null> {
  const { data, lesson } = workspace;
  if (!lesson || data.sources.length === 0) return null;
  const captured = selectLessonStep(workspace, lesson.position);
  const changes = data.sources.map(({ options }, index) =>
    findChangedOptions(options, captured.data.sources[index].options),
  );
  if (changes.some((change) => 'sheet' in change || 'variables' in change)) return null;
  const isReread = changes.some((change) => Object.keys(change).length > 0);

  async function rereadSources(stepWorkspace: Workspace): Promise<Workspace> {
    if (!isReread) return stepWorkspace;
    const sources = stepWorkspace.data.sources.map((source, index) => ({
      ...source,
      options: { ...source.options, ...changes[index] },
    }));
    return applyTableState(
      stepWorkspace,
      await carryOverState(session, { ...stepWorkspace, inactiveTables: [], sources }, context),
    );
  }
  const corrections = findCorrections(data.edits, (await rereadSources(captured)).data.edits);
  if (!isReread && corrections.length === 0) return null;
  const setups: StepSetup[] = [];
  for (const { setup } of lesson.steps)
    setups.push(
      captureSetup(corrections.reduce(appendEdit, await rereadSources(applySetup(workspace, setup)))),
    );
  return setups;
}
