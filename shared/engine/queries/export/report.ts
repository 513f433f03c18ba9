import { getInferenceSettings } from '../../../analysis/statistics-settings';
import type { TaskContext } from '../../../base/task-context';
import type { ReportContent } from '../../../documents/report/report';
import type { Workspace } from '../../../documents/workspace/workspace';
import { getFamily } from '../../../families/registry';
import { getRunLetter } from '../../../plots/palette';
import type { Figure } from '../../../plots/statistics/figure';
import type { ClassificationRequest } from '../../results/ranking';
import { createReportPlots } from '../../results/report-plots';
import { getTable } from '../../results/table';
import type { Session } from '../../session';
import { getEffectPlots } from '../effects';
import { getFitSummary } from '../fit';
import { getPinnedSummaries } from '../run/runs';
import { getClassAssessment } from '../statistics/classes';
import { getClassification, getDiagnostics } from '../statistics/diagnostics';
import { getInference } from '../statistics/inference';
import type { OptionalRunRequest } from './script';
import { type AnalysisRequest, listAnalysisTables } from './report-analyses';
import { describeHosmerLemeshowTest } from '../../../analysis/diagnostics/hosmer-lemeshow';
import { isSelectionResult } from '../../../analysis/comparison/is-selected';
import { hasQuadraticPenalty } from '../../../penalties/registry';
import { getPathFigure } from '../statistics/penalty';

type ReportRequest = OptionalRunRequest &
  AnalysisRequest &
  Partial<Pick<Workspace, 'pinned' | 'plots' | 'exploration' | 'notes'>>;

const MAX_EFFECT_PLOTS = 12;

/** The two main diagnostic plots or, for a classifier, the ROC and calibration plots and the confusion rates. */
async function getReportDiagnostics(
  session: Session,
  request: ClassificationRequest,
  threshold: number,
  context: TaskContext,
): Promise<{ figures: Figure[] } & Pick<ReportContent, 'rates' | 'confusion'>> {
  if (getFamily(request.model).classLoss) {
    const { figures, measures, confusion } = await getClassAssessment(session, request, context);
    const diagnostics = await getDiagnostics(session, request, context);
    return { figures: [...diagnostics.figures.slice(0, 2), ...figures], rates: measures, confusion };
  }
  if (!getFamily(request.model).hasClasses)
    return { figures: (await getDiagnostics(session, request, context)).figures.slice(0, 2), rates: [] };
  const { roc, calibration, measures, hosmerLemeshow } = await getClassification(
    session,
    { ...request, threshold },
    context,
  );
  const rates = measures.map((rate) => ({ ...rate, label: `${rate.label} at ${threshold}` }));
  if (hosmerLemeshow) rates.push(describeHosmerLemeshowTest(hosmerLemeshow));
  return { figures: [roc, calibration], rates };
}

/** A self-contained HTML page. */
export async function generateReport(
  session: Session,
  request: ReportRequest,
  context: TaskContext,
): Promise<string> {
  const { data, model, run, pinned = [], plots, notes = '', statistics = {} } = request;
  const { axisScales, smoother, span } = request.exploration ?? {};
  const { threshold = 0.5, robust, confidenceLevel } = statistics;
  const { writeReport } = await import('../../../documents/report/report');
  const best = await getFitSummary(session, { data, model }, context);
  const slots = run && plots?.layout !== 'analysis' ? [{ slot: 0, run }, ...pinned] : [];
  const summaries = await getPinnedSummaries(session, { data, model, pinned: slots }, context);
  const runs = summaries.map((summary) => ({ name: `Run ${getRunLetter(summary.slot)}`, summary }));
  // A run that is incompatible with the model has no summary, and is omitted from the plots too.
  const isCompatible = (slot: number): boolean => summaries.some((summary) => summary.slot === slot);
  const plotted = {
    run: isCompatible(0) ? run : undefined,
    pinned: pinned.filter(({ slot }) => isCompatible(slot)),
  };
  const [fitPlot, ...runPlots] = await createReportPlots(
    session,
    { data, model, plots, robust, confidenceLevel, axisScales, smoother, span, ...plotted },
    context,
  );
  const reportDiagnostics =
    best.status === 'converged'
      ? await getReportDiagnostics(session, { data, model, classifiesTraining: true }, threshold, context)
      : null;

  // The effect of a single number is the fit plot itself.
  const effects =
    best.variables.length > 1 || best.variables[0]?.levels
      ? await getEffectPlots(
          session,
          { data, model, axisScales, robust, confidenceLevel, pageSize: MAX_EFFECT_PLOTS },
          context,
        )
      : undefined;

  const notesHtml =
    notes.trim() && (await import('../../../documents/markdown/render-markdown')).renderMarkdown(notes);
  // The style sheet embeds a font of 400 kB.
  const mathsStyle = /<math|maths-error/.test(notesHtml)
    ? (await import('../../../documents/markdown/maths.css?inline')).default
    : '';

  return writeReport({
    date: new Date().toLocaleDateString('en-GB', { dateStyle: 'long' }),
    table: await getTable(session, data, context),
    edits: data.edits,
    model,
    best,
    inference: await getInference(session, { data, model, ...getInferenceSettings(statistics) }, context),
    rates: reportDiagnostics?.rates ?? [],
    confusion: reportDiagnostics?.confusion,
    analyses: await listAnalysisTables(session, request, context),
    effects,
    isSelected: isSelectionResult(model, request.comparison),
    runs,
    plots: {
      fit: [
        fitPlot,
        ...(hasQuadraticPenalty(model)
          ? [(await getPathFigure(session, { data, model }, context)).plot]
          : []),
      ],
      runs: runPlots,
      diagnostics: reportDiagnostics?.figures.map(({ plot }) => plot) ?? [],
    },
    notes: notesHtml,
    mathsStyle,
  });
}
