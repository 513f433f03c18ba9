import type { TermTests } from '../../analysis/comparison/term-tests';
import type { DerivedEstimates } from '../../analysis/inference/derived-estimate';
import { getResponseName } from '../../analysis/inference/describe-response';
import {
  formatBounds,
  formatConfidenceLevel,
  formatPValue,
} from '../../analysis/inference/format-statistics';
import { getFamily, getLink, isLeastSquares } from '../../families/registry';
import type { ModelSpec } from '../../model/model-spec';
import { createNumberCell, createTextCell, listNotes, type ResultTable } from './result-table';

export function createTermTestTable(
  { statisticName, isRobust, tests }: TermTests,
  model: ModelSpec,
  robust = false,
): ResultTable {
  // A likelihood-ratio statistic is itself the change in deviance.
  const changeHeadings =
    statisticName === 'F' && !isRobust ? [isLeastSquares(model) ? 'Sum of squares' : 'Deviance'] : [];
  const classicalKind = statisticName === 'F' ? 'F' : 'likelihood-ratio';
  const kind = isRobust ? 'Wald tests with robust (HC3) errors' : `${classicalKind} tests`;
  return {
    title: 'Tests of the terms',
    header: ['Term', ...changeHeadings, 'df', statisticName, 'p'],
    rows: tests.map(({ name, devianceChange, df, statistic, pValue }) => [
      createTextCell(name),
      ...changeHeadings.map(() => createNumberCell(devianceChange)),
      createNumberCell(df),
      createNumberCell(statistic),
      createNumberCell(pValue, formatPValue),
    ]),
    notes: listNotes(
      tests.length === 0
        ? 'The model has no term to test.'
        : `Type II ${kind}: what each term adds to all the others, leaving out any interaction that contains it. A category or a spline is tested whole.`,
      tests.some(({ df }) => df === 0) &&
        'A term with 0 degrees of freedom adds nothing that the others lack.',
      robust && !isRobust && 'These tests are classical: robust ones need HC3 errors and no redundant term.',
    ),
  };
}

function createEstimateTable(
  title: string,
  nameHeading: string,
  explanation: string,
  { rows, statisticName, confidenceLevel, isRobust }: DerivedEstimates,
): ResultTable {
  const level = formatConfidenceLevel(confidenceLevel);
  const hasErrors = rows.some(({ standardError }) => standardError !== null);
  const columnCount = hasErrors ? undefined : 2;
  const errorHeading = isRobust ? 'Standard error (HC3)' : 'Standard error';
  return {
    title,
    header: [
      nameHeading,
      'Estimate',
      errorHeading,
      statisticName,
      'p',
      `${level} lower`,
      `${level} upper`,
    ].slice(0, columnCount),
    rows: rows.map(({ name, estimate, standardError, statistic, pValue, confidenceInterval: interval }) =>
      [
        createTextCell(name),
        ...[estimate, standardError, statistic].map((value) => createNumberCell(value)),
        createNumberCell(pValue, formatPValue),
        ...[0, 1].map((end) => createNumberCell(interval?.[end], () => formatBounds(interval!)[end])),
      ].slice(0, columnCount),
    ),
    notes: listNotes(
      explanation,
      !hasErrors &&
        rows.some(({ estimate }) => estimate !== null) &&
        'This fit has no classical errors, so there are no tests or intervals.',
      ...rows.map(({ name, reason }) => reason && `No estimate for ${name}: ${reason.replace(/\.?$/, '.')}`),
    ),
  };
}

export function createContrastTable(estimates: DerivedEstimates, model: ModelSpec): ResultTable {
  const { linearPredictor } = getLink(model).labels;
  const scale = linearPredictor ? `, on the scale of the ${linearPredictor}` : '';
  const explanation = `Each is a sum of multiples of the coefficients${scale}, tested against 0. An equation is its left side minus its right. No allowance is made for testing several.`;
  return createEstimateTable('Contrasts', 'Contrast', explanation, estimates);
}

export function createMarginalEffectTable(estimates: DerivedEstimates, model: ModelSpec): ResultTable {
  const { classLoss, hasClasses, labels } = getFamily(model);
  const mean = classLoss
    ? 'the probability of each class'
    : hasClasses
      ? `the ${labels.mean}`
      : `the expected ${getResponseName(model)}`;
  const explanation = `The change in ${mean}, averaged over the rows, with the other predictors as they are: per unit of a number, or for the move that an arrow shows.`;
  return createEstimateTable('Average marginal effects', 'Predictor', explanation, estimates);
}
