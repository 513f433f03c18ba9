import type { TaskContext } from '../../base/task-context';
import { summariseFit, type FitSummary } from '../../estimators/fitted-model/fit-summary';
import { createDefaultModel, type ModelChoices } from '../../model/default-model';
import type { ModelSpec } from '../../model/model-spec';
import type { DataRequest, ModelRequest } from '../requests';
import { getBestFit, getDesign } from '../results/fit';
import { getTable } from '../results/table';
import type { Session } from '../session';

export async function suggestModel(
  session: Session,
  { data, ...choices }: DataRequest & ModelChoices,
  context: TaskContext,
): Promise<ModelSpec> {
  return createDefaultModel(await getTable(session, data, context), choices);
}

export async function getFitSummary(
  session: Session,
  request: ModelRequest,
  context: TaskContext,
): Promise<FitSummary> {
  return summariseFit(
    await getDesign(session, request, context),
    await getBestFit(session, request, context),
  );
}
