import { prepareAddedVariables } from '../../analysis/effects/added-variable';
import { getResponseName } from '../../analysis/inference/describe-response';
import { formatNumber } from '../../base/format';
import type { TaskContext } from '../../base/task-context';
import type { BestFit } from '../../estimators/best-fit';
import { getLink, isLeastSquares } from '../../families/registry';
import type { Design } from '../../model/design';
import { getPenalty } from '../../penalties/registry';
import { computeExtent, createScatterFromArrays } from '../scatter';
import { createEmptySeries, type FigureSeries, type SeriesFigure } from './figure-series';

function findObstacle({ recipe, basis, status }: BestFit): string | null {
  if (recipe.classLevels) return 'this model has several linear predictors';
  const penalty = getPenalty(recipe.spec);
  if (penalty) return `with ${penalty.label} the slope of such a plot would not be the coefficient`;
  return status === 'converged' && basis.whitening ? null : 'this fit has no standard errors';
}

export async function createAddedVariableFigures(
  design: Design,
  fit: BestFit,
  context: TaskContext,
): Promise<FigureSeries> {
  const obstacle = findObstacle(fit);
  if (obstacle) return createEmptySeries(`There are no added-variable plots: ${obstacle}.`);
  const { spec, terms } = fit.recipe;
  const plotted = [...terms.keys()].filter((term) => terms[term].factors.length > 0);
  const response = getLink(spec).labels.linearPredictor ?? getResponseName(spec);
  const workingNote = isLeastSquares(spec)
    ? ''
    : ' The residuals are those of the fit’s last weighted least-squares step.';
  return {
    names: plotted.map((term) => terms[term].label),
    guide: `The response against one term, both adjusted for the other terms. The slope is the term’s coefficient, and points far to the left or right pull on it most.${workingNote}`,
    async createFigures(indices) {
      const computeResiduals = await prepareAddedVariables(design, fit, context);
      const figures: SeriesFigure[] = [];
      for (const term of indices.map((index) => plotted[index])) {
        const [{ label }, slope] = [terms[term], fit.theta[term]];
        const points = { ...(await computeResiduals(term)), rows: design.rows ?? undefined };
        const { layers, note } = await createScatterFromArrays({ ...points, colorRole: 'data' }, context);
        const x = computeExtent(points.x);
        figures.push({
          plot: {
            title: `Adding ${label}`,
            summary: `Adjusted for the other terms, the slope of ${response} on ${label} is ${formatNumber(slope)}.`,
            note,
            x: { label: `${label} | others` },
            y: { label: `${response} | others` },
            layers: [
              ...layers,
              {
                kind: 'line',
                colorRole: 'best',
                x,
                y: x.map((end) => slope * end),
                label: `Slope ${formatNumber(slope)}`,
              },
            ],
          },
        });
      }
      return figures;
    },
  };
}
