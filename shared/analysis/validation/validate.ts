import { formatQuantity, formatCount, formatNumber } from '../../base/format';
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { type BestFit, computeExplainedFraction } from '../../estimators/best-fit';
import type { Design } from '../../model/design';
import type { ModelChange, ModelSpec } from '../../model/model-spec';
import { buildDesign } from '../../model/build-design';
import { createTermsChange } from '../../design/formula-spec';
import { findBestFit } from '../../estimators/find-best-fit';
import { listUnrestrictedLinkFixes } from '../../objective/valid-start';
import { getFamily, getLink } from '../../families/registry';
import { sumClassWeights } from '../../objective/multiclass/class-null-model';
import { listFirthFixes } from '../../penalties/registry';
import { createRidgeFix } from '../../penalties/ridge';
import { isExactFit } from '../diagnostics/row-diagnostics';
import { formatPercentage } from '../inference/format-statistics';
import { getResponseName } from '../inference/describe-response';
import { createCurvePlan, getSplitLayout, type SplitPopulation, type ValidationPlan } from './splits';
import { getErrorMeasure, type ScoreAccumulator, type ModelScorer } from './model-scorer';
import { scoreSplits } from './score-splits';

export interface ValidationScore {
  label: string;
  training: number;
  heldOut: number;
  isFraction?: boolean;
}

export interface Validation {
  scores: ValidationScore[];
  /** The interpretation of the scores. */
  verdict: string;
  /** How the rows were split. */
  method: string;
  /** Whether the curves use fewer folds. */
  reducesCurveFolds: boolean;
}

/** The relative difference below which two costs are reported as similar. */
const SIMILAR_COST_TOLERANCE = 0.1;
/**
 * Overfitting requires both: this ratio of held-out to training cost, and losing this fraction of the gain over the
 * null model.
 */
const OVERFITTING = { costRatio: 1.5, lostGain: 1 / 2 };

function createValidationError({ failure, heldOut }: ModelScorer, spec: ModelSpec): InputError<ModelChange> {
  if (!failure && heldOut.weight > 0)
    return new InputError(
      'not-validated',
      `The held-out cost is infinite: with the ${getLink(spec).name} link, some held-out row gets no finite mean within the response’s range.`,
      listUnrestrictedLinkFixes(spec),
    );
  if (failure?.code !== 'separated') {
    const message = failure
      ? `The model cannot be fitted once rows are held out. ${failure.message}`
      : 'The model cannot be validated: each held-out row has a category that the training rows lack, or is like rows that are separated in them.';
    return new InputError('not-validated', message);
  }
  return new InputError(
    'not-validated',
    'Once rows are held out, a boundary separates most of the rest, so they have no best fit to validate. A penalty gives them one.',
    [createRidgeFix(), ...listFirthFixes(spec)],
  );
}

/** `nullCost` is the held-out cost of the intercept alone, or Infinity where it cannot alter the verdict. */
function compareCosts(training: number, heldOut: number, nullCost: number): string {
  const ratio = heldOut / training;
  const nullModelNote = heldOut >= nullCost ? ' Ignoring the predictors would do no worse.' : '';
  if (!(Math.abs(ratio - 1) > SIMILAR_COST_TOLERANCE))
    return `The model does about as well there as on its training rows.${nullModelNote}`;
  const size =
    ratio > 1000
      ? 'over 1,000 times as high as'
      : ratio >= 2
        ? `${formatNumber(ratio, 2)} times as high as`
        : `${Math.round(100 * Math.abs(ratio - 1))}% ${ratio > 1 ? 'higher' : 'lower'} than`;
  const comparison = `The model’s cost there is ${size} on its training rows`;
  if (ratio <= OVERFITTING.costRatio || nullCost === Infinity) return `${comparison}.${nullModelNote}`;
  return heldOut - training > OVERFITTING.lostGain * (nullCost - training)
    ? `${comparison}: a sign of overfitting.${nullModelNote}`
    : `${comparison}, but it keeps most of its advantage over ignoring the predictors.`;
}

function describeExpectation(heldOut: ScoreAccumulator, design: Design): string {
  const { spec, classLevels } = design.recipe;
  const {
    response: { mean },
    totalWeight,
  } = design.sums;
  const measure = getErrorMeasure(spec);
  if (classLevels) {
    const baseline = Math.max(...sumClassWeights(design)) / totalWeight;
    return `On new rows, expect to classify ${formatPercentage(measure!.compute(heldOut))} correctly, against ${formatPercentage(baseline)} for always naming the commonest class.`;
  }
  if (!measure) return `On new rows, expect a cost of about ${formatNumber(heldOut.cost, 3)}.`;
  return measure.isFraction
    ? `On new rows, expect to classify ${formatPercentage(measure.compute(heldOut))} correctly at a threshold of 0.5, against ${formatPercentage(Math.max(mean, 1 - mean))} for always naming the commoner class.`
    : `On new rows, expect to miss ${getResponseName(spec)} by about ${formatNumber(measure.compute(heldOut), 3)}.`;
}

/** How `plan` splits the rows. */
export function describeSplits(plan: ValidationPlan, { rows, strata }: SplitPopulation): string {
  const { cumulativeSizes, splitCount } = getSplitLayout(plan, rows.length);
  const allRows = formatQuantity(rows.length, 'row');
  const balance = strata ? ' Each part keeps the balance of the classes.' : '';
  const { testSet } = plan;
  if (testSet) {
    const scored = `${formatQuantity(testSet.rows.length, 'row')} of the test set, ${testSet.name}`;
    return [`The model is fitted to ${allRows} and scored on ${scored}.`, ...testSet.notes].join(' ');
  }
  if (plan.method === 'hold-out')
    return `Of ${allRows}, ${formatCount(cumulativeSizes[0])} are held out at random while the model is fitted to the rest.${balance}`;
  return splitCount === rows.length
    ? `Each of the ${allRows} is held out in turn while the model is fitted to the rest.`
    : `The ${allRows} are dealt at random into ${formatCount(splitCount)} folds. Each is held out in turn while the model is fitted to the rest.${balance}`;
}

function describeMethod(
  plan: ValidationPlan,
  population: SplitPopulation,
  { heldOut: { unscoredCount }, separatedRowCount }: ModelScorer,
): string {
  return [
    describeSplits(plan, population),
    'Scaling is learnt from the training rows alone.',
    unscoredCount > 0 &&
      `Not scored, for a category that the training rows lacked: ${formatQuantity(unscoredCount, 'row')}.`,
    separatedRowCount > 0 &&
      `Not scored, since the training rows like them all had one outcome, which leaves no finite estimate: ${formatQuantity(separatedRowCount, 'row')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Scores the model on held-out rows, as `plan` specifies. */
export async function validateModel(
  design: Design,
  fit: BestFit,
  population: SplitPopulation,
  plan: ValidationPlan,
  context: TaskContext,
): Promise<Validation> {
  const {
    table,
    recipe: { spec },
    sums,
  } = design;
  const scorer = await scoreSplits(design, fit, population, plan, context);
  if (!scorer.isScored) throw createValidationError(scorer, spec);

  // The costs of an exact fit are rounding error, whose ratio means nothing.
  const isRoundingError =
    isExactFit(fit) && scorer.heldOut.cost <= 1e-20 * (sums.response.squares / sums.totalWeight);
  const [trainingCost, heldOutCost] = isRoundingError ? [0, 0] : [scorer.training.cost, scorer.heldOut.cost];
  const outperformsNullModel =
    spec.intercept &&
    heldOutCost <= (1 + SIMILAR_COST_TOLERANCE) * trainingCost &&
    (computeExplainedFraction(fit) ?? 1) > SIMILAR_COST_TOLERANCE;
  async function scoreNullModel(): Promise<ModelScorer> {
    const nullSpec = { ...spec, ...createTermsChange(spec, []), intercept: true, equation: undefined };
    const nullDesign = await buildDesign(table, nullSpec, context, population.rows);
    return scoreSplits(nullDesign, await findBestFit(nullDesign, context), population, plan, context);
  }
  const nullScorer = outperformsNullModel || spec.predictors.length === 0 ? null : await scoreNullModel();
  const nullCost = nullScorer?.isScored ? nullScorer.heldOut.cost : Infinity;

  const measures = [
    {
      label: getFamily(spec).shape?.isCounted ? 'Cost J, with the shape’s part' : 'Cost J',
      compute: ({ cost }: ScoreAccumulator) => cost,
    },
    getErrorMeasure(spec) ?? [],
  ].flat();
  return {
    scores: measures.map(({ compute, ...measure }) => ({
      ...measure,
      training: compute(scorer.training),
      heldOut: compute(scorer.heldOut),
    })),
    verdict: `${describeExpectation(scorer.heldOut, design)} ${compareCosts(trainingCost, heldOutCost, nullCost)}`,
    method: describeMethod(plan, population, scorer),
    reducesCurveFolds: createCurvePlan(plan, design.rowCount) !== plan,
  };
}
