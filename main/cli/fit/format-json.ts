import { getLink } from '#shared/families/registry';
import type { ModelSpec } from '#shared/model/model-spec';
import { alignWithTerms, type FitResult } from './result';
import { formatNoticeJson } from '../terminal/notices';

export function formatFitJson(result: FitResult, model: ModelSpec): object {
  const { best, run, inference, scaledTheta } = result;
  const [estimates, scaled, gradients] = [result.theta, scaledTheta, result.gradient].map(
    (values) => values && alignWithTerms(result, values),
  );
  const { caveat } = inference;
  const ratioKey = getLink(model).ratioField;
  const notices = caveat
    ? [...result.notices, { code: 'caveat', severity: 'info' as const, message: caveat }]
    : result.notices;
  return {
    model: model.equation ? 'nonlinear' : model.family,
    solver: run?.settings.solver ?? 'auto',
    iterations: result.iterations,
    cost: result.cost,
    status: result.status,
    rowsUsed: best.rowsUsed,
    rowsDropped: best.rowsDropped,
    filter: best.filter?.expression,
    rowsFiltered: best.filter?.rowsFiltered,
    response: model.response,
    lasso: model.lasso,
    classes: best.classLevels,
    modelledClass: best.classes?.[1],
    run: run ? { ...run.settings, distanceFromBestFit: run.distance, excessCost: run.excessCost } : undefined,
    terms: inference.terms.map((term, row) => ({
      name: term.name,
      class: term.class,
      estimate: estimates![row],
      scaledEstimate: scaled?.[row],
      gradient: gradients?.[row],
      standardError: term.standardError,
      statistic: term.statistic,
      pValue: term.pValue,
      confidenceInterval: term.confidenceInterval,
      ...(term.diverges && { diverges: true }),
      ...(ratioKey && { [ratioKey]: term.ratio, [`${ratioKey}Interval`]: term.ratioInterval }),
    })),
    statistics: inference.statistics,
    ...Object.assign({}, ...result.assessments.map(({ json }) => json)),
    notices: notices.map(formatNoticeJson),
  };
}
