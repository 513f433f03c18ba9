import { formatCount, formatList, formatQuantity } from '../../base/format';
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { addRoleColumns } from '../../design/derived-columns';
import { formatFormula } from '../../design/formula-spec';
import { selectRows } from '../../design/select-rows';
import { findBestFit } from '../../estimators/find-best-fit';
import { addFittedShape } from '../../estimators/shape';
import { buildDesign } from '../../model/build-design';
import type { ModelInfo } from '../../model/model-info';
import type { ModelSpec } from '../../model/model-spec';
import type { Table } from '../../table/table';
import { computeInference, type Inference } from '../inference/inference';
import { applyRobustCovariance } from '../inference/robust-errors';
import { findTestObstacle, type FitScore, getTestName, type NestedTest, testNestedFits } from './nested-test';
import { type FittedDesign, hasSameLikelihood, spansPredictors } from './nesting';
import { createCategoryCheck } from './subsets/term-space';
import { testRestriction } from './wald-test';

export interface NamedModel {
  name: string;
  model: ModelSpec;
}

export interface ComparedModel extends NamedModel {
  formula: string;
  inference: Inference;
  /** Models share it where their AIC and BIC are comparable. */
  likelihoodKey: string;
  /** Models share it where their costs are comparable. */
  costKey: string;
}

export interface ModelTest extends Omit<NestedTest, 'df'> {
  /** Indices of the two models, the smaller first where they are nested. */
  models: [number, number];
  df: number | null;
  statisticName: 'F' | 'χ²' | null;
  /** Whether it is a Wald test on the HC3 covariance of the larger model. */
  isRobust?: boolean;
  /** Why there is no test. */
  reason?: string;
}

export interface ModelComparison {
  rowCount: number;
  models: ComparedModel[];
  /** One for each model but the first: against the nearest earlier model that it can be tested with. */
  tests: ModelTest[];
  /** The models that cannot be fitted, which are left out. */
  failures: { name: string; message: string }[];
  notes: string[];
}

type FittedEntry = ComparedModel & FittedDesign;

/** A likelihood is a density of a continuous response and a probability of any other, where weights repeat rows. */
const getLikelihoodKey = ({ spec, responseKind }: ModelInfo): string =>
  JSON.stringify([spec.response, spec.trials, responseKind === 'continuous' || [spec.weights]]);

const getCostKey = ({ spec }: ModelInfo): string =>
  JSON.stringify([spec.response, spec.responseTransform, spec.trials, spec.weights, spec.family, spec.shape]);

/** The rows that every model can use. Undefined stands for all rows. */
async function findCommonRows(
  table: Table,
  models: NamedModel[],
  context: TaskContext,
): Promise<Int32Array | undefined> {
  let common: Int32Array | undefined;
  for (const { model } of models)
    common = (await selectRows(addRoleColumns(table, model), model, context, common)).rows ?? undefined;
  return common;
}

const scoreEntry = ({ fit, inference }: FittedEntry): FitScore => ({
  deviance: fit.deviance,
  logLikelihood: inference.statistics.logLikelihood ?? NaN,
  size: fit.theta.length,
});

async function testPair(
  entries: FittedEntry[],
  pair: [number, number],
  context: TaskContext,
): Promise<ModelTest> {
  const models = pair.toSorted(
    (a, b) => entries[a].fit.theta.length - entries[b].fit.theta.length,
  ) as typeof pair;
  const [smaller, larger] = models.map((index) => entries[index]);
  const decline = (reason: string): ModelTest => ({
    ...{ models, df: null, devianceChange: null, statisticName: null, statistic: null, pValue: null },
    reason,
  });
  const containsModel = async (outer: FittedEntry, inner: FittedEntry): Promise<boolean> =>
    hasSameLikelihood(outer.model, inner.model) &&
    !findTestObstacle(outer.fit) &&
    spansPredictors(outer, inner, context);

  const untestable = [smaller, larger].find(({ fit }) => findTestObstacle(fit));
  if (untestable) return decline(`in ${untestable.name}, ${findTestObstacle(untestable.fit)}`);
  if (!hasSameLikelihood(smaller.model, larger.model))
    return decline('they differ in their response, family, link or weights');
  if (!(await containsModel(larger, smaller)))
    return decline(
      (smaller.model.equation ?? larger.model.equation)
        ? 'an equation is tested only against itself with a parameter held fixed'
        : 'neither is nested in the other',
    );
  if (smaller.fit.theta.length === larger.fit.theta.length) return decline('they are the same model');
  if (larger.inference.isRobust && !larger.model.equation) {
    const fit = await applyRobustCovariance(larger.design, larger.fit, context);
    const test = await testRestriction(smaller, { ...larger, fit }, context);
    return test.statistic === null
      ? decline(`the robust covariance of ${larger.name} is singular`)
      : { models, statisticName: getTestName(fit), isRobust: true, ...test };
  }
  // As in R's `anova`, the dispersion is that of the largest model.
  let reference = larger;
  for (const entry of entries)
    if (entry.fit.theta.length > reference.fit.theta.length && (await containsModel(entry, larger)))
      reference = entry;
  const test = testNestedFits(scoreEntry(smaller), scoreEntry(larger), reference.fit);
  return test.statistic === null
    ? decline('they have no likelihood')
    : { models, statisticName: getTestName(reference.fit), ...test };
}

async function testModels(entries: FittedEntry[], context: TaskContext): Promise<ModelTest[]> {
  const tests: ModelTest[] = [];
  for (let index = 1; index < entries.length; index++) {
    const attempts: ModelTest[] = [];
    for (let earlier = index - 1; earlier >= 0 && attempts.every(({ reason }) => reason); earlier--)
      attempts.push(await testPair(entries, [earlier, index], context));
    tests.push(attempts.find(({ reason }) => !reason) ?? attempts[0]);
  }
  return tests;
}

/** "Model 1 and Model 2 | Model 3", or null where all the models share their `key`. */
export function describeGroups(models: ComparedModel[], key: 'likelihoodKey' | 'costKey'): string | null {
  const groups = [...new Set(models.map((model) => model[key]))].map((value) =>
    models.filter((model) => model[key] === value).map(({ name }) => name),
  );
  if (groups.length < 2) return null;
  const comparable = groups.filter(({ length }) => length > 1).map((names) => `between ${formatList(names)}`);
  return comparable.length > 0 ? `can be compared only ${comparable.join(', and ')}` : 'cannot be compared';
}

function listNotes(entries: FittedEntry[], maxRowCount: number): string[] {
  const { rowCount } = entries[0].design;
  const incomparable = describeGroups(entries, 'likelihoodKey');
  return [
    rowCount < maxRowCount &&
      `Each model is refitted to the ${formatQuantity(rowCount, 'row')} that all of them can use. Alone, one would use up to ${formatCount(maxRowCount)}.`,
    incomparable &&
      `AIC and BIC ${incomparable}: the models differ in their response or its weights, or one takes it as continuous and another as discrete.`,
    entries.some(({ model }) => model.responseTransform) &&
      'AIC and BIC are on the scale of the response before its transform. The other figures are on the scale of each model.',
    ...entries.map(({ name, fit, inference }) => {
      const obstacle = inference.statistics.aic === null && (findTestObstacle(fit) ?? 'it has no likelihood');
      return obstacle && `${name} has no AIC or BIC: ${obstacle}.`;
    }),
  ].filter((note) => typeof note === 'string');
}

/**
 * Fits the models to the rows that they all can use.
 * @param fitAlone gives a model's fit to its own rows.
 * @param robust whether the errors and tests are HC3, for each model that allows it.
 */
export async function compareModels(
  table: Table,
  models: NamedModel[],
  fitAlone: (model: ModelSpec) => Promise<FittedDesign>,
  robust: boolean,
  context: TaskContext,
): Promise<{ comparison: ModelComparison; fits: FittedDesign[] }> {
  const failures: ModelComparison['failures'] = [];
  async function fitEach<Model extends NamedModel>(
    list: Model[],
    fitModel: (model: Model) => Promise<FittedDesign>,
  ): Promise<(Model & FittedDesign)[]> {
    const fitted = [];
    for (const entry of list) {
      try {
        fitted.push({ ...entry, ...(await fitModel(entry)) });
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        failures.push({ name: entry.name, message: error.message });
      }
    }
    if (fitted.length > 0) return fitted;
    throw new InputError('not-compared', `${failures[0].name} cannot be fitted. ${failures[0].message}`);
  }

  const separate = await fitEach(models, ({ model }) => fitAlone(model));
  const rows = await findCommonRows(table, separate, context);
  const common = await fitEach(separate, async (entry) => {
    // Knots can depend on rows that a model drops, so all the models learn them again from the same rows.
    if (!rows) return entry;
    const design = await addFittedShape(await buildDesign(table, entry.model, context, rows), context);
    return { design, fit: await findBestFit(design, context) };
  });
  const entries: FittedEntry[] = [];
  for (const { name, model, design, fit } of common) {
    entries.push({
      ...{ name, model, design, fit },
      formula: model.equation?.text ?? formatFormula(model, createCategoryCheck(fit.recipe)),
      inference: await computeInference(design, fit, robust, context),
      likelihoodKey: getLikelihoodKey(fit.recipe),
      costKey: getCostKey(fit.recipe),
    });
  }
  const comparison = {
    rowCount: entries[0].design.rowCount,
    models: entries.map(({ name, model, formula, inference, likelihoodKey, costKey }) => ({
      name,
      model,
      formula,
      inference,
      likelihoodKey,
      costKey,
    })),
    tests: await testModels(entries, context),
    failures,
    notes: listNotes(entries, Math.max(...separate.map(({ design }) => design.rowCount))),
  };
  return { comparison, fits: entries };
}
