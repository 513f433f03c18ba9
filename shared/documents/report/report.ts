/** The report: a self-contained HTML page without scripts or network requests. */
import type { ClassConfusion } from '../../analysis/classes/class-confusion';
import type { Inference } from '../../analysis/inference/inference';
import type { Measure } from '../../analysis/inference/measures';
import type { RunSummary } from '../../analysis/run/summary';
import { formatQuantity, formatCount } from '../../base/format';
import type { Notice } from '../../base/notice';
import { formatEquation } from '../../estimators/fitted-model/equation';
import type { FitSummary } from '../../estimators/fitted-model/fit-summary';
import { formatShortList } from '../../design/columns';
import type { ModelSpec } from '../../model/model-spec';
import type { Plot } from '../../plots/plot';
import { renderPlotSvg } from '../../plots/svg';
import type { Edit } from '../../table/data-spec';
import type { Table } from '../../table/table';
import { describeModel, describeRows, describeRun, formatModelTitle } from './describe-fit';
import { type TrustedHtml, html } from './html';
import { renderPage } from './page';
import {
  renderCoefficientTable,
  renderMeasureTable,
  renderResultTable,
  renderRunTables,
  renderConfusionTable,
} from './tables';
import { changesLabels, describeRecoding } from '../../table/levels/recode';
import type { ResultTable } from '../tables/result-table';
import { SELECTION_CAVEAT } from '../../analysis/comparison/selection-options';

export interface ReportContent {
  /** Such as "2 January 2027". */
  date: string;
  table: Table;
  edits: Edit[];
  model: ModelSpec;
  best: FitSummary;
  inference: Inference;
  /** Classification metrics, for a binary response. */
  rates: Omit<Measure, 'number'>[];
  /** For a model of several classes. */
  confusion?: ClassConfusion;
  /** Tests, effects, validation and comparisons. */
  analyses: ResultTable[];
  /** Whether a search of the same rows chose the model's terms. */
  isSelected: boolean;
  runs: { name: string; summary: RunSummary }[];
  plots: { fit: Plot[]; runs: Plot[]; diagnostics: Plot[] };
  /** The first page of the effect plots. */
  effects?: { plots: Plot[]; guide: string; pageLabels: string[] };
  /** The user's notes, as sanitised HTML. */
  notes: string;
  /** The style sheet of any maths in `notes`. */
  mathsStyle: string;
}

const MAX_EQUATION_TERMS = 30;
const MAX_SENTENCES = 20;

const renderSection = (title: string, ...parts: Parameters<typeof html>[1][]): TrustedHtml =>
  html`<section>
    <h2>${title}</h2>
    ${parts}
  </section> `;

/** Avoids a page break inside `part`. */
const renderUnbreakable = (part: TrustedHtml): TrustedHtml => html`<div class="together">${part}</div> `;

function renderNotice({ severity, message }: Pick<Notice, 'severity' | 'message'>): TrustedHtml {
  return html`<p class="notice ${severity}">
    <strong>${severity === 'info' ? 'Note' : 'Warning'}.</strong> ${message}
  </p> `;
}

function renderFigures(plots: Plot[]): TrustedHtml {
  // Two plots per row; an odd last plot takes the full width.
  const getFigureSize = (index: number): object =>
    index === plots.length - 1 && index % 2 === 0 ? { width: 720, height: 420 } : { width: 430, height: 340 };
  const renderFigure = (plot: Plot, index: number): TrustedHtml =>
    html`<figure>
      ${{ html: renderPlotSvg(plot, getFigureSize(index)) }}
      <figcaption>${plot.summary}</figcaption>
    </figure> `;
  return html`<div class="figures">${plots.map(renderFigure)}</div> `;
}

/** Summarises `edits`, so that the report discloses any difference from the source file. */
function describeEdits(edits: Edit[], { excludedRows }: Table): string {
  const countEdits = (kind: Edit['kind']): number => edits.filter((edit) => edit.kind === kind).length;
  const excluded = formatShortList(
    excludedRows.map((row) => formatCount(row + 1)),
    20,
  );
  return [
    countEdits('set') > 0 && `${formatQuantity(countEdits('set'), 'change')} to values`,
    countEdits('add') > 0 && `${formatQuantity(countEdits('add'), 'row')} added`,
    countEdits('delete') > 0 && `${formatQuantity(countEdits('delete'), 'row')} deleted`,
    excluded && `${excludedRows.length === 1 ? 'row' : 'rows'} ${excluded} excluded`,
  ]
    .filter(Boolean)
    .join('; ');
}

function renderSummary({ table, edits, model, best: bestFit }: ReportContent): TrustedHtml {
  const sheets = table.metadataList?.flatMap(({ sheet }) => (sheet ? `, sheet ${sheet.selected}` : [])) ?? [];
  const references = bestFit.variables.flatMap(({ column, levels }) =>
    levels ? `${column} = ${levels[0]}` : [],
  );
  const lines = {
    'Data source': table.name + sheets.join(''),
    Rows: describeRows(bestFit),
    'Edits to the data': describeEdits(edits, table),
    'Computed columns': table.columns
      .flatMap(({ name, definition }) => (definition ? `${name} = ${definition.expression}` : []))
      .join('; '),
    'Recoded levels': table.columns
      .flatMap(({ name, recoding }) =>
        changesLabels(recoding) ? `${name}: ${describeRecoding(recoding!)}` : [],
      )
      .join('. '),
    Model: describeModel(model, MAX_EQUATION_TERMS),
    'Reference levels': references.join('; '),
  };
  const entries = Object.entries(lines).map(
    ([term, text]) =>
      text &&
      html`<dt>${term}</dt>
        <dd>${text}</dd> `,
  );
  return html`<dl>${entries}</dl> `;
}

function renderCoefficientSection({ inference, best: bestFit, isSelected }: ReportContent): TrustedHtml {
  const { terms, caveat } = inference;
  const sentences = terms.length > MAX_SENTENCES ? [] : [...new Set(terms.map(({ sentence }) => sentence))];
  return renderSection(
    bestFit.status === 'separated' ? 'Coefficients' : 'Coefficients of the best fit',
    renderCoefficientTable(inference),
    [caveat, isSelected && SELECTION_CAVEAT].map(
      (message) => message && renderNotice({ severity: 'info', message }),
    ),
    sentences.length > 0 &&
      html`<ul>
        ${sentences.map((sentence) => html`<li>${sentence}</li> `)}
      </ul> `,
  );
}

function renderEffectSection({
  plots,
  guide,
  pageLabels,
}: NonNullable<ReportContent['effects']>): TrustedHtml {
  const omissions = [
    ...plots.filter(({ layers }) => layers.length === 0).map(({ summary }) => summary),
    ...(pageLabels.length > 1 ? [`Only the first ${plots.length} predictors are shown.`] : []),
  ];
  const figures = renderFigures(plots.filter(({ layers }) => layers.length > 0));
  return renderSection('Effects', html`<p>${[guide, ...omissions].join(' ')}</p>`, figures);
}

function renderOptimiserSection({ best: bestFit, runs, plots }: ReportContent): TrustedHtml {
  const runParagraphs = runs.map(
    ({ name, summary }) =>
      html`<p><strong>${name}.</strong> ${describeRun(summary)}. ${summary.outcome}</p>
        ${summary.notices.map(renderNotice)}`,
  );
  return html`${renderUnbreakable(renderSection('The optimiser', runParagraphs, renderRunTables(bestFit, runs)))}${renderFigures(plots.runs)}`;
}

export function writeReport(content: ReportContent): string {
  const { date, table, model, best: bestFit, inference, runs, plots, notes } = content;
  const measures = [...inference.measures, ...content.rates];
  const title = formatModelTitle(model);
  const equation = formatEquation({ ...bestFit, spec: model }, bestFit.theta, {
    maxTermCount: MAX_EQUATION_TERMS,
  });
  const body = html`
    <h1>${title}</h1>
    <p class="muted">${date} · made with Slopewise</p>
    <p class="equation${equation.length > 80 && ' long'}">${equation}</p>
    ${[
      renderSummary(content),
      [...table.notices, ...bestFit.notices].map(renderNotice),
      renderFigures(plots.fit),
      notes && renderSection('Notes', html`<div class="notes">${{ html: notes }}</div>`),
      renderCoefficientSection(content),
      measures.length > 0 &&
        renderUnbreakable(renderSection('How well it fits', renderMeasureTable(measures))),
      content.confusion && renderSection('Confusion matrix', renderConfusionTable(content.confusion)),
      content.analyses.map((analysis) => renderSection(analysis.title, renderResultTable(analysis))),
      content.effects && renderEffectSection(content.effects),
      plots.diagnostics.length > 0 && renderSection('Diagnostics', renderFigures(plots.diagnostics)),
      runs.length > 0 && renderOptimiserSection(content),
    ]}
  `;
  return renderPage(title, body, content.mathsStyle);
}
