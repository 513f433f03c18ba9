import type { FamilySpec } from '../../families/registry';
import type { Design } from '../../model/design';
import type { ModelInfo } from '../../model/model-info';
import { listParameters, type Parameter } from '../../model/parameter-layout';
import { Coordinates } from '../../objective/coordinates';
import { computeExplainedFraction, type BestFit } from '../best-fit';
import { formatEquation } from './equation';
import { createNoiseFilter } from './rounding-noise';
import { computeParameterRadii } from '../../objective/equation-objective';
import { getUserFilter } from '../../table/included-rows';

export interface FitSummary
  extends
    Omit<ModelInfo, 'spec'>,
    FamilySpec,
    Pick<BestFit, 'theta' | 'status' | 'cost' | 'notices'>,
    Pick<Design, 'rowsDropped' | 'rowsExcluded'> {
  /** One for each element of θ. */
  parameters: Parameter[];
  scaledTheta: number[];
  /** For each parameter of an equation, a change that moves the curve about as far as the response varies. */
  parameterRadii?: number[];
  explained: number | null;
  rowsUsed: number;
  /** The table's row filter, and how many rows it leaves out. */
  filter?: { expression: string; rowsFiltered: number };
  testSet?: { expression: string; rowCount: number };
  equation: string;
}

export function summariseFit(design: Design, fit: BestFit): FitSummary {
  const { spec, ...recipe } = fit.recipe;
  const { status, notices } = fit;
  const { filterTheta, filterScaledTheta, filterCost } = createNoiseFilter(design, fit);
  const [theta, cost] = [filterTheta(fit.theta), filterCost(fit.cost)];
  const { rowCount: rowsUsed, rowsDropped, rowsExcluded } = design;
  const { testSet, rowCount } = design.table;
  const filter = getUserFilter(design.table);
  const scaledTheta = filterScaledTheta(
    design.equation
      ? fit.theta.map((value, j) => value * design.scaling.scales[j])
      : new Coordinates(design, true).fromBasis(Float64Array.from(fit.basis.coefficients)),
  );
  const equation = formatEquation(fit.recipe, theta);
  return {
    ...recipe,
    family: spec.family,
    link: spec.link,
    parameters: listParameters(fit.recipe),
    theta,
    scaledTheta,
    parameterRadii: design.equation && computeParameterRadii(design),
    status,
    cost,
    explained: computeExplainedFraction(fit),
    rowsUsed,
    rowsDropped,
    rowsExcluded,
    filter: filter && { expression: filter.expression, rowsFiltered: rowCount - filter.rows.length },
    testSet: testSet && { expression: testSet.expression, rowCount: testSet.rows.length },
    equation,
    notices,
  };
}
