/** Load this with `await import()`: it carries the HiGHS solver's WebAssembly, so that nothing is fetched. */
import { fromBase64 } from '@exodus/bytes/base64.js';
import { inflateSync } from 'fflate';
import loadHighs, { type Highs, type InitOptions } from 'highs';
import deflated from 'virtual:highs-deflated';
import type { TaskContext } from '../base/task-context';
import { instantiateModuleAsync } from './web-assembly';

let loading: Promise<Highs> | undefined;

/** This build of HiGHS ignores its `wasmBinary` option, but honours Emscripten's own hook. */
const loadSolver = (): Promise<Highs> =>
  new Promise((resolve, reject) => {
    const instantiateWasm = (imports: object, receive: (instance: object) => void): void =>
      void instantiateModuleAsync(inflateSync(fromBase64(deflated)), imports).then(receive, reject);
    loadHighs({ instantiateWasm } as InitOptions).then(resolve, reject);
  });

/** Seconds between checkpoints. */
const TIME_SLICE = 0.05;

export interface LinearProgramme {
  /** Adds the constraint row·x ≥ 0 for each row. */
  addConstraints(rows: Float64Array[]): void;
  /** Warm-starts from the last solution. Null where the solver fails. */
  solve(context: TaskContext, label: string): Promise<Float64Array | null>;
  dispose(): void;
}

/** Maximises objective·x subject to −1 ≤ xⱼ ≤ 1. */
export async function createLinearProgramme(objective: Float64Array): Promise<LinearProgramme> {
  const highs = await (loading ??= loadSolver());
  const { modelStatus, objectiveSense } = highs.constants;
  const numCols = objective.length;
  const model = highs.createModel({
    numCols,
    numRows: 0,
    sense: objectiveSense.maximize,
    colCost: objective,
    colLower: objective.map(() => -1),
    colUpper: objective.map(() => 1),
    rowLower: [],
    rowUpper: [],
    matrix: { format: 'csr', numRows: 0, numCols, starts: [0], indices: [], values: [] },
  });
  model.options.set({
    output_flag: false,
    presolve: 'off',
    primal_feasibility_tolerance: 1e-10,
    dual_feasibility_tolerance: 1e-10,
    small_matrix_value: 1e-12,
  });

  function runSlice(): number {
    try {
      return model.run().modelStatus;
    } catch (error) {
      if (error instanceof highs.errors.HighsError) return modelStatus.solveError;
      throw error;
    }
  }

  return {
    addConstraints(rows) {
      const [starts, indices, values]: number[][] = [[0], [], []];
      for (const row of rows) {
        row.forEach((value, index) => Math.abs(value) > 1e-12 && indices.push(index) && values.push(value));
        starts.push(values.length);
      }
      const numRows = rows.length;
      model.addRows({
        lower: new Float64Array(numRows),
        upper: new Float64Array(numRows).fill(highs.infinity),
        matrix: {
          format: 'csr',
          numRows,
          numCols,
          starts: Int32Array.from(starts),
          indices: Int32Array.from(indices),
          values: Float64Array.from(values),
        },
      });
    },
    async solve(context, label) {
      // The time slices grow, which guarantees progress even if resuming takes most of one.
      for (let slice = TIME_SLICE; ; slice *= 1.05) {
        model.options.set({ time_limit: model.getRunTime() + slice });
        const status = runSlice();
        if (status !== modelStatus.timeLimit)
          return status === modelStatus.optimal ? model.getSolution().colValue : null;
        await context.checkpoint(label, null);
      }
    },
    dispose: () => model.dispose(),
  };
}
