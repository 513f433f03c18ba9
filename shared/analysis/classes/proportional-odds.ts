/**
 * Brant's (1990) test of proportional odds: a logistic model is fitted to each split of the ordered classes, and a
 * Wald test asks whether their slopes are equal.
 */

import { Matrix, solve } from 'ml-matrix';
import { formatNumber } from '../../base/format';
import type { TaskContext } from '../../base/task-context';
import { createUnitConverter } from '../../design/basis';
import { readCrossProducts } from '../../design/blocks/cross-products';
import { reweightedPass } from '../../design/blocks/evaluation-pass';
import { sumOverRows } from '../../design/blocks/row-pass';
import { formatShortList } from '../../design/columns';
import type { BestFit } from '../../estimators/best-fit';
import { findBestFit } from '../../estimators/find-best-fit';
import { evaluateModel } from '../../estimators/fitted-model/evaluate';
import { readClasses, toSinglePredictorInfo } from '../../estimators/fitted-model/evaluate-classes';
import { logit } from '../../families/links/logit';
import type { Design } from '../../model/design';
import { computeChiSquaredTail } from '../../numeric/distributions';
import { toDoubleDoubleArray } from '../../numeric/double-double';
import { sumClassWeights } from '../../objective/multiclass/class-null-model';
import { getPenalty } from '../../penalties/registry';
import { formatPValue } from '../inference/format-statistics';

export interface ProportionalOddsCheck {
  /** The test of all the slopes, then one for each. Empty where the check cannot be made. */
  tests: { name: string; label: string; statistic: number; df: number; pValue: number }[];
  /** For each threshold, the slopes of its own logistic model. */
  splitSlopes: number[][];
  /** The result, or why there is none. */
  verdict: string;
}

/** The covariance of all the splits' slopes is dense. */
const MAX_SPLIT_SLOPES = 300;
const LABEL = 'Checking proportional odds';

const createUnavailableCheck = (reason: string): ProportionalOddsCheck => ({
  tests: [],
  splitSlopes: [],
  verdict: `Proportional odds are not checked: ${reason}.`,
});

/** The logistic model of whether a row's class is above the class at `threshold`. */
function createSplitDesign(design: Design, threshold: number, context: TaskContext): Design {
  const { recipe, source, sums } = design;
  const { classValues, ...outcome } = source.outcome!;
  const values = new Float64Array(context.threads.allocate(8 * outcome.values.length));
  outcome.values.forEach((value, row) => (values[row] = Number(classValues!.indexOf(value) > threshold)));
  const mean =
    sumClassWeights(design)
      .slice(threshold + 1)
      .reduce((a, b) => a + b) / sums.totalWeight;
  return {
    ...design,
    recipe: { ...toSinglePredictorInfo(recipe), responseKind: 'binary', classes: ['0', '1'] },
    source: { ...source, outcome: { ...outcome, values, modelled: 1 } },
    sums: { ...sums, response: { ...sums.response, mean, minimum: 0, maximum: 1 } },
  };
}

/** The covariance of the basis coefficients of splits k and l ≥ k, at [k][l − k]. */
async function computeSplitCovariances(
  design: Design,
  fits: BestFit[],
  context: TaskContext,
): Promise<Matrix[][]> {
  const { recipe, table, rows, rowCount, source } = design;
  const size = source.termCount;
  const { getWeight } = readClasses(recipe, table, rows);
  const inverses = fits.map(({ basis }) => {
    const factor = new Matrix(
      basis.whitening!.map((row) => [...row, ...Array<number>(size - row.length).fill(0)]),
    );
    return factor.transpose().mmul(factor);
  });
  const means: Float64Array[] = [];
  for (const fit of fits)
    means.push((await evaluateModel(fit, table, context, { rows })).linearPredictor.map(logit.invert));
  const rowWeights = new Float64Array(context.threads.allocate(8 * rowCount));
  const covariances: Matrix[][] = fits.map(() => []);
  for (let k = 0; k < fits.length; k++) {
    for (let l = k; l < fits.length; l++) {
      for (let row = 0; row < rowCount; row++)
        rowWeights[row] = getWeight(row) * means[l][row] * (1 - means[k][row]);
      const totals = await sumOverRows(reweightedPass, { source, rowWeights, slices: 1 }, context, LABEL);
      const products = Matrix.from1DArray(size, size, readCrossProducts(totals, 0, size).high);
      covariances[k].push(inverses[k].mmul(products).mmul(inverses[l]));
    }
  }
  return covariances;
}

/** The Wald statistic for the hypothesis that `contrast`·β is the same in every split. */
function computeWaldStatistic(contrast: Matrix, fits: BestFit[], covariances: Matrix[][]): number {
  const { rows: count } = contrast;
  const getCovariance = (k: number, l: number): Matrix =>
    contrast
      .mmul(k <= l ? covariances[k][l - k] : covariances[l][k - l].transpose())
      .mmul(contrast.transpose());
  const estimates = fits.map(({ basis }) => contrast.mmul(Matrix.columnVector(basis.coefficients)));
  const differences = Matrix.columnVector(
    estimates.slice(1).flatMap((estimate) => Matrix.sub(estimate, estimates[0]).to1DArray()),
  );
  const covariance = Matrix.zeros(differences.rows, differences.rows);
  for (let k = 1; k < fits.length; k++) {
    for (let l = 1; l < fits.length; l++) {
      const block = getCovariance(k, l)
        .sub(getCovariance(k, 0))
        .sub(getCovariance(0, l))
        .add(getCovariance(0, 0));
      covariance.setSubMatrix(block, (k - 1) * count, (l - 1) * count);
    }
  }
  return differences.dot(solve(covariance, differences, true));
}

function describeTests([overall, ...terms]: ProportionalOddsCheck['tests']): string {
  const result = `Brant’s test gives χ² = ${formatNumber(overall.statistic)} on ${overall.df} df, with a p-value of ${formatPValue(overall.pValue)}`;
  if (overall.pValue >= 0.05)
    return `${result}: no evidence that the slopes differ from one threshold to another.`;
  const labels = terms.filter(({ pValue }) => pValue < 0.05).map(({ label }) => label);
  return `${result}: the slopes differ between thresholds${labels.length > 0 ? `, for ${formatShortList(labels)}` : ''}, so the odds are not proportional. A multinomial model does not assume that they are.`;
}

export async function checkProportionalOdds(
  design: Design,
  context: TaskContext,
): Promise<ProportionalOddsCheck> {
  const { recipe, frame } = design;
  const { terms } = recipe;
  const [classLevels, penalty] = [recipe.classLevels!, getPenalty(recipe.spec)];
  const [splitCount, slopeCount] = [classLevels.length - 1, terms.length - 1];
  if (splitCount < 2 || slopeCount === 0)
    return createUnavailableCheck('that takes three classes and a predictor');
  if (penalty) return createUnavailableCheck(`the test does not apply with ${penalty.label}`);
  if (splitCount * slopeCount > MAX_SPLIT_SLOPES)
    return createUnavailableCheck(
      `a slope for every term and threshold would make more than ${MAX_SPLIT_SLOPES}`,
    );
  const fits: BestFit[] = [];
  for (let threshold = 0; threshold < splitCount; threshold++) {
    fits.push(await findBestFit(createSplitDesign(design, threshold, context), context));
    if (fits[threshold].status !== 'converged')
      return createUnavailableCheck(
        `the classes above ${classLevels[threshold]} are separated from the others, so that split has no slopes of its own`,
      );
  }

  const covariances = await computeSplitCovariances(design, fits, context);
  const identity = Matrix.eye(terms.length).to2DArray();
  const convert = createUnitConverter(terms, frame);
  const conversion = new Matrix(
    identity.map((unit) => [...convert(toDoubleDoubleArray(unit)).high]),
  ).transpose();
  const tests = [
    { name: 'all', label: 'All terms', contrast: new Matrix(identity.slice(1)) },
    ...terms.slice(1).map(({ name, label }, j) => {
      const contrast = conversion.getRowVector(j + 1);
      return { name, label, contrast: contrast.div(contrast.norm()) };
    }),
  ].map(({ contrast, ...names }) => {
    const [statistic, df] = [
      computeWaldStatistic(contrast, fits, covariances),
      contrast.rows * (splitCount - 1),
    ];
    return { ...names, statistic, df, pValue: computeChiSquaredTail(Math.max(0, statistic), df) };
  });
  // The splits are fitted apart, so their probabilities can cross and make the covariance indefinite.
  if (!tests.every(({ statistic }) => statistic >= 0))
    return createUnavailableCheck('the rows are too few for the test');
  return { tests, splitSlopes: fits.map(({ theta }) => theta.slice(1)), verdict: describeTests(tests) };
}
