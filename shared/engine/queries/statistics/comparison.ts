import type { ModelComparison } from '../../../analysis/comparison/compare-models';
import type { SelectionSettings } from '../../../analysis/comparison/comparison-settings';
import { type Selection, selectModel } from '../../../analysis/comparison/select-model';
import type { TaskContext } from '../../../base/task-context';
import type { DataRequest } from '../../requests';
import { type ComparisonRequest, getCommonFits } from '../../results/comparison';
import { type CachedQuery, createBestFitQuery } from '../../results/statistics';
import type { Session } from '../../session';
import { type ComparedValidation, validateModels } from '../../../analysis/comparison/validate-models';
import { getValidationPlan, type ValidationRequest } from '../../results/test-set';

export const getSelection: CachedQuery<DataRequest & SelectionSettings, Selection> = createBestFitQuery(
  6,
  (design, fit, context, request) => selectModel(design, fit, request, context),
);

export async function getComparison(
  session: Session,
  request: ComparisonRequest,
  context: TaskContext,
): Promise<ModelComparison> {
  return (await getCommonFits(session, request, context)).comparison;
}

/** The scores of the models that `getComparison` lists, on the same held-out rows. */
export async function getComparedValidation(
  session: Session,
  request: ComparisonRequest & Omit<ValidationRequest, 'model'>,
  context: TaskContext,
): Promise<ComparedValidation> {
  const { comparison, fits } = await getCommonFits(session, request, context);
  const plans = [];
  for (const { model } of comparison.models)
    plans.push(await getValidationPlan(session, { ...request, model }, context));
  return validateModels(comparison.models, fits, plans, context);
}
