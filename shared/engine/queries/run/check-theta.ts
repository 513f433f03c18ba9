import {
  checkSubmission,
  type ThetaCheck,
  type ThetaSubmission,
} from '../../../analysis/check-theta/check-theta';
import type { TaskContext } from '../../../base/task-context';
import { createExercises, type ExerciseRequest } from '../../results/exercises';
import type { Session } from '../../session';

export type CheckThetaRequest = ExerciseRequest & ThetaSubmission;

export async function checkTheta(
  session: Session,
  request: CheckThetaRequest,
  context: TaskContext,
): Promise<ThetaCheck> {
  const exercises = await createExercises(session, request, context);
  return checkSubmission(request, exercises, { ...request.model, firth: false });
}
