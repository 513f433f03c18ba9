/** Fits the true model to many samples of a simulation. */
import { ignoreInputError } from '../base/ignore-input-error';
import type { TaskContext } from '../base/task-context';
import type { BestFit } from '../estimators/best-fit';
import { findBestFit } from '../estimators/find-best-fit';
import { evaluateModel } from '../estimators/fitted-model/evaluate';
import { addFittedShape } from '../estimators/shape';
import { buildDesign } from '../model/build-design';
import type { ModelSpec } from '../model/model-spec';
import type { Simulation } from '../table/generated-data';
import type { Table } from '../table/table';
import { createSimulationError, resolveSimulation } from './resolve-simulation';
import { simulateTable } from './simulate-table';
import { createTrueCurve, type TrueCurve } from './true-curve';
import { createTrueModel, type TrueModel } from './true-model';

const MAX_CURVE_COUNT = 50;

export interface Redraws {
  sampleCount: number;
  coefficients: TrueModel['coefficients'];
  /** Of the samples in which every coefficient has an estimate and a standard error. */
  fits: { theta: number[]; standardErrors: number[] }[];
  /** The first of those, in full. */
  firstFit: BestFit;
  trueCurve: TrueCurve;
  /** The fitted means of the first few, at `trueCurve.x`. */
  curves: Float64Array[];
}

async function fitSample(table: Table, model: ModelSpec, context: TaskContext): Promise<BestFit> {
  return findBestFit(await addFittedShape(await buildDesign(table, model, context), context), context);
}

/** The first sample is the simulation's own. Each other has new predictors and new noise. */
export async function redrawSamples(
  simulation: Simulation,
  sampleCount: number,
  context: TaskContext,
): Promise<Redraws> {
  const resolved = resolveSimulation(simulation);
  if (resolved.distribution.noise && simulation.noise === 0)
    throw createSimulationError(
      'Without noise, every sample gives the true coefficients exactly. Add some noise.',
    );
  const firstTable = await simulateTable(simulation, context);
  const { model, coefficients } = createTrueModel(simulation, firstTable);
  const trueCurve = createTrueCurve(resolved, firstTable);
  const fits: Redraws['fits'] = [];
  const curves: Float64Array[] = [];
  let firstFit: BestFit | undefined;
  for (let sample = 0; sample < sampleCount; sample++) {
    const sampleContext: TaskContext = {
      threads: context.threads,
      checkpoint: () => context.checkpoint('Redrawing the sample', sample / sampleCount),
    };
    const table = sample === 0 ? firstTable : await simulateTable(simulation, sampleContext, [sample]);
    const fit = await ignoreInputError(fitSample(table, model, sampleContext));
    if (fit?.status !== 'converged' || fit.standardErrors?.length !== coefficients.length) continue;
    firstFit ??= fit;
    fits.push({ theta: fit.theta, standardErrors: fit.standardErrors });
    if (curves.length === MAX_CURVE_COUNT) continue;
    const { linearPredictor } = await evaluateModel(fit, trueCurve.grid, sampleContext);
    curves.push(linearPredictor.map((eta) => resolved.invertLink(eta)));
  }
  if (!firstFit)
    throw createSimulationError(
      'No sample gives every coefficient an estimate and an interval. There may be too few rows, two coefficients may do the same job, or the classes may always be separated.',
    );
  return { sampleCount, coefficients, fits, firstFit, trueCurve, curves };
}
