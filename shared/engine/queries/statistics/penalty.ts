import {
  type CoefficientPaths,
  computeCoefficientPaths,
} from '../../../analysis/inference/coefficient-paths';
import type { CostCurve } from '../../../analysis/validation/cost-curve';
import {
  computeLassoCurve,
  type LassoRule,
  selectLassoPoints,
} from '../../../analysis/validation/lasso-curve';
import { createCurvePlan } from '../../../analysis/validation/splits';
import { InputError } from '../../../base/notice';
import type { TaskContext } from '../../../base/task-context';
import { NULL_MODEL_LAMBDA } from '../../../estimators/lasso/penalty-path';
import type { ModelSpec } from '../../../model/model-spec';
import { createLassoFix } from '../../../penalties/lasso';
import { hasL1Penalty } from '../../../penalties/registry';
import type { Figure } from '../../../plots/statistics/figure';
import { createLassoCurveFigure, createPathFigure } from '../../../plots/statistics/penalty-plots';
import type { ModelRequest } from '../../requests';
import { type CachedQuery, createBestFitQuery, getValidationPool } from '../../results/statistics';
import type { Session } from '../../session';
import { getFamily } from '../../../families/registry';
import { getDesign } from '../../results/fit';
import { getValidationPlan, type ValidationRequest } from '../../results/test-set';

/** A path or curve over the lasso's λ is the same at every λ, so it is cached under the one that is cheapest to fit. */
const toNullLassoModel = (model: ModelSpec): ModelSpec => ({
  ...model,
  firth: false,
  lasso: NULL_MODEL_LAMBDA,
});

const getPaths: CachedQuery<ModelRequest, CoefficientPaths> = createBestFitQuery(3, (design, _fit, context) =>
  computeCoefficientPaths(design, context),
);

/** The model must have ridge or the lasso. */
export async function getPathFigure(
  session: Session,
  { data, model }: ModelRequest,
  context: TaskContext,
): Promise<Figure> {
  // A path holds the family's shape at the model's own, which depends on λ.
  const isShared = hasL1Penalty(model) && !getFamily(model).shape;
  const paths = await getPaths(session, { data, model: isShared ? toNullLassoModel(model) : model }, context);
  return createPathFigure(paths, model[paths.variable]!);
}

const getCurve: CachedQuery<ValidationRequest, CostCurve> = createBestFitQuery(
  4,
  async (design, _fit, context, request, session) => {
    const { data, model } = request;
    const pool = await getValidationPool(session, { data, model }, context);
    const plan = createCurvePlan(await getValidationPlan(session, request, context), design.rowCount);
    const curve = await computeLassoCurve(design, pool, plan, context);
    const lasso = selectLassoPoints(curve).minimum?.value;
    if (!getFamily(model).shape || lasso === undefined) return curve;
    // Costs compare only at one shape. The null model's gives a first λ, whose own shape gives the curve.
    return computeLassoCurve(
      await getDesign(session, { data, model: { ...model, lasso } }, context),
      pool,
      plan,
      context,
    );
  },
);

export interface LassoValidation extends Partial<Record<LassoRule, number>> {
  curve: CostCurve;
  figure: Figure;
}

export async function getLassoValidation(
  session: Session,
  { data, model, validation, testSources }: ValidationRequest,
  context: TaskContext,
): Promise<LassoValidation> {
  const curve = await getCurve(
    session,
    { data, model: toNullLassoModel(model), validation, testSources },
    context,
  );
  const { minimum, oneError } = selectLassoPoints(curve);
  return { curve, figure: createLassoCurveFigure(curve), minimum: minimum?.value, oneError: oneError?.value };
}

/** The lasso's λ, by validation. */
export async function selectLassoStrength(
  session: Session,
  { rule, ...request }: ValidationRequest & { rule: LassoRule },
  context: TaskContext,
): Promise<number> {
  const { curve, minimum, [rule]: value } = await getLassoValidation(session, request, context);
  if (value !== undefined) return value;
  const cause =
    minimum === undefined
      ? (curve.emptyReason ?? 'The model cannot be fitted once rows are held out.')
      : 'A single split has no standard error. Use folds.';
  throw new InputError('lasso-not-validated', `Validation cannot choose λ. ${cause}`, [createLassoFix()]);
}
