import type { CurvePoint, CurveVariable } from '../../../analysis/validation/cost-curve';
import { computeLearningCurve } from '../../../analysis/validation/learning-curve';
import {
  computeSettingCurve,
  createSettingChange,
  findBestCurvePoint,
} from '../../../analysis/validation/setting-curve';
import { createCurvePlan } from '../../../analysis/validation/splits';
import { validateModel, type Validation } from '../../../analysis/validation/validate';
import type { ModelSpec } from '../../../model/model-spec';
import type { Figure } from '../../../plots/statistics/figure';
import { formatSetting, createValidationFigure } from '../../../plots/statistics/validation-plots';
import { createBestFitQuery, type CachedQuery, getValidationPool } from '../../results/statistics';
import { getValidationPlan, type ValidationRequest } from '../../results/test-set';

export const getValidation: CachedQuery<ValidationRequest, Validation> = createBestFitQuery(
  8,
  async (design, fit, context, request, session) => {
    const { data, model } = request;
    const pool = await getValidationPool(session, { data, model }, context);
    return validateModel(design, fit, pool, await getValidationPlan(session, request, context), context);
  },
);

interface ValidationCurve {
  points: CurvePoint[];
  figure: Figure;
  /** The setting that does best on held-out rows. A learning curve has none to adopt. */
  best: { name: string; change: Partial<ModelSpec>; isInUse: boolean } | null;
}

export const getValidationCurve: CachedQuery<ValidationRequest & { over: CurveVariable }, ValidationCurve> =
  createBestFitQuery(24, async (design, _fit, context, request, session) => {
    const { data, model, over } = request;
    const pool = await getValidationPool(session, { data, model }, context);
    const plan = createCurvePlan(await getValidationPlan(session, request, context), design.rowCount);
    const curve = await (over === 'rows'
      ? computeLearningCurve(design, pool, plan, context)
      : computeSettingCurve(design, pool, plan, over, context));
    const value = findBestCurvePoint(curve)?.value;
    return {
      points: curve.points,
      figure: createValidationFigure(curve, over),
      best:
        over === 'rows' || value === undefined
          ? null
          : {
              name: formatSetting(over, value),
              change: createSettingChange(over, value),
              isInUse: value === model[over],
            },
    };
  });
