import type { TaskContext } from '../../base/task-context';
import type { Plot } from '../../plots/plot';
import type { Figure } from '../../plots/statistics/figure';
import type { Simulation } from '../../table/generated-data';
import type { ModelRequest } from '../requests';
import type { RedrawRequest } from '../results/simulation';
import type { Session } from '../session';

/** The simulation's own sample, with the true mean. */
export async function previewSimulation(
  _session: Session,
  { simulation }: { simulation: Simulation },
  context: TaskContext,
): Promise<Plot> {
  return (await import('../results/simulation')).createPreviewPlot(simulation, context);
}

/** Stores the simulated rows as a CSV source, with the model that estimates the coefficients. */
export async function storeSimulation(
  session: Session,
  { simulation }: { simulation: Simulation },
  context: TaskContext,
): Promise<ModelRequest> {
  return (await import('../results/simulation')).storeSimulatedSource(session, simulation, context);
}

/** The fits to many samples, the histogram of one coefficient, and its intervals. */
export async function redrawSimulation(
  session: Session,
  request: RedrawRequest,
  context: TaskContext,
): Promise<Figure[]> {
  return (await import('../results/simulation')).createRedrawFigures(session, request, context);
}
