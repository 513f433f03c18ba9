import type { TaskContext } from '../../base/task-context';
import { createPlan } from '../../documents/hand-out/table-source';
import type { Plot } from '../../plots/plot';
import type { Figure } from '../../plots/statistics/figure';
import {
  createCoverageFigure,
  createEstimateHistogram,
  createFittedCurvesFigure,
  createSamplePlot,
} from '../../plots/statistics/simulation-plots';
import { type Redraws, redrawSamples } from '../../simulation/redraw';
import { resolveSimulation } from '../../simulation/resolve-simulation';
import { formatSimulatedCsv, simulateTable } from '../../simulation/simulate-table';
import { createTrueCurve } from '../../simulation/true-curve';
import { createTrueModel } from '../../simulation/true-model';
import type { Simulation } from '../../table/generated-data';
import type { ModelRequest } from '../requests';
import type { CacheKind, Session } from '../session';

const redrawResults: CacheKind<Redraws> = { capacity: 2 };

export async function createPreviewPlot(simulation: Simulation, context: TaskContext): Promise<Plot> {
  const table = await simulateTable(simulation, context);
  // Throws for an equation that could not be opened.
  createTrueModel(simulation, table);
  return createSamplePlot(table, createTrueCurve(resolveSimulation(simulation), table));
}

export async function storeSimulatedSource(
  { files }: Session,
  simulation: Simulation,
  context: TaskContext,
): Promise<ModelRequest> {
  const table = await simulateTable(simulation, context);
  const { model } = createTrueModel(simulation, table);
  const file = await files.store(table.name, await formatSimulatedCsv(table, context));
  const plans = [{ options: {}, plan: createPlan(table.columns, '\n') }];
  return { data: { sources: [{ file, options: {}, plans, simulation }], edits: [] }, model };
}

export interface RedrawRequest {
  simulation: Simulation;
  sampleCount: number;
  /** The name of the coefficient whose estimates and intervals are plotted. */
  coefficient: string;
  confidenceLevel: number;
}

export async function createRedrawFigures(
  session: Session,
  { simulation, sampleCount, coefficient, confidenceLevel }: RedrawRequest,
  context: TaskContext,
): Promise<Figure[]> {
  const redraws = await session
    .getCache(redrawResults)
    .get([simulation, sampleCount], context, (context) => redrawSamples(simulation, sampleCount, context));
  const index = redraws.coefficients.findIndex(({ name }) => name === coefficient);
  return [
    createFittedCurvesFigure(redraws),
    createEstimateHistogram(redraws, index),
    createCoverageFigure(redraws, index, confidenceLevel),
  ];
}
