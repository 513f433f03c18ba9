import { overrideProgress } from '../../base/fixed-progress';
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { getVariableColumn } from '../../design/derived-columns';
import { listAllVariables, listInputs } from '../../design/design-info';
import type { BestFit } from '../../estimators/best-fit';
import { findBestFit } from '../../estimators/find-best-fit';
import { getFamily, getLink } from '../../families/registry';
import { isIndicator } from '../../formula/factors/indicator';
import type { Term } from '../../formula/term-spec';
import type { Design } from '../../model/design';
import type { ModelChange, ModelSpec } from '../../model/model-spec';
import { rebuildDesign } from '../../model/rebuild-design';
import { getPenalty } from '../../penalties/registry';
import type { Coefficient } from '../inference/coefficients';
import { describeModelledEvent, getResponseName } from '../inference/describe-response';
import type { Inference } from '../inference/inference';
import { sumValues } from '../../numeric/vectors';
import { type Cases, countLevels, findIndicatorLevels, getVariableLabel, listCases } from './cases';

export interface EstimateRow {
  /** The class whose coefficient it is, where each has its own. */
  class?: string;
  /** The variable's label or name, or else the label of a term that is not the variable itself. */
  name: string;
  level?: string;
  caseCount: number;
  /** Those of the modelled class, where the response has two. */
  eventCount: number | null;
  /** Crude, then adjusted. Null for a reference level. */
  estimates: [Coefficient, Coefficient] | null;
}

export interface CrudeEstimates extends Pick<
  Inference,
  'ratioName' | 'confidenceLevel' | 'isRobust' | 'intervalMethod'
> {
  rows: EstimateRow[];
  /** What the estimates are of: "low is 1". */
  outcome: string;
  caseCount: number;
  rowsDropped: number;
  /** What each class is compared with. */
  referenceClass?: string;
  /** Whether some predictor is in an interaction, and whether one has several terms of its own. */
  hasInteractions: boolean;
  hasCurves: boolean;
  /** The crude models whose intervals are of another kind than the adjusted model's. */
  fallbackNames: string[];
}

function describeOutcome({ recipe, table }: Design): string {
  const { classes, responseKind } = recipe;
  const spec = { ...recipe.spec, response: getVariableLabel(table, recipe.spec.response) };
  const { effect, linearPredictor } = getLink(spec).labels;
  const scale = linearPredictor && !effect ? `, on the scale of the ${linearPredictor}` : '';
  if (classes) return describeModelledEvent({ ...recipe, spec }) + scale;
  return `${responseKind === 'ordinal' ? 'a higher level of ' : ''}${getResponseName(spec)}${scale}`;
}

function checkModel(spec: ModelSpec): void {
  const penalty = getPenalty(spec);
  if (spec.equation)
    throw new InputError('no-term-list', 'An equation has parameters, not terms to fit one at a time.');
  if (penalty && !penalty.allowsStandardErrors)
    throw new InputError(
      'no-crude-estimates',
      `With ${penalty.label} the estimates are pulled towards 0 on purpose, so they have no intervals and cannot be compared with crude ones.`,
    );
  if (!spec.intercept)
    throw new InputError<ModelChange>(
      'no-crude-estimates',
      'A crude estimate compares with a baseline, and the model has no intercept.',
      [{ label: 'Include the intercept', change: { model: { intercept: true } } }],
    );
}

type RowLabel = Omit<EstimateRow, 'class' | 'estimates'>;

/** Names and counts a term's row and, for the first term of a category, the row of its reference level. */
function createRowLabeller(
  { recipe, table, rows }: Design,
  cases: Cases,
): (term: Term) => { own: RowLabel; reference?: RowLabel } {
  const eventGroup = recipe.classes ? cases.groupNames.indexOf(recipe.classes[1]) : -1;
  const levelCounts = new Map<number, number[][]>();
  const createLabel = (name: string, counts: number[], level?: string): RowLabel => ({
    name,
    level,
    caseCount: sumValues(counts),
    eventCount: counts[eventGroup] ?? null,
  });
  return ({ label, factors: [factor, ...others] }) => {
    const {
      column: columnName,
      transform,
      levels: categoryLevels,
    } = listAllVariables(recipe)[factor.variable];
    const name = getVariableLabel(table, columnName);
    const column = getVariableColumn(recipe, table, factor.variable);
    const isPlain = others.length === 0 && (isIndicator(factor) || (factor.power === 1 && !transform));
    const levels = isPlain && (categoryLevels ?? findIndicatorLevels(column, rows));
    if (!levels) return { own: createLabel(label === columnName ? name : label, cases.totals) };
    const isFirst = !levelCounts.has(factor.variable);
    if (isFirst) levelCounts.set(factor.variable, countLevels(cases, column, levels));
    const labelLevel = (index: number): RowLabel =>
      createLabel(name, levelCounts.get(factor.variable)![index], levels[index]);
    return {
      own: labelLevel(isIndicator(factor) ? levels.indexOf(factor.level) : 1),
      reference: isFirst ? labelLevel(0) : undefined,
    };
  };
}

/**
 * Each term's estimate in the model, beside that in a model of only the terms that read no other predictor. All
 * have the model's rows, offset, weights and knots.
 */
export async function computeCrudeEstimates(
  design: Design,
  adjusted: Inference,
  infer: (design: Design, fit: BestFit, context: TaskContext) => Promise<Inference>,
  context: TaskContext,
): Promise<CrudeEstimates> {
  const { recipe, rowsDropped } = design;
  checkModel(recipe.spec);
  const allTerms = [...recipe.terms];
  for (const term of recipe.redundantTerms) allTerms.splice(term.position, 0, term);
  const terms = allTerms.filter(({ factors }) => factors.length > 0);
  const listTermInputs = ({ factors }: Term): number[] =>
    listInputs(
      recipe,
      factors.map(({ variable }) => variable),
    );

  const { ratioName, confidenceLevel, isRobust, intervalMethod } = adjusted;
  const cases = listCases(design);
  const listRowLabels = createRowLabeller(design, cases);
  const crudeModels = new Map<string, Inference>();
  const rowsByClass = new Map(adjusted.terms.map((term) => [term.class, [] as EstimateRow[]]));
  const fallbackNames: string[] = [];
  for (const [index, term] of terms.entries()) {
    const inputs = listTermInputs(term);
    const { own, reference } = listRowLabels(term);
    let crude = crudeModels.get(inputs.join());
    if (!crude) {
      const fitContext = overrideProgress(context, 'Fitting the crude models', () => index / terms.length);
      const keepsTerm = (other: Term): boolean =>
        listTermInputs(other).every((input) => inputs.includes(input));
      const subset = await rebuildDesign(design, fitContext, { keepsTerm });
      crude = await infer(subset, await findBestFit(subset, fitContext), fitContext);
      crudeModels.set(inputs.join(), crude);
      if (crude.intervalMethod !== intervalMethod || crude.isRobust !== isRobust)
        fallbackNames.push(own.name);
    }
    for (const [className, rows] of rowsByClass) {
      const [crudeEstimate, adjustedEstimate] = [crude, adjusted].map((inference) =>
        inference.terms.find((other) => other.name === term.name && other.class === className)!,
      );
      if (reference) rows.push({ ...reference, class: className, estimates: null });
      // A term that is redundant in its crude model, which omits it, is redundant in the whole model too.
      rows.push({
        ...own,
        class: className,
        estimates: [crudeEstimate ?? adjustedEstimate, adjustedEstimate],
      });
    }
  }

  const curveInputs = terms
    .filter(({ factors }) => factors.length === 1 && !isIndicator(factors[0]))
    .map((term) => listTermInputs(term).join());
  return {
    ...{ ratioName, confidenceLevel, isRobust, intervalMethod, rowsDropped, fallbackNames },
    outcome: describeOutcome(design),
    rows: [...rowsByClass.values()].flat(),
    caseCount: sumValues(cases.totals),
    referenceClass:
      getFamily(recipe.spec).classLoss?.coding === 'reference' ? recipe.classLevels![0] : undefined,
    hasInteractions: terms.some(({ factors }) => factors.length > 1),
    hasCurves: new Set(curveInputs).size < curveInputs.length,
  };
}
