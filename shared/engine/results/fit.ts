import type { TaskContext } from '../../base/task-context';
import type { BestFit } from '../../estimators/best-fit';
import { findBestFit } from '../../estimators/find-best-fit';
import { buildDesign } from '../../model/build-design';
import { createObjective } from '../../objective/create-objective';
import type { Design } from '../../model/design';
import type { Objective } from '../../objective/objective';
import type { ModelRequest } from '../requests';
import type { CacheKind, Session } from '../session';
import { getTable } from './table';
import { addFittedShape } from '../../estimators/shape';

const designs: CacheKind<Design> = { capacity: 3 };
const lassoDesigns: CacheKind<Design> = { capacity: 2 };
const bestFits: CacheKind<BestFit> = { capacity: 8 };
const objectives: CacheKind<Objective> = { capacity: 4 };

export function getDesign(
  session: Session,
  { data, model }: ModelRequest,
  context: TaskContext,
): Promise<Design> {
  session.setSources(data.sources);
  return session.getCache(designs).get([data, model], context, async (context) => {
    const table = await getTable(session, data, context);
    if (!model.lasso) return addFittedShape(await buildDesign(table, model, context), context);
    // The lasso's λ changes nothing that `buildDesign` computes, so every λ shares one pass over the rows.
    const shared = await session
      .getCache(lassoDesigns)
      .get([data, { ...model, lasso: 1 }], context, (context) => buildDesign(table, model, context));
    const spec = { ...shared.recipe.spec, lasso: model.lasso };
    return addFittedShape({ ...shared, recipe: { ...shared.recipe, spec } }, context);
  });
}

export function getBestFit(session: Session, request: ModelRequest, context: TaskContext): Promise<BestFit> {
  session.setSources(request.data.sources);
  return session
    .getCache(bestFits)
    .get([request.data, request.model], context, async (context) =>
      findBestFit(await getDesign(session, request, context), context),
    );
}

/** @param scale whether the solver's θ belongs to the scaled terms or to the raw ones. */
export function getObjective(
  session: Session,
  request: ModelRequest,
  scale: boolean,
  context: TaskContext,
): Promise<Objective> {
  session.setSources(request.data.sources);
  return session
    .getCache(objectives)
    .get([request.data, request.model, scale], context, async (context) =>
      createObjective(await getDesign(session, request, context), scale, context),
    );
}
