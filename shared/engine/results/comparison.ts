import { compareModels, type NamedModel } from '../../analysis/comparison/compare-models';
import type { TaskContext } from '../../base/task-context';
import type { DataRequest } from '../requests';
import type { CacheKind, Session } from '../session';
import { getBestFit, getDesign } from './fit';
import { getTable } from './table';

export interface ComparisonRequest extends DataRequest {
  models: NamedModel[];
  robust?: boolean;
}

type CommonFits = Awaited<ReturnType<typeof compareModels>>;

const commonFits: CacheKind<CommonFits> = { capacity: 1 };

export async function getCommonFits(
  session: Session,
  { data, models, robust = false }: ComparisonRequest,
  context: TaskContext,
): Promise<CommonFits> {
  const table = await getTable(session, data, context);
  return session.getCache(commonFits).get([data, models, robust], context, (sharedContext) =>
    compareModels(
      table,
      models,
      async (model) => ({
        design: await getDesign(session, { data, model }, sharedContext),
        fit: await getBestFit(session, { data, model }, sharedContext),
      }),
      robust,
      sharedContext,
    ),
  );
}
