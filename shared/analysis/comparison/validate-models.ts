import type { TaskContext } from '../../base/task-context';
import { formatQuantity } from '../../base/format';
import { createSplitPopulation, getErrorMeasure } from '../validation/model-scorer';
import { scoreSplits } from '../validation/score-splits';
import type { ValidationPlan } from '../validation/splits';
import { describeSplits } from '../validation/validate';
import { type ComparedModel, describeGroups } from './compare-models';
import type { FittedDesign } from './nesting';

export interface HeldOutScore {
  cost: number;
  measure?: { label: string; value: number; isFraction?: boolean };
}

export interface ComparedValidation {
  /** One for each model; null where it cannot be validated. */
  scores: (HeldOutScore | null)[];
  notes: string[];
}

/** Keeps the test rows that every plan can score. */
function shareTestRows(plans: ValidationPlan[]): ValidationPlan[] {
  if (!plans[0].testSet) return plans;
  const rows = plans
    .map(({ testSet }) => testSet!.rows)
    .reduce((common, own) => {
      const members = new Set(own);
      return common.filter((row) => members.has(row));
    });
  return plans.map((plan) => ({ ...plan, testSet: { ...plan.testSet!, rows, notes: [] } }));
}

/**
 * Scores models that have the same rows on the same splits, which are stratified by the first model's classes.
 * @param ownPlans one for each model, differing only in the columns of their test sets.
 */
export async function validateModels(
  models: ComparedModel[],
  fits: FittedDesign[],
  ownPlans: ValidationPlan[],
  context: TaskContext,
): Promise<ComparedValidation> {
  const plans = shareTestRows(ownPlans);
  const population = await createSplitPopulation(fits[0].design, fits[0].fit, context);
  const incomparable = describeGroups(models, 'costKey');
  const result: ComparedValidation = {
    scores: [],
    notes: [
      `Every model has the same held-out rows. ${describeSplits(plans[0], population)}`,
      ...(incomparable
        ? [
            `Held-out costs ${incomparable}: the models differ in their response, its transform, weights, family or shape parameter.`,
          ]
        : []),
    ],
  };
  for (const [index, { design, fit }] of fits.entries()) {
    const { name, model } = models[index];
    const { isScored, failure, heldOut, separatedRowCount } = await scoreSplits(
      design,
      fit,
      population,
      plans[index],
      context,
    );
    const measure = getErrorMeasure(model);
    const unscoredCount = heldOut.unscoredCount + separatedRowCount;
    result.scores.push(
      isScored
        ? {
            cost: heldOut.cost,
            ...(measure && {
              measure: {
                label: measure.label,
                isFraction: measure.isFraction,
                value: measure.compute(heldOut),
              },
            }),
          }
        : null,
    );
    if (!isScored)
      result.notes.push(`${name} cannot be validated. ${failure?.message ?? 'It predicts no held-out row.'}`);
    else if (unscoredCount > 0)
      result.notes.push(
        `${name} has no prediction for ${formatQuantity(unscoredCount, 'held-out row')}, so its scores are not of quite the same rows.`,
      );
  }
  return result;
}
