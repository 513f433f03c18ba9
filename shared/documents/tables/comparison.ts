import type { ComparedModel, ModelComparison } from '../../analysis/comparison/compare-models';
import type { Selection } from '../../analysis/comparison/select-model';
import { SELECTION_CAVEAT, selectionTitles } from '../../analysis/comparison/selection-options';
import type { ComparedValidation } from '../../analysis/comparison/validate-models';
import type { Coefficient } from '../../analysis/inference/coefficients';
import {
  formatCriterion,
  formatPercentage,
  formatPValue,
  formatRSquared,
} from '../../analysis/inference/format-statistics';
import type { ModelStatistics } from '../../analysis/inference/model-statistics';
import type { Validation } from '../../analysis/validation/validate';
import { formatCount, formatList, formatNumber, formatQuantity } from '../../base/format';
import { formatShortList } from '../../design/columns';
import { getModelTitle } from '../../families/registry';
import { describeModelOptions } from '../report/describe-fit';
import {
  createNumberCell,
  createTextCell,
  listNotes,
  type ResultCell,
  type ResultTable,
} from './result-table';

/** "Logistic, weighted by n". The formula says the rest. */
export const describeKind = ({ model }: Pick<ComparedModel, 'model'>): string =>
  [model.equation ? 'Nonlinear' : getModelTitle(model), ...describeModelOptions(model)].join(', ');

/** Marks the least value, where every cell that has one can be compared. */
function markLeast(cells: ResultCell[], keys: string[]): ResultCell[] {
  const indices = [...cells.keys()].filter((index) => cells[index].value !== null);
  if (indices.length < 2 || new Set(indices.map((index) => keys[index])).size > 1) return cells;
  const least = Math.min(...indices.map((index) => Number(cells[index].value)));
  return cells.map((cell) => ({ ...cell, isBest: cell.value === least }));
}

/** The figures of each model, in a column. A row that no model has is left out. */
export function createFigureTable(
  { models, rowCount, notes, failures }: ModelComparison,
  validation?: ComparedValidation | null,
): ResultTable {
  const listStatistic = (key: keyof ModelStatistics, format: (value: number) => string): ResultCell[] =>
    models.map(({ inference }) => createNumberCell(inference.statistics[key], format));
  const listKeys = (key: 'likelihoodKey' | 'costKey'): string[] => models.map((model) => model[key]);
  const scores = validation?.scores ?? [];
  const measureLabels = [...new Set(scores.flatMap((score) => score?.measure?.label ?? []))];
  const figures: [string, ResultCell[]][] = [
    [
      'Parameters',
      models.map(({ inference }) =>
        createNumberCell(inference.terms.filter(({ estimate }) => estimate !== null).length, formatCount),
      ),
    ],
    ['R²', listStatistic('rSquared', formatRSquared)],
    ['Adjusted R²', listStatistic('adjustedRSquared', formatRSquared)],
    ['Pseudo-R²', listStatistic('pseudoRSquared', formatRSquared)],
    ['AIC', markLeast(listStatistic('responseScaleAic', formatCriterion), listKeys('likelihoodKey'))],
    ['BIC', markLeast(listStatistic('responseScaleBic', formatCriterion), listKeys('likelihoodKey'))],
    [
      'Held-out cost J',
      markLeast(
        scores.map((score) => createNumberCell(score?.cost)),
        listKeys('costKey'),
      ),
    ],
    ...measureLabels.map((label): [string, ResultCell[]] => [
      `Held-out ${label.toLowerCase()}`,
      scores.map((score) => {
        const measure = score?.measure?.label === label ? score.measure : undefined;
        return createNumberCell(measure?.value, measure?.isFraction ? formatPercentage : formatNumber);
      }),
    ]),
  ];
  return {
    title: 'The models side by side',
    header: [`On ${formatQuantity(rowCount, 'row')}`, ...models.map(({ name }) => name)],
    rows: figures
      .filter(([, cells]) => cells.some(({ value }) => value !== null))
      .map(([label, cells]) => [createTextCell(label), ...cells]),
    notes: [
      ...failures.map(({ name, message }) => `${name} is left out. ${message}`),
      ...notes,
      ...(validation?.notes ?? []),
    ],
  };
}

function createCoefficientCell(term: Coefficient | undefined): ResultCell {
  if (!term) return { value: null, text: '' };
  const { estimate, standardError, diverges } = term;
  if (estimate === null || diverges) return { value: null, text: diverges ? 'not finite' : 'redundant' };
  const error = standardError === null ? '' : ` (${formatNumber(standardError, 3)})`;
  return { value: estimate, text: formatNumber(estimate) + error };
}

function describeErrors(models: ComparedModel[]): string | false {
  const withErrors = models.filter(({ inference }) =>
    inference.terms.some(({ standardError }) => standardError !== null),
  );
  const classicalNames = withErrors.filter(({ inference }) => !inference.isRobust).map(({ name }) => name);
  if (classicalNames.length === withErrors.length)
    return withErrors.length > 0 && 'Classical standard errors are in brackets.';
  const exceptions =
    classicalNames.length > 0 ? ` Those of ${formatList(classicalNames)} are classical.` : '';
  return `Robust (HC3) standard errors are in brackets.${exceptions}`;
}

export function createComparedCoefficientTable({ models }: ModelComparison): ResultTable {
  // A product is the same term in any order.
  const getKey = ({ label }: Coefficient): string => label.split('·').sort().join('·');
  const termsByModel = models.map(
    ({ inference }) => new Map(inference.terms.map((term) => [getKey(term), term])),
  );
  const allTerms = new Map(termsByModel.flatMap((terms) => [...terms]));
  return {
    title: 'Coefficients of each model',
    hasErrorsInCells: true,
    header: ['Term', ...models.map(({ name }) => name)],
    rows: [...allTerms].map(([key, { label }]) => [
      createTextCell(label),
      ...termsByModel.map((terms) => createCoefficientCell(terms.get(key))),
    ]),
    notes: listNotes(describeErrors(models)),
  };
}

export function createModelTestTable({ models, tests }: ModelComparison): ResultTable {
  const formatPair = (pair: number[]): string => pair.map((index) => models[index].name).join(' against ');
  const valid = tests.filter(({ reason }) => !reason);
  return {
    title: 'Tests of nested models',
    header: ['Models', 'Test', 'df', 'Statistic', 'p'],
    rows: valid.map(({ models: pair, statisticName, isRobust, df, statistic, pValue }) => [
      createTextCell(formatPair(pair)),
      createTextCell(
        isRobust ? `Wald ${statisticName} (HC3)` : statisticName === 'F' ? 'F' : 'Likelihood ratio χ²',
      ),
      createNumberCell(df),
      createNumberCell(statistic),
      createNumberCell(pValue, formatPValue),
    ]),
    notes: listNotes(
      valid.length > 0 &&
        'The first of a pair is a special case of the second. A small p favours the second.',
      valid.length > 1 &&
        valid.some(({ statisticName, isRobust }) => statisticName === 'F' && !isRobust) &&
        'Each F takes the scatter from the largest model that contains the pair.',
      models.some(({ inference }) => inference.isRobust) &&
        valid.some(({ isRobust }) => !isRobust) &&
        'A test that is not marked HC3 is classical.',
      ...tests.map(({ models: pair, reason }) => reason && `No test of ${formatPair(pair)}: ${reason}.`),
    ),
  };
}

const MAX_LISTED_TERMS = 30;
const formatTermList = (terms: string[]): string => terms.join(' + ') || 'no terms';

export function createSelectionTable({
  method,
  criterion,
  rowCount,
  response,
  candidates,
  steps,
  selectedIndex,
  declined,
}: Selection): ResultTable {
  const name = criterion.toUpperCase();
  const leftOut = candidates.filter((term) => !steps[selectedIndex].terms.includes(term));
  const verb = method === 'forward' ? 'Add' : 'Drop';
  const describeStep = (index: number): string => {
    const { change, terms } = steps[index];
    if (method === 'best') return formatTermList(terms);
    return change
      ? `${verb} ${change}`
      : `Start with ${terms.length > 1 ? `all ${terms.length} terms` : formatTermList(terms)}`;
  };
  return {
    title: `${selectionTitles[method]} by ${name}`,
    header: [method === 'best' ? 'The best of each size' : 'Step', 'Parameters', 'Deviance', name],
    rows: steps.map(({ parameterCount, deviance, criterion: value }, index) => [
      createTextCell(describeStep(index)),
      createNumberCell(parameterCount, formatCount),
      createNumberCell(deviance, formatCriterion),
      { ...createNumberCell(value, formatCriterion), isBest: index === selectedIndex },
    ]),
    notes: listNotes(
      `Selected for ${response}: ${formatTermList(steps[selectedIndex].terms)}.`,
      leftOut.length > 0 && `Left out: ${formatShortList(leftOut, MAX_LISTED_TERMS)}.`,
      declined &&
        Number.isFinite(declined.criterion) &&
        `It stops here: the best next step, to ${verb.toLowerCase()} ${declined.change}, would give ${name} ${formatCriterion(declined.criterion)}.`,
      `Every model is fitted to the same ${formatQuantity(rowCount, 'row')}, and has an interaction only with the terms that it contains.`,
      SELECTION_CAVEAT,
    ),
  };
}

/** Every table of a comparison, after one that says what each model is. */
export const listComparisonTables = (
  comparison: ModelComparison,
  validation?: ComparedValidation | null,
): ResultTable[] => [
  {
    title: 'The models compared',
    header: ['Name', 'Model'],
    rows: comparison.models.map((entry) =>
      [entry.name, `${entry.formula} (${describeKind(entry)})`].map(createTextCell),
    ),
    notes: [],
  },
  createFigureTable(comparison, validation),
  createModelTestTable(comparison),
  createComparedCoefficientTable(comparison),
];

export const createScoreTable = (
  { scores, method, verdict }: Validation,
  title = 'Validation',
): ResultTable => ({
  title,
  header: ['Measure', 'Training rows', 'Held-out rows'],
  rows: scores.map(({ label, training, heldOut, isFraction }) => [
    createTextCell(label),
    ...[training, heldOut].map((score) =>
      createNumberCell(score, isFraction ? formatPercentage : formatCriterion),
    ),
  ]),
  notes: [method, verdict],
});
