import { computeInference, type Inference } from '../../../analysis/inference/inference';
import type { InferenceSettings } from '../../../analysis/statistics-settings';
import type { TaskContext } from '../../../base/task-context';
import type { ModelRequest } from '../../requests';
import { getBestFit, getDesign } from '../../results/fit';
import type { Session } from '../../session';

/** The coefficient table and the statistics of the best fit. */
export async function getInference(
  session: Session,
  request: ModelRequest & InferenceSettings,
  context: TaskContext,
): Promise<Inference> {
  const { data, model, robust = false, confidenceLevel, intervals: method = 'wald' } = request;
  const design = await getDesign(session, { data, model }, context);
  const fit = await getBestFit(session, { data, model }, context);
  const intervals =
    method !== 'wald' && fit.standardErrors
      ? await (await import('../../results/intervals')).getIntervals(session, request, context)
      : undefined;
  return computeInference(design, { ...fit, confidenceLevel }, robust, context, intervals);
}
