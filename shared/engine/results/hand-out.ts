/** A hand-out holds the table as its steps show it, and nothing else of the teacher's files. */
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { listModelColumns } from '../../model/model-columns';
import { deriveEdits } from '../../documents/hand-out/derive-edits';
import { computeFingerprint } from '../../documents/hand-out/fingerprint';
import { storeTableAsSource } from '../../documents/hand-out/table-source';
import { removeKeys } from '../../documents/lesson/assignment';
import type { StepSetup } from '../../documents/lesson/lesson';
import { captureSetup, applySetup, replaceSetups } from '../../documents/lesson/changes';
import { clearStudentData, isSimulatedPerStudent } from '../../documents/lesson/student-data';
import type { Workspace } from '../../documents/workspace/workspace';
import { createWorkspace } from '../../documents/workspace/changes';
import { applyEdits } from '../../table/edits/apply-edits';
import type { DataSpec, Edit, Source } from '../../table/data-spec';
import { RowIndex } from '../../table/edits/row-index';
import type { Table } from '../../table/table';
import type { Session } from '../session';
import { storeTestSources } from './hand-out-test-set';
import { correctSetups } from './lesson-corrections';
import { getReadResult, getSecondaryTable, getTable } from './table';
import { deriveDefinitions, listUsedNames, omitDefinitions } from '../../documents/hand-out/definitions';
import { listComparedSpecs } from '../../documents/workspace/pinned-models';
import { mapExplorationColumns } from '../../plots/exploration-settings';

/** The workspace at each step of its lesson, or the workspace itself. */
async function listStepWorkspaces(
  session: Session,
  workspace: Workspace,
  context: TaskContext,
): Promise<Workspace[]> {
  if (!workspace.lesson) return [workspace];
  const setups =
    (await correctSetups(session, workspace, context)) ?? workspace.lesson.steps.map(({ setup }) => setup);
  return setups.map((setup) => applySetup(clearStudentData(workspace), setup));
}

const createMismatchError = (index: number): InputError =>
  new InputError(
    'steps-differ',
    `A hand-out holds one table, and step ${index + 1} has other columns or categories than step 1. Capture it again on the same table, or make it a lesson of its own.`,
  );

/** The table of the first step, and the indices of its columns that no step's model uses. */
export async function findUnusedColumns(
  session: Session,
  workspace: Workspace,
  context: TaskContext,
): Promise<{ stepWorkspaces: Workspace[]; table: Table; unusedIndices: number[] }> {
  const stepWorkspaces = await listStepWorkspaces(session, workspace, context);
  const table = omitDefinitions(await getTable(session, stepWorkspaces[0].data, context));
  const canOmitColumns = workspace.data.sources.length > 0 && !isSimulatedPerStudent(workspace);
  const unusedIndices = new Set(canOmitColumns ? table.columns.keys() : []);
  const getSelection = ({ metadataList = [] }: Table): string =>
    JSON.stringify(metadataList.map(({ sheet, variables }) => [sheet?.selected, variables?.selected]));
  for (const [index, { data, model, comparison }] of stepWorkspaces.entries()) {
    const stepTable = await getTable(session, data, context);
    const names = omitDefinitions(stepTable).columns.map(({ name }) => name);
    if (names.length !== table.columns.length || getSelection(stepTable) !== getSelection(table))
      throw createMismatchError(index);
    const models = [model, ...listComparedSpecs(comparison)];
    for (const name of listUsedNames(stepTable, models.flatMap(listModelColumns)))
      unusedIndices.delete(names.indexOf(name));
  }
  return { stepWorkspaces, table, unusedIndices: [...unusedIndices] };
}

async function assembleHandOut(
  { files }: Session,
  workspace: Workspace,
  sources: Source[],
  setups: StepSetup[],
  extraIndices: number[] = [],
): Promise<Workspace> {
  const { notes, lesson, testSources } = replaceSetups(workspace, setups);
  const opened = {
    ...applySetup(createWorkspace({ sources, edits: [] }, setups[0].model), setups[0]),
    ...(testSources && { testSources }),
  };
  if (!lesson) return { ...opened, notes };
  const fingerprint = lesson.id && (await computeFingerprint(files, sources, lesson, extraIndices));
  return { ...opened, notes, lesson: { ...removeKeys(lesson), fingerprint, position: 0 } };
}

/** Of the columns that no step uses, only `extraColumns` are kept. A lesson starts at its first step. */
export async function createHandOut(
  session: Session,
  workspace: Workspace,
  extraColumns: string[],
  context: TaskContext,
): Promise<Workspace> {
  const {
    stepWorkspaces,
    table: firstTable,
    unusedIndices,
  } = await findUnusedColumns(session, workspace, context);
  const omitted = new Set(
    unusedIndices.filter((index) => !extraColumns.includes(firstTable.columns[index].name)),
  );
  const handedOutNames = firstTable.columns.map(({ name }, index) => (omitted.has(index) ? undefined : name));
  const testSources = await storeTestSources(session, stepWorkspaces, handedOutNames, context);
  // Each student's table is simulated afresh, so it needs the simulation and the edits as they are.
  if (isSimulatedPerStudent(workspace))
    return assembleHandOut(
      session,
      { ...workspace, testSources },
      stepWorkspaces[0].data.sources,
      stepWorkspaces.map(captureSetup),
    );
  const omitColumns = (table: Table): Table => ({
    ...table,
    columns: table.columns.filter((_, index) => !omitted.has(index)),
  });
  const createRowIndex = async ({ sources, edits }: DataSpec): Promise<RowIndex> =>
    new RowIndex((await getReadResult(session, sources, context)).table!, edits);

  const firstIndex = await createRowIndex(stepWorkspaces[0].data);
  const name = workspace.data.sources[0]?.file.name.replace(/(\.\w+)?$/, '.csv');
  // Points that were placed by hand have no source, and stay edits.
  const sources = name
    ? [await storeTableAsSource(session.files, { ...omitColumns(firstTable), name }, firstIndex, context)]
    : [];
  const base = await getSecondaryTable(session, sources, context);

  const editsByData = new Map<string, Edit[]>();
  const setups: StepSetup[] = [];
  for (const [step, stepWorkspace] of stepWorkspaces.entries()) {
    const stepTable = await getTable(session, stepWorkspace.data, context);
    const table = omitColumns(omitDefinitions(stepTable));
    const key = JSON.stringify([captureSetup(stepWorkspace).importOptions, stepWorkspace.data.edits]);
    if (!editsByData.has(key)) {
      const index = await createRowIndex(stepWorkspace.data);
      const findRow = (baseRow: number): number =>
        index.findRow(index.findSourceRow(firstIndex.getRecord(baseRow)));
      const edits = await deriveEdits(base, table, findRow, context);
      if ((await applyEdits(base, edits, context)).notices.some(({ code }) => code === 'edits-inactive'))
        throw createMismatchError(step);
      const keptNames = table.columns.map(({ name }) => name);
      editsByData.set(key, [...edits, ...deriveDefinitions(stepTable, keptNames)]);
    }
    const isKept = (column?: string): boolean => table.columns.some((kept) => kept.name === column);
    const typedCase = stepWorkspace.typedCase && {
      values: stepWorkspace.typedCase.values.filter(({ column }) => isKept(column)),
      along: isKept(stepWorkspace.typedCase.along) ? stepWorkspace.typedCase.along : undefined,
    };
    const exploration = mapExplorationColumns(stepWorkspace.exploration, (name) =>
      isKept(name) ? name : undefined,
    );
    setups.push(
      captureSetup({
        ...stepWorkspace,
        typedCase,
        exploration,
        data: { sources, edits: editsByData.get(key)! },
      }),
    );
  }
  const extraIndices = unusedIndices.filter((index) => !omitted.has(index));
  return assembleHandOut(session, { ...workspace, testSources }, sources, setups, extraIndices);
}
