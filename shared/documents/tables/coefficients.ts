/** The coefficient table shared by the window, the table export, the report and the command line. */

import type { Coefficient, Interval } from '../../analysis/inference/coefficients';
import type { Inference } from '../../analysis/inference/inference';
import {
  formatBounds,
  formatConfidenceLevel,
  formatOddsRatio,
  formatPValue,
} from '../../analysis/inference/format-statistics';
import { formatNumber } from '../../base/format';
import type { ExportedTable } from './formats';
import { createTextCell, listNotes, type ResultTable } from './result-table';

/** One value per term. */
interface NumberSeries {
  heading: string;
  values: (number | null)[];
  texts: string[];
}

export interface CoefficientColumn {
  key: keyof Coefficient;
  heading: string;
  /** One per term. An interval is a single cell, "a to b". */
  cells: string[];
  /** The values of `cells`, with a separate series for each bound of an interval. */
  series: NumberSeries[];
}

/** The columns that have at least one value, excluding the column of term names. */
export function buildCoefficientColumns(
  { terms, statisticName, ratioName, isRobust, confidenceLevel, intervalMethod }: Inference,
  estimateDigits = 5,
  errorDigits = 4,
): CoefficientColumn[] {
  // Under complete separation, θ still defines the decision boundary. Under partial separation, a diverging θ is
  // hidden, since it would be mistaken for an estimate.
  const hasFiniteEstimates = terms.some(({ diverges, estimate }) => !diverges && estimate !== null);
  const level =
    formatConfidenceLevel(confidenceLevel) + (intervalMethod === 'wald' ? '' : ` ${intervalMethod}`);
  function buildNumberColumn(
    key: 'estimate' | 'standardError' | 'statistic' | 'pValue' | 'ratio',
    heading: string,
    format: (value: number | null, term: Coefficient) => string,
  ): CoefficientColumn {
    const values = terms.map((term) => (term.diverges && hasFiniteEstimates ? null : term[key]));
    const cells = values.map((value, row) => format(value, terms[row]));
    return { key, heading, cells, series: [{ heading, values, texts: cells }] };
  }
  function buildIntervalColumn(
    key: 'confidenceInterval' | 'ratioInterval',
    heading: string,
    prefix: string,
  ): CoefficientColumn {
    const intervals: (Interval | null)[] = terms.map((term) => term[key]);
    const bounds = intervals.map((interval) => (interval ? formatBounds(interval) : [formatNumber(null)]));
    const series = ['lower', 'upper'].map((bound, index) => ({
      heading: `${prefix}${level} ${bound}`,
      values: intervals.map((interval) => interval?.[index] ?? null),
      texts: bounds.map((texts) => texts[index] ?? texts[0]),
    }));
    return { key, heading, cells: bounds.map((texts) => texts.join(' to ')), series };
  }
  return [
    buildNumberColumn('estimate', 'Estimate', (value, { diverges }) =>
      value === null ? (diverges ? 'not finite' : 'redundant') : formatNumber(value, estimateDigits),
    ),
    buildNumberColumn('standardError', isRobust ? 'Standard error (HC3)' : 'Standard error', (value) =>
      formatNumber(value, errorDigits),
    ),
    buildNumberColumn('statistic', statisticName, (value) => formatNumber(value)),
    buildNumberColumn('pValue', 'p', formatPValue),
    buildIntervalColumn('confidenceInterval', `${level} interval`, ''),
    buildNumberColumn('ratio', `${ratioName}`, formatOddsRatio),
    buildIntervalColumn('ratioInterval', `Its ${level} interval`, `${ratioName} `),
  ].filter(({ key }) => terms.some((term) => term[key] !== null));
}

/** The columns that fit beside a plot. The interval is that of the ratio, where the link has one. */
export function createCoefficientSummary(inference: Inference): ResultTable {
  const omittedKeys = ['statistic', ...(inference.ratioName ? ['standardError', 'confidenceInterval'] : [])];
  const columns = buildCoefficientColumns(inference, 4)
    .filter(({ key }) => !omittedKeys.includes(key))
    .sort((a, b) => Number(a.key === 'pValue') - Number(b.key === 'pValue'));
  return {
    title: 'Coefficients',
    header: ['Term', ...columns.map(({ heading }) => heading)],
    rows: inference.terms.map(({ label }, row) => [
      createTextCell(label),
      ...columns.map(({ cells, series }) => ({ value: series[0].values[row], text: cells[row] })),
    ]),
    notes: listNotes(inference.caveat),
  };
}

export function exportCoefficients(inference: Inference): ExportedTable {
  const series = buildCoefficientColumns(inference).flatMap((column) => column.series);
  return {
    header: ['Term', ...series.map(({ heading }) => heading)],
    rows: inference.terms.map(({ label }, row) => [label, ...series.map(({ values }) => values[row])]),
  };
}
