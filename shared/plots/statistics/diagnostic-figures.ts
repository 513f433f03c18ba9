import type { RowDiagnostics } from '../../analysis/diagnostics/row-diagnostics';
import type { TaskContext } from '../../base/task-context';
import type { BestFit } from '../../estimators/best-fit';
import { getPenalty } from '../../penalties/registry';
import type { Figure } from './figure';
import { createCooksDistanceFigure, createLeverageFigure } from './influence-plots';
import { createQuantileFigure, createResidualFigure } from './residual-plots';

/** The diagnostic plots that apply to a fit, and why any is absent. */
export async function createDiagnosticFigures(
  diagnostics: RowDiagnostics,
  { recipe, status }: BestFit,
  context: TaskContext,
): Promise<{ figures: Figure[]; caveat: string | null }> {
  const { spec, terms } = recipe;
  const { standardised, influence, rows } = diagnostics;
  const figures = [await createResidualFigure(diagnostics, spec, context)];
  if (!standardised) {
    return { figures, caveat: 'The fit passes through every row, so there are no residuals to examine.' };
  }
  if (status === 'separated') {
    return {
      figures,
      caveat:
        'The data is separated, so there is no best fit to examine. The residuals of the separated rows shrink to 0 as θ grows.',
    };
  }
  figures.push(await createQuantileFigure(standardised, rows, recipe, context));
  if (!influence) {
    const penalty = getPenalty(spec);
    const cause = penalty ? `a fit with ${penalty.label}` : 'this fit';
    return {
      figures,
      caveat: `Leverage, Cook’s distance and VIF rest on classical errors, which ${cause} does not have.`,
    };
  }
  figures.push(
    await createLeverageFigure(influence, standardised, rows, terms.length, context),
    createCooksDistanceFigure(influence, rows),
  );
  return { figures, caveat: null };
}
