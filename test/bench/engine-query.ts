/** `node engine-query.js QUERY FILE SETTINGS`, once bundled, times one query in an engine that has fitted the file. */
import { join } from 'node:path';
import * as queries from '#shared/engine/queries';
import { getBestFit } from '#shared/engine/results/fit';
import { Session } from '#shared/engine/session';
import { Disk } from '../../main/node/disk';
import { NodeThreads } from '../../main/node/node-threads';

const [name, path, settings] = process.argv.slice(2);
const disk = new Disk(false);
const session = new Session(disk);
const context = {
  threads: new NodeThreads(join(import.meta.dirname, 'thread.js')),
  checkpoint: async () => {},
};
const data = { sources: [{ file: await disk.open(path), options: {} }], edits: [] };
const request = { data, model: await queries.suggestModel(session, { data }, context) };
await getBestFit(session, request, context);
const start = performance.now();
await queries[name](session, { ...request, ...JSON.parse(settings) }, context);
console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000 }));
