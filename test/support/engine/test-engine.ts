import { fileURLToPath } from 'node:url';
import { noopContext } from '#shared/base/task-context';
import * as queries from '#shared/engine/queries';
import { getTable } from '#shared/engine/results/table';
import { createDefaultModel } from '#shared/model/default-model';
import { openPaths } from './memory-files';

/** Runs the engine's queries on one opened file and one model, as a front end would. */
export async function createTestEngine({ session, data }, choices = {}) {
  const model = createDefaultModel(await getTable(session, data, noopContext), choices);
  const runQuery = (name, request = {}) => queries[name](session, { data, model, ...request }, noopContext);
  return { session, data, model, runQuery, run: (run) => runQuery('getRunSummary', { run }) };
}

export const createExampleEngine = (names, choices = {}) =>
  createTestEngine(
    openPaths(
      [names].flat().map((name) => fileURLToPath(new URL(`../../../examples/${name}`, import.meta.url))),
    ),
    choices,
  );
