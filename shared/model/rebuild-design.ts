import type { TaskContext } from '../base/task-context';
import type { Term } from '../formula/term-spec';
import { restrictToKeptTerms, solveInBestFrame } from './build-design';
import type { Design } from './design';
import { buildEquationDesign } from './equation-design';
import { setParameters } from './equation-notices';

/**
 * The design for some of its terms, or for other rows, which may repeat. Knots, levels and codings stay as they are,
 * and a shape parameter is left to be fitted again.
 * A term that becomes redundant is dropped without a record. An equation keeps its parameters, and starts at its fit.
 */
export async function rebuildDesign(
  design: Design,
  context: TaskContext,
  { keepsTerm, rows = design.rows }: { keepsTerm(term: Term): boolean; rows?: Int32Array | null },
): Promise<Design> {
  const { recipe, table } = design;
  if (recipe.spec.equation) {
    const starts = recipe.parameterValues!.map(({ name, value }) => ({ name, start: value }));
    const spec = { ...recipe.spec, equation: setParameters(recipe.spec.equation, starts) };
    const selection = {
      rows,
      rowCount: rows?.length ?? table.rowCount,
      rowsDropped: 0,
      rowsExcluded: 0,
      notices: [],
    };
    return buildEquationDesign(
      table,
      spec,
      recipe.variables.map((variable) => ({ ...variable })),
      selection,
      context,
    );
  }
  const terms = [...recipe.terms];
  for (const term of recipe.redundantTerms) terms.splice(term.position, 0, term);
  const candidate = {
    ...recipe,
    spec: { ...recipe.spec, shape: undefined },
    terms: terms.filter(keepsTerm),
    redundantTerms: [],
  };
  const { frame, source, solution } = await solveInBestFrame(candidate, table, rows, context);
  return { ...design, ...restrictToKeptTerms(candidate, frame, table, source, solution), frame, notices: [] };
}
