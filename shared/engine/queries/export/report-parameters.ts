import {
  createCorrelationTable,
  createProfileTable,
  createQuantityTable,
} from '../../../documents/tables/equation';
import { type ResultTable, toResultTable } from '../../../documents/tables/result-table';
import type { TaskContext } from '../../../base/task-context';
import type { Session } from '../../session';
import { getParameterAnalysis, getParameterProfiles } from '../equation';

/** An equation's derived quantities, profile intervals and correlations. */
export async function listParameterTables(
  session: Session,
  request: Parameters<typeof getParameterAnalysis>[1],
  hasProfiles: boolean,
  context: TaskContext,
): Promise<ResultTable[]> {
  const { data, model, confidenceLevel } = request;
  const { names, correlations, quantities } = await getParameterAnalysis(session, request, context);
  const intervals =
    hasProfiles && (await getParameterProfiles(session, { data, model, confidenceLevel }, context));
  return [
    quantities.length > 0 &&
      toResultTable('Derived quantities', createQuantityTable(quantities, confidenceLevel)),
    intervals && toResultTable('Profile intervals', createProfileTable(names, intervals, confidenceLevel)),
    correlations &&
      names.length > 1 &&
      toResultTable('Correlations of the estimates', createCorrelationTable(names, correlations)),
  ].filter((table) => !!table);
}
