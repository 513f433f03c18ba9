import {
  computeCorrelations,
  computeDerivedQuantity,
  type DerivedQuantity,
} from '../../analysis/equation/derived-quantities';
import { computeEquationProfileIntervals } from '../../analysis/equation/profile-intervals';
import type { Interval } from '../../analysis/inference/coefficients';
import { createInverseSolver, type InverseSolution } from '../../analysis/prediction/inverse';
import { predictEnteredCase } from '../../analysis/prediction/predict-case';
import { findSolvedVariable } from '../../analysis/prediction/solve-table';
import type { TypedCase } from '../../analysis/prediction/typed-case';
import type { CovarianceSettings } from '../../analysis/statistics-settings';
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import type { ModelVariable } from '../../model/model-info';
import { createInverseFigure } from '../../plots/statistics/inverse-plot';
import type { Figure } from '../../plots/statistics/figure';
import type { ModelRequest } from '../requests';
import { getBestFit, getDesign } from '../results/fit';
import { getPortableModel, type ModelSource } from '../results/prediction';
import { getInferenceFit } from '../results/statistics';
import type { Session } from '../session';

export interface ParameterAnalysis {
  names: string[];
  /** Null where the fit has no standard errors. */
  correlations: number[][] | null;
  /** One for each requested text. */
  quantities: (DerivedQuantity | { name: string; error: string })[];
}

export async function getParameterAnalysis(
  session: Session,
  request: ModelRequest & CovarianceSettings & { quantities?: string[] },
  context: TaskContext,
): Promise<ParameterAnalysis> {
  const fit = await getInferenceFit(session, request, context);
  return {
    names: fit.recipe.terms.map(({ name }) => name),
    correlations: computeCorrelations(fit),
    quantities: (request.quantities ?? []).map((text) => {
      try {
        return computeDerivedQuantity(fit, text);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        return { name: text, error: error.message };
      }
    }),
  };
}

/** Null where the fit has no standard errors. */
export async function getParameterProfiles(
  session: Session,
  request: ModelRequest & { confidenceLevel?: number },
  context: TaskContext,
): Promise<Interval[] | null> {
  const fit = await getBestFit(session, request, context);
  return (
    fit.standardErrors &&
    computeEquationProfileIntervals(
      await getDesign(session, request, context),
      fit,
      request.confidenceLevel,
      context,
    )
  );
}

export interface InversePrediction {
  /** The other variables, with their values in the typed case. */
  inputs: { variable: ModelVariable; value: number | string }[];
  solutions: (InverseSolution & { response: number })[];
  figure: Figure;
}

/** Solves for `column` at each of `responses`, with the other predictors as in the typed case. */
export async function solveCase(
  session: Session,
  request: TypedCase & { source: ModelSource; column: string; responses: number[] },
  context: TaskContext,
): Promise<InversePrediction> {
  const model = await getPortableModel(session, request.source, context);
  const index = findSolvedVariable(model, request.column);
  const { values, inputs } = await predictEnteredCase(model, request.values);
  const solve = createInverseSolver(model, index);
  const solutions = [];
  for (const response of request.responses) {
    solutions.push({ response, ...solve(response, values) });
    await context.checkpoint('Solving', solutions.length / request.responses.length);
  }
  return {
    inputs: inputs.toSpliced(index, 1),
    solutions,
    figure: createInverseFigure(model, values, index, solutions),
  };
}
