/** The two tables of a paper, with their numbers written as journals print them. */
import type { Coefficient } from '../../analysis/inference/coefficients';
import { getResponseName } from '../../analysis/inference/describe-response';
import { formatConfidenceLevel } from '../../analysis/inference/format-statistics';
import type { CrudeEstimates, EstimateRow } from '../../analysis/paper/crude-estimates';
import type { DescribedVariable, DescriptiveStatistics } from '../../analysis/paper/descriptive-statistics';
import { capitaliseText, formatCount, formatList, formatNumber, formatQuantity } from '../../base/format';
import { formatShortList } from '../../design/columns';
import type { ModelSpec } from '../../model/model-spec';
import { formatIsoDate } from '../../table/cells/date';
import { sumValues } from '../../numeric/vectors';
import { createTextCell, listNotes, type ResultTable } from './result-table';

const MAX_DECIMALS = 6;
const MAX_FIXED_VALUE = 1e9;
const MIN_RELIABLE_EXPECTED_COUNT = 5;

/** The decimals that show `digits` significant digits of `scale`. */
const countDecimals = (scale: number, digits: number): number =>
  Math.max(0, digits - 1 - Math.floor(Math.log10(scale)));

/** Falls back to significant digits where fixed notation would be too long. */
const formatFixed = (value: number, decimals: number): string =>
  decimals <= MAX_DECIMALS && Math.abs(value) < MAX_FIXED_VALUE
    ? value.toFixed(decimals).replace('-', '−')
    : formatNumber(value, 3);

/** Weights can make a count fractional. */
const formatCaseCount = (count: number): string =>
  Math.abs(count - Math.round(count)) < 1e-6 ? formatCount(count) : formatNumber(count);

const formatPaperPValue = (pValue: number | null): string =>
  pValue === null ? '' : pValue < 0.001 ? '<0.001' : pValue.toFixed(3);

/** An en dash beside a minus sign or within a date would be misread. */
const formatRange = (bounds: string[]): string =>
  bounds.join(bounds.some((text) => /[−-]/.test(text)) ? ' to ' : '–');

const describeDroppedRows = (count: number, { weights, trials }: ModelSpec): string | false =>
  count > 0 &&
  `${formatQuantity(count, 'row')} with a missing value${(weights ?? trials) ? ' or a weight of 0' : ''} ${count === 1 ? 'is' : 'are'} left out.`;

/** The cells from the statistic's name to the last group, for each row of one variable. */
function formatVariable(variable: DescribedVariable, totals: number[]): string[][] {
  if (variable.kind === 'counts') {
    const sizes = [sumValues(totals), ...totals];
    return variable.counts.map((counts, level) => [
      variable.levels[level],
      ...[sumValues(counts), ...counts].map(
        (count, group) => `${formatCaseCount(count)} (${((100 * count) / sizes[group]).toFixed(1)}%)`,
      ),
    ]);
  }
  const { kind, summaries } = variable;
  const [centre, first, second] = summaries[0];
  const spread = (kind === 'mean' ? first : second - first) || Math.abs(centre) || 1;
  const decimals = countDecimals(spread, 3);
  const formatValue = (value: number): string =>
    kind === 'date' ? formatIsoDate(Math.round(value)) : formatFixed(value, decimals);
  const cells = summaries.map((values) => {
    const [middle, ...others] = values.map(formatValue);
    return `${middle} (${formatRange(others)})`;
  });
  return [[kind === 'mean' ? 'mean (SD)' : 'median (IQR)', ...cells]];
}

export function createDescriptiveTable(
  { responseLabel, groupNames, totals, rowsDropped, variables }: DescriptiveStatistics,
  model: ModelSpec,
): ResultTable {
  const { weights } = model;
  const isGrouped = groupNames.length > 0;
  const hasKind = (...kinds: DescribedVariable['kind'][]): boolean =>
    variables.some(({ kind }) => kinds.includes(kind));
  const testNames = listNotes(
    hasKind('mean') && `Welch’s ${groupNames.length > 2 ? 'analysis of variance' : 't test'} for means`,
    hasKind('median', 'date') && 'the Kruskal-Wallis test for medians',
    hasKind('counts') && 'Pearson’s χ² test for counts',
  );
  const sparseNames = variables.flatMap((variable) =>
    variable.kind === 'counts' && variable.minExpectedCount < MIN_RELIABLE_EXPECTED_COUNT
      ? variable.name
      : [],
  );
  const columnCount = isGrouped ? undefined : 3;
  return {
    title: 'Descriptive table',
    labelColumnCount: 2,
    header: [
      'Variable',
      'Level or statistic',
      `All (N = ${formatCaseCount(sumValues(totals))})`,
      ...groupNames.map((name, group) => `${responseLabel}: ${name} (n = ${formatCaseCount(totals[group])})`),
      'p',
    ].slice(0, columnCount),
    rows: variables.flatMap((variable) =>
      formatVariable(variable, totals).map((cells, index) =>
        (index === 0 ? [variable.name, ...cells, formatPaperPValue(variable.pValue)] : ['', ...cells, ''])
          .slice(0, columnCount)
          .map(createTextCell),
      ),
    ),
    notes: listNotes(
      listNotes(
        'The rows are those that the model is fitted to.',
        describeDroppedRows(rowsDropped, model),
        hasKind('counts') && 'Percentages are of the cases in each column.',
        isGrouped && weights !== undefined && `Each row counts as ${weights} cases.`,
      ).join(' '),
      isGrouped && testNames.length > 0 && `p is from ${formatList(testNames)}.`,
      isGrouped &&
        sparseNames.length > 0 &&
        `The χ² test is unreliable for ${formatShortList(sparseNames)}: an expected count is under ${MIN_RELIABLE_EXPECTED_COUNT}.`,
    ),
  };
}

/** "2.56 (1.16–5.62)", with more decimals where the interval is narrow. */
function formatEstimate(coefficient: Coefficient, isRatio: boolean): string {
  if (coefficient.diverges) return 'not finite';
  const value = isRatio ? coefficient.ratio : coefficient.estimate;
  const interval = isRatio ? coefficient.ratioInterval : coefficient.confidenceInterval;
  if (value === null) return 'redundant';
  if (!interval) return formatNumber(value, 3);
  const width = interval[1] - interval[0];
  const decimals = isRatio ? Math.max(2, countDecimals(width, 2)) : countDecimals(width, 3);
  const [middle, ...bounds] = [value, ...interval].map((number) =>
    // A ratio is never printed as 0.00.
    isRatio && number < 10 ** -decimals ? formatNumber(number, 2) : formatFixed(number, decimals),
  );
  return `${middle} (${formatRange(bounds)})`;
}

export function createCrudeTable(estimates: CrudeEstimates, model: ModelSpec): ResultTable {
  const { rows, ratioName, referenceClass, intervalMethod, isRobust, fallbackNames } = estimates;
  const measure = ratioName?.toLowerCase() ?? 'coefficient';
  const interval = `${formatConfidenceLevel(estimates.confidenceLevel)} CI`;
  const formatEstimates = ({ estimates: pair }: EstimateRow, index: number): string =>
    pair ? formatEstimate(pair[index], ratioName !== null) : `${ratioName ? 1 : 0} (reference)`;
  const isRepeated = (row: EstimateRow, index: number, ...keys: (keyof EstimateRow)[]): boolean =>
    index > 0 && keys.every((key) => rows[index - 1][key] === row[key]);
  type Column = [heading: string, format: (row: EstimateRow, index: number) => string];
  const countColumn: Column = ['N', ({ caseCount }) => formatCaseCount(caseCount)];
  const labelColumns: Column[] = [
    [
      getResponseName(model),
      (row, index) =>
        row.class === undefined || isRepeated(row, index, 'class')
          ? ''
          : `${row.class} vs ${referenceClass ?? 'the rest'}`,
    ],
    ['Variable', (row, index) => (isRepeated(row, index, 'class', 'name') ? '' : row.name)],
    ['Level', ({ level }) => level ?? ''],
    countColumn,
    ['Events', ({ eventCount }) => (eventCount === null ? '' : formatCaseCount(eventCount))],
  ];
  const columns = [
    ...labelColumns.filter(([, format]) => rows.some((row, index) => format(row, index) !== '')),
    ...['crude', 'adjusted'].flatMap((kind, index): Column[] => [
      [`${capitaliseText(kind)} ${measure} (${interval})`, (row) => formatEstimates(row, index)],
      ['p', (row) => formatPaperPValue(row.estimates?.[index].pValue ?? null)],
    ]),
  ];
  const errors = isRobust ? ', with robust (HC3) errors' : '';
  const method =
    intervalMethod === 'wald'
      ? `Intervals and p-values are Wald’s${errors}.`
      : `Intervals are ${intervalMethod} intervals, and p-values are Wald’s${errors}.`;
  return {
    title: 'Crude and adjusted estimates',
    labelColumnCount: columns.indexOf(countColumn),
    header: columns.map(([heading]) => heading),
    rows: rows.map((row, index) => columns.map(([, format]) => createTextCell(format(row, index)))),
    notes:
      rows.length === 0
        ? ['The model has no predictor.']
        : listNotes(
            listNotes(
              `Outcome: ${estimates.outcome}. N = ${formatCaseCount(estimates.caseCount)} in every model.`,
              describeDroppedRows(estimates.rowsDropped, model),
              'Crude: each predictor alone. Adjusted: for all the others in the table.',
              model.offset !== undefined && `Every model has the offset ${model.offset}.`,
              rows.some(({ level }) => level === undefined) && 'A number’s estimate is per unit of its term.',
              method,
            ).join(' '),
            estimates.hasInteractions &&
              'An interaction’s crude model has its predictors’ own terms too. Their adjusted estimates hold where the others in the interaction are 0 or at their reference levels.',
            estimates.hasCurves && 'The terms of a curve are fitted together, and none has a meaning alone.',
            fallbackNames.length > 0 &&
              `The crude model of ${formatShortList(fallbackNames)} could not be given the same kind of interval.`,
          ),
  };
}
