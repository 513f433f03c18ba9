/** Evaluates a goal from a submitted state, which is untrusted. */
import { formatList } from '../../base/format';
import type { TaskContext } from '../../base/task-context';
import { applySetup } from '../../documents/lesson/changes';
import {
  describeCondition,
  formatQuantityValue,
  getQuantityValues,
  isConditionMet,
} from '../../documents/lesson/goal';
import type { LessonStep, StepSetup } from '../../documents/lesson/lesson';
import {
  dependsOnFit,
  hasQuantity,
  restrictState,
  RUN_QUANTITIES,
} from '../../documents/marking/permitted-changes';
import type { Workspace } from '../../documents/workspace/workspace';
import type { ModelSpec } from '../../model/model-spec';
import { listReferences } from '../../table/computed/definitions';
import { listRequiredColumns } from '../../table/computed/stored-columns';
import type { Table } from '../../table/table';
import { getGoalResults } from '../queries/document/lesson';
import type { Session } from '../session';
import { getTable } from './table';

export interface GoalCheck {
  isMet: boolean;
  /** Why it is not met. */
  reason?: string;
}

/** Whether the terms read every file column that the response is made of. */
function isResponseInTerms(table: Table, model: ModelSpec): boolean {
  const listInputs = (names: string[]): unknown[] =>
    listRequiredColumns(table, names).filter(({ definition }) => !definition);
  const expressions = [...(model.terms?.flat() ?? []), model.offset ?? ''];
  const termInputs = listInputs([
    ...model.predictors.map(({ column }) => column),
    ...expressions.flatMap(listReferences),
  ]);
  const responseNames = model.expressionRoles?.includes('response')
    ? listReferences(model.response)
    : [model.response];
  return listInputs(responseNames).every((column) => termInputs.includes(column));
}

/** `workspace` has the student's data. Throws an `InputError` for a state that cannot be fitted or run. */
export async function checkGoal(
  session: Session,
  { workspace, step, setup }: { workspace: Workspace; step: LessonStep; setup: StepSetup },
  context: TaskContext,
): Promise<GoalCheck> {
  const stepWorkspace = applySetup(workspace, step.setup);
  const columnNames = (await getTable(session, stepWorkspace.data, context)).columns.map(({ name }) => name);
  const {
    workspace: state,
    stepModel,
    ignoredChanges,
  } = restrictState(stepWorkspace, step, columnNames, setup);
  const { data, model } = state;
  const table = await getTable(session, data, context);
  if (model !== stepModel && isResponseInTerms(table, model) && !isResponseInTerms(table, stepModel))
    return { isMet: false, reason: 'The model predicts the response from itself.' };

  const run = hasQuantity(step, RUN_QUANTITIES) ? state.run : { ...state.run, iterations: 0 };
  const results =
    dependsOnFit(step) || hasQuantity(step, ['learningRate', 'excludedRows'])
      ? await getGoalResults(session, { data, model, run, step: state.plots.step }, context)
      : null;
  const values = getQuantityValues(state, results);
  const unmet = step.goal.find((condition) => !isConditionMet(condition, values[condition.quantity]));
  if (!unmet) return { isMet: true };
  const ignored = formatList(ignoredChanges.map((part) => `the ${part}`));
  const actual = formatQuantityValue(unmet.quantity, values[unmet.quantity]);
  const reason = ignored
    ? `Changes to ${ignored} do not count towards this goal. Without them, “${describeCondition(unmet)}” is not met.`
    : `“${describeCondition(unmet)}” is not met: it is ${actual}.`;
  return { isMet: false, reason };
}
