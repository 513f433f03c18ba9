import type { TaskContext } from '../../../base/task-context';
import { predictEnteredCase } from '../../../analysis/prediction/predict-case';
import type { CaseValue } from '../../../analysis/prediction/typed-case';
import { type FileRef, readBytes } from '../../../base/files';
import { InputError, type Notice } from '../../../base/notice';
import { getQuestionNumber } from '../../../documents/lesson/assignment';
import { applySetup } from '../../../documents/lesson/changes';
import type { QuantityOptions } from '../../../documents/lesson/create-question';
import { decodeSubmission } from '../../../documents/submission/reader';
import { MAX_SUBMISSION_BYTES, type Submission } from '../../../documents/submission/submission';
import type { Workspace } from '../../../documents/workspace/workspace';
import type { AnswerQuantity, Question } from '../../../documents/lesson/question';
import { listParameters } from '../../../model/parameter-layout';
import type { ModelRequest } from '../../requests';
import { computeAnswerQuantity, type StepState } from '../../results/answer-quantity';
import { type AnswerCheck, checkAnswer } from '../../results/answers';
import { getPortableModel } from '../../results/prediction';
import type { Session } from '../../session';

/** The terms, classes and predictors that a question about this model can refer to. */
export async function getQuantityOptions(
  session: Session,
  { data, model, values }: ModelRequest & { values: CaseValue[] },
  context: TaskContext,
): Promise<QuantityOptions> {
  const fitted = await getPortableModel(session, { data, model }, context);
  const { inputs } = await predictEnteredCase(fitted, values);
  return { parameters: listParameters(fitted.recipe), classes: fitted.recipe.classLevels ?? [], inputs };
}

export const getExpectedAnswer = (
  session: Session,
  request: StepState & { quantity: AnswerQuantity },
  context: TaskContext,
): Promise<number> => computeAnswerQuantity(session, request, request.quantity, context);

export const getAnswerCheck = (
  session: Session,
  request: StepState & { question: Question; text: string },
  context: TaskContext,
): Promise<AnswerCheck> => checkAnswer(session, request, request.question, request.text, context);

async function findQuestionProblem(
  session: Session,
  state: StepState,
  question: Question,
  context: TaskContext,
): Promise<string | undefined> {
  if (question.prompt.trim() === '') return 'It has no text.';
  if (question.kind === 'choice' && question.choices.some((choice) => choice.trim() === ''))
    return 'One of its choices is empty.';
  if (question.kind !== 'number' || !question.key) return;
  try {
    await computeAnswerQuantity(session, state, question.key.quantity, context);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.message;
  }
}

export async function listQuestionProblems(
  session: Session,
  { workspace }: { workspace: Workspace },
  context: TaskContext,
): Promise<Notice[]> {
  const notices: Notice[] = [];
  for (const [index, { setup, questions = [] }] of workspace.lesson?.steps.entries() ?? []) {
    for (const question of questions) {
      const problem = await findQuestionProblem(session, applySetup(workspace, setup), question, context);
      if (!problem) continue;
      const message = `Question ${getQuestionNumber(workspace.lesson!, question)}, in step ${index + 1}, cannot be answered. ${problem}`;
      notices.push({ code: 'question-unanswerable', severity: 'warning', message });
    }
  }
  return notices;
}

/** The hand-out of a teacher's workbook, with every column. */
export async function previewHandOut(
  session: Session,
  { workspace }: { workspace: Workspace },
  context: TaskContext,
): Promise<Workspace> {
  const { createHandOut, findUnusedColumns } = await import('../../results/hand-out');
  const { table } = await findUnusedColumns(session, workspace, context);
  return createHandOut(
    session,
    workspace,
    table.columns.map(({ name }) => name),
    context,
  );
}

export async function readSubmission({ files }: Session, { file }: { file: FileRef }): Promise<Submission> {
  const bytes = await readBytes(files, file, MAX_SUBMISSION_BYTES + 1);
  try {
    return decodeSubmission(bytes);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.notice.code, `${file.name} cannot be used. ${error.message}`);
  }
}
