import type { CovarianceSettings } from '../../analysis/statistics-settings';
import type { TaskContext } from '../../base/task-context';
import { createAxisFactory, listLogColumns } from '../../plots/column-axis';
import { createAddedVariableFigures } from '../../plots/effects/added-variable-figures';
import { createEffectFigures } from '../../plots/effects/effect-figures';
import type { SeriesFigure } from '../../plots/effects/figure-series';
import { createPredictorResidualFigures } from '../../plots/effects/predictor-residual-figures';
import { type ExplorationSettings } from '../../plots/exploration-settings';
import type { Plot } from '../../plots/plot';
import { addSmoother } from '../../plots/smoother';
import type { ModelRequest } from '../requests';
import { createBestFitQuery, getInferenceFit, getRowDiagnostics } from '../results/statistics';
import type { Session } from '../session';

interface PageRequest
  extends ModelRequest, CovarianceSettings, Pick<ExplorationSettings, 'effects' | 'axisScales'> {
  /** Clamped to the last page. */
  page?: number;
  pageSize?: number;
}

interface PageInfo {
  guide: string;
  page: number;
  /** The first and last predictor or term of each page. */
  pageLabels: string[];
}

const getPage = createBestFitQuery<PageRequest, PageInfo & { figures: SeriesFigure[] }>(
  6,
  async (design, fit, context, request, session) => {
    const { data, model, effects, pageSize = 6 } = request;
    const createAxis = createAxisFactory(listLogColumns(model, request), design.rows);
    const { names, guide, createFigures } =
      effects === 'added-variables'
        ? await createAddedVariableFigures(design, fit, context)
        : effects === 'residuals'
          ? createPredictorResidualFigures(
              design,
              await getRowDiagnostics(session, { data, model }, context),
              createAxis,
              context,
            )
          : await createEffectFigures(
              design,
              await getInferenceFit(session, request, context),
              createAxis,
              context,
            );
    const pages = Array.from({ length: Math.ceil(names.length / pageSize) }, (_, page) =>
      names.slice(page * pageSize, (page + 1) * pageSize),
    );
    const page = Math.max(0, Math.min(request.page ?? 0, pages.length - 1));
    return {
      guide: design.recipe.variables.length > 0 ? guide : 'The model has no predictors.',
      page,
      pageLabels: pages.map((pageNames) =>
        pageNames.length > 1 ? `${pageNames[0]} … ${pageNames.at(-1)}` : pageNames[0],
      ),
      figures: pages[page] ? await createFigures(pages[page].map((_, index) => page * pageSize + index)) : [],
    };
  },
);

/** One page of effect plots, added-variable plots or residuals against each predictor. */
export async function getEffectPlots(
  session: Session,
  { span, ...request }: PageRequest & Pick<ExplorationSettings, 'span'>,
  context: TaskContext,
): Promise<PageInfo & { plots: Plot[] }> {
  const { figures, ...pageInfo } = await getPage(session, request, context);
  return {
    ...pageInfo,
    plots: figures.map(({ plot, smoothingPoints }) =>
      smoothingPoints ? addSmoother(plot, smoothingPoints, span) : plot,
    ),
  };
}
