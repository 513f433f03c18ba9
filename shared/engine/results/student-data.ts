/** Chooses each student's data: the first draw from their ID on which every step of the lesson behaves as the teacher's. */
import { isDeepEqual } from '../../base/deep-equal';
import { ignoreInputError } from '../../base/ignore-input-error';
import type { TaskContext } from '../../base/task-context';
import { listUsedNames } from '../../documents/hand-out/definitions';
import { applySetup } from '../../documents/lesson/changes';
import type { StepSetup } from '../../documents/lesson/lesson';
import { clearStudentData, setStudentDraw } from '../../documents/lesson/student-data';
import { normaliseStudentId } from '../../documents/submission/student-id';
import type { Workspace } from '../../documents/workspace/workspace';
import { listModelColumns } from '../../model/model-columns';
import { RowIndex } from '../../table/edits/row-index';
import { LAST_ATTEMPT } from '../../table/generated-data';
import type { RunRequest } from '../requests';
import type { Session } from '../session';
import { getBestFit } from './fit';
import { getRun } from './run';
import { getReadResult, getTable } from './table';

/** A resample would lack a level of this many rows about once in 150 draws, and a rarer one more often. */
const MAX_RARE_LEVEL_ROWS = 5;

/**
 * The records that a step edits, and the first record of each rare level. Only the columns that some step uses count,
 * so that the other columns of a hand-out do not alter the resample.
 */
async function listFixedRecords(
  session: Session,
  workspace: Workspace,
  context: TaskContext,
): Promise<number[]> {
  const setups = workspace.lesson!.steps.map(({ setup }) => setup);
  const records = new Set<number>();
  const usedSourceNames = new Set<string>();
  for (const setup of setups) {
    const { data, model } = applySetup(workspace, setup);
    const table = await getTable(session, data, context);
    const source = (await getReadResult(session, data.sources, context)).table!;
    const index = new RowIndex(source, data.edits);
    const names = listUsedNames(table, listModelColumns(model));
    for (const [position, { name, kind, values, levels = [] }] of table.columns.entries()) {
      if (!names.includes(name)) continue;
      usedSourceNames.add(source.columns[position]?.name ?? name);
      if (kind !== 'category') continue;
      const counts = new Int32Array(levels.length);
      for (const level of values) if (level >= 0) counts[level]++;
      counts.forEach((count, level) => {
        if (count > 0 && count <= MAX_RARE_LEVEL_ROWS) records.add(index.getRecord(values.indexOf(level)));
      });
    }
  }
  for (const edit of setups.flatMap(({ edits }) => edits))
    if (
      'record' in edit &&
      (edit.kind !== 'set' || edit.cells.some(({ column }) => usedSourceNames.has(column)))
    )
      records.add(edit.record);
  return [...records].sort((a, b) => a - b);
}

/** The properties of a fit and its run that decide which quantities exist. All are discrete. */
async function describeOutcome(
  session: Session,
  request: RunRequest,
  context: TaskContext,
): Promise<unknown> {
  const { status, recipe, theta, standardErrors, deviance, nullDeviance, divergence } = await getBestFit(
    session,
    request,
    context,
  );
  // An automatic learning rate does not diverge.
  const run = request.run.learningRate === undefined ? null : await getRun(session, request, context);
  return {
    status,
    terms: recipe.terms.map(({ name }) => name),
    parameterCount: theta.length,
    divergentTerms: divergence?.terms,
    hasStandardErrors: standardErrors !== null,
    isExact: deviance <= 1e-12 * nullDeviance,
    hasDiverged: run?.status === 'diverged',
  };
}

/**
 * Returns the function that gives `workspace` a student's data. Marks must be computed from the hand-out, since a
 * resample depends on its rows. Without `lesson.studentData` or a source, every student has the teacher's data.
 */
export async function prepareStudentData(
  session: Session,
  workspace: Workspace,
  context: TaskContext,
): Promise<(studentId: string) => Promise<Workspace>> {
  const original = clearStudentData(workspace);
  const method = original.lesson?.studentData;
  if (!method || original.data.sources.length === 0) return async () => original;

  const setups = original.lesson!.steps.map(({ setup }) => setup);
  const getKey = ({ importOptions, edits, model, run }: StepSetup): string =>
    JSON.stringify([importOptions, edits, model, run.learningRate && run]);
  const describeStep = (drawn: Workspace, setup: StepSetup): Promise<unknown> => {
    const { data, model, run } = applySetup(drawn, setup);
    return ignoreInputError(describeOutcome(session, { data, model, run }, context));
  };
  const expectedOutcomes = new Map<StepSetup, unknown>();
  for (const setup of new Map(setups.map((setup) => [getKey(setup), setup])).values()) {
    const outcome = await describeStep(original, setup);
    if (outcome) expectedOutcomes.set(setup, outcome);
  }
  const fixedRecords = method === 'resample' ? await listFixedRecords(session, original, context) : [];

  async function isAcceptable(drawn: Workspace): Promise<boolean> {
    for (const [setup, expected] of expectedOutcomes)
      if (!isDeepEqual(await describeStep(drawn, setup), expected)) return false;
    return true;
  }
  return async (id) => {
    const studentId = normaliseStudentId(id);
    for (let attempt = 0; ; attempt++) {
      const drawn = setStudentDraw(original, { studentId, method, attempt, fixedRecords });
      if (attempt === LAST_ATTEMPT || (await isAcceptable(drawn))) return drawn;
    }
  };
}
