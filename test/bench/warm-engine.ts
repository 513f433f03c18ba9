/** `node warm-engine.js TASK FILE`, once bundled, times one task inside an engine that has already done it. */
import { join } from 'node:path';
import { createSlicePlane } from '#shared/analysis/landscape/plane';
import { computeCostGrid } from '#shared/analysis/landscape/cost-grid';
import { suggestModel } from '#shared/engine/queries/fit';
import { getBestFit, getDesign, getObjective } from '#shared/engine/results/fit';
import { Session } from '#shared/engine/session';
import { runSolver } from '#shared/solvers/driver';
import { Disk } from '../../main/node/disk';
import { NodeThreads } from '../../main/node/node-threads';

const WARM_UP_ROUNDS = 20;

const [taskName, path] = process.argv.slice(2);
const disk = new Disk(false);
const session = new Session(disk);
const context = {
  threads: new NodeThreads(join(import.meta.dirname, 'thread.js')),
  checkpoint: async () => {},
};
const data = { sources: [{ file: await disk.open(path), options: {} }], edits: [] };
const request = { data, model: await suggestModel(session, { data }, context) };
const design = await getDesign(session, request, context);
const fit = await getBestFit(session, request, context);
const objective = await getObjective(session, request, false, context);

/** The rate is small enough that no step is saved by converging early. */
async function descend() {
  const run = await runSolver(
    objective,
    { solver: 'gradient', scale: false, learningRate: 1e-4, iterations: 10_000 },
    context,
  );
  if (run.iterations !== 10_000) throw new Error(`the run took only ${run.iterations} steps`);
  return [...run.theta];
}

/** Returns J at the grid's first and last points. */
async function grid() {
  const { plane } = createSlicePlane(Float64Array.from(fit.theta), [0, 1]);
  const { grid, caveat } = await computeCostGrid(
    { design, fit, objective },
    { plane, window: { x: [-3, 3], y: [-3, 3] } },
    1,
    context,
  );
  if (grid.size !== 250 || caveat) throw new Error(`the grid is not exact: ${caveat}`);
  return [grid.values[0], grid.values.at(-1)];
}

const task = { descend, grid, both: async () => [...(await descend()), ...(await grid())] }[taskName];
for (let round = 0; round < WARM_UP_ROUNDS; round++) await task();
const start = performance.now();
const answer = await task();
console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000, answer }));
