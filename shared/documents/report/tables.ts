import type { ClassConfusion } from '../../analysis/classes/class-confusion';
import type { Inference } from '../../analysis/inference/inference';
import type { RunSummary } from '../../analysis/run/summary';
import { formatCount, formatNumber } from '../../base/format';
import type { FitSummary } from '../../estimators/fitted-model/fit-summary';
import { buildCoefficientColumns } from '../tables/coefficients';
import { type TrustedHtml, html } from './html';
import { isTextColumn, type ResultTable } from '../tables/result-table';

const THETA_DIGITS = 7;
/** The number of run columns that fit on an A4 page beside the best fit. */
const MAX_RUNS_PER_TABLE = 4;

type NamedRun = { name: string; summary: RunSummary };

/** The first cell of each row is a header cell. Later columns are numeric, up to `firstTextColumn`. */
function renderTable(header: string[], rows: string[][], firstTextColumn = Infinity): TrustedHtml {
  const getCellClass = (j: number): string => (j > 0 && j < firstTextColumn ? 'number' : 'text');
  const renderRow = ([first, ...rest]: string[]): TrustedHtml =>
    html`<tr>
      <th scope="row">${first}</th>
      ${rest.map((cell, j) => html`<td class="${getCellClass(j + 1)}">${cell}</td>`)}
    </tr> `;
  const headings = header.map(
    (heading, j) => html`<th scope="col" class="${getCellClass(j)}">${heading}</th>`,
  );
  return html`<table>
    <thead>
      <tr>
        ${headings}
      </tr>
    </thead>
    <tbody>
      ${rows.map(renderRow)}
    </tbody>
  </table> `;
}

export function renderCoefficientTable(inference: Inference): TrustedHtml {
  const columns = buildCoefficientColumns(inference, THETA_DIGITS).filter(
    ({ key }) => key !== 'ratioInterval',
  );
  return renderTable(
    ['Term', ...columns.map(({ heading }) => heading)],
    inference.terms.map(({ label }, row) => [label, ...columns.map(({ cells }) => cells[row])]),
  );
}

export const renderMeasureTable = (
  measures: { label: string; value: string; meaning: string }[],
): TrustedHtml =>
  renderTable(
    ['Statistic', 'Value', 'Meaning'],
    measures.map(({ label, value, meaning }) => [label, value, meaning]),
    2,
  );

/** θ of each run beside the best fit, in as many tables as the page's width requires. */
export const renderRunTables = (bestFit: FitSummary, runs: NamedRun[]): TrustedHtml[] =>
  Array.from({ length: Math.ceil(runs.length / MAX_RUNS_PER_TABLE) }, (_, index) =>
    renderRunTable(bestFit, runs.slice(index * MAX_RUNS_PER_TABLE, (index + 1) * MAX_RUNS_PER_TABLE)),
  );

function renderRunTable(bestFit: FitSummary, runs: NamedRun[]): TrustedHtml {
  const createRow = (
    label: string,
    bestFitText: string,
    formatRunValue: (run: RunSummary) => string,
  ): string[] => [
    label,
    ...(bestFit.status === 'separated' ? [] : [bestFitText]),
    ...runs.map(({ summary }) => formatRunValue(summary)),
  ];
  const formatPreciseNumber = (value: number): string => formatNumber(value, THETA_DIGITS);
  return renderTable(
    [
      'Term',
      ...(bestFit.status === 'separated' ? [] : [bestFit.parameterValues ? 'Best found' : 'Best fit']),
      ...runs.map(({ name }) => name),
    ],
    [
      ...bestFit.parameters.map(({ label }, j) =>
        createRow(label, formatPreciseNumber(bestFit.theta[j]), (run) => formatPreciseNumber(run.theta[j])),
      ),
      createRow('Cost J', formatPreciseNumber(bestFit.cost), (run) => formatPreciseNumber(run.cost)),
      createRow('Steps', '', (run) => formatCount(run.iterations)),
    ],
  );
}

export const renderConfusionTable = ({ classes, counts }: ClassConfusion): TrustedHtml =>
  renderTable(
    ['Actual \\ Predicted', ...classes.map(({ name }) => name)],
    classes.map(({ name }, k) => [name, ...counts[k].map((count) => formatNumber(count))]),
  );

export function renderResultTable(table: ResultTable): TrustedHtml {
  const { header, rows, notes } = table;
  const isText = rows.length > 0 && isTextColumn(table, header.length - 1);
  const texts = rows.map((cells) => cells.map(({ text, isBest }) => (isBest ? `★ ${text}` : text)));
  return html`${rows.length > 0 && renderTable(header, texts, isText ? 1 : Infinity)}${notes.map((note) => html`<p class="muted">${note}</p> `)}`;
}
