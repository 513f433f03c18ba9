import { diagnoseClassRows } from '../../analysis/classes/class-diagnostics';
import { diagnoseRows, type RowDiagnostics } from '../../analysis/diagnostics/row-diagnostics';
import { applyRobustCovariance } from '../../analysis/inference/robust-errors';
import type { CovarianceSettings } from '../../analysis/statistics-settings';
import type { SplitPopulation } from '../../analysis/validation/splits';
import { createSplitPopulation } from '../../analysis/validation/model-scorer';
import type { TaskContext } from '../../base/task-context';
import type { BestFit } from '../../estimators/best-fit';
import type { Design } from '../../model/design';
import type { ModelRequest } from '../requests';
import type { CacheKind, Session } from '../session';
import { getBestFit, getDesign } from './fit';

export type CachedQuery<Request, Value> = (
  session: Session,
  request: Request,
  context: TaskContext,
) => Promise<Value>;

/** A result that follows from the best fit and from the rest of the request, cached for the last `capacity` requests. */
export function createBestFitQuery<Request extends ModelRequest, Value>(
  capacity: number,
  compute: (
    design: Design,
    fit: BestFit,
    context: TaskContext,
    request: Request,
    session: Session,
  ) => Promise<Value>,
): CachedQuery<Request, Value> {
  const kind: CacheKind<Value> = { capacity };
  return async (session, request, context) => {
    const { data, model } = request;
    const design = await getDesign(session, { data, model }, context);
    const fit = await getBestFit(session, { data, model }, context);
    return session
      .getCache(kind)
      .get(request, context, (sharedContext) => compute(design, fit, sharedContext, request, session));
  };
}

const getRobustFit: CachedQuery<ModelRequest, BestFit> = createBestFitQuery(2, applyRobustCovariance);

/** The best fit, with the kind of errors and the confidence level of the coefficient table. */
export async function getInferenceFit(
  session: Session,
  { data, model, robust, confidenceLevel }: ModelRequest & CovarianceSettings,
  context: TaskContext,
): Promise<BestFit> {
  return {
    ...(await (robust ? getRobustFit : getBestFit)(session, { data, model }, context)),
    confidenceLevel,
  };
}

export const getRowDiagnostics: CachedQuery<ModelRequest, RowDiagnostics> = createBestFitQuery(
  1,
  (design, fit, context) => (fit.recipe.classLevels ? diagnoseClassRows : diagnoseRows)(design, fit, context),
);

export const getValidationPool: CachedQuery<ModelRequest, SplitPopulation> = createBestFitQuery(
  1,
  createSplitPopulation,
);
