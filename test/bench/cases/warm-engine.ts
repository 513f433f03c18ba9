/** Tasks inside an engine that is already running, and has the data loaded. */
import { bundleForNode } from '../../../tools/bundling.ts';
import { resolveProjectPath } from '../../../tools/project.ts';
import { createOctavePeer, createProcessContender } from '../contenders.ts';
import { getDataFile } from '../data.ts';
import { expectSpeedup, expectUnderSeconds } from '../targets.ts';

const entries = {
  'warm-engine': 'test/bench/warm-engine.ts',
  'engine-query': 'test/bench/engine-query.ts',
  thread: 'main/node/thread.ts',
};
const OUTPUT_DIRECTORY = 'dist/bench';

let bundled;

/** Runs one of `entries`, which are bundled on first use. */
export function createEngineContender(entry, args) {
  const contender = createProcessContender('our engine', () => [
    process.execPath,
    resolveProjectPath(`${OUTPUT_DIRECTORY}/${entry}.js`),
    ...args(),
  ]);
  return {
    ...contender,
    run: () => (bundled ??= bundleForNode(entries, OUTPUT_DIRECTORY)).then(contender.run),
  };
}

function createWarmCase(name, title, task, file, target, peers = []) {
  const ours = createEngineContender('warm-engine', () => [task, getDataFile(file)]);
  return { name, title, contenders: [ours, ...peers], targets: [target], builds: [] };
}

export const warmEngineCases = [
  createWarmCase(
    'engine-small',
    '10,000 descent steps and a 250×250 grid on 50 rows',
    'both',
    'small.csv',
    expectSpeedup(100),
    [createOctavePeer('the plain Octave loops', 'descent.m', () => [getDataFile('small.csv')])],
  ),
  createWarmCase(
    'engine-large',
    '10,000 linear descent steps on 1,000,000 rows',
    'descend',
    'linear.csv',
    expectUnderSeconds(0.05),
  ),
  createWarmCase(
    'engine-grid',
    'logistic 250×250 grid, 100 rows',
    'grid',
    'small-logistic.csv',
    expectUnderSeconds(0.05),
  ),
];
