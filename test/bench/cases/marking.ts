/** `slopewise grade` on 100 submissions, each with four questions and two goals. */
import { join } from 'node:path';
import { bundleForNode } from '../../../tools/bundling.ts';
import { resolveProjectPath } from '../../../tools/project.ts';
import { createProcessContender, createSlopewiseCommand, timeProcess } from '../contenders.ts';
import { dataDirectory } from '../data.ts';
import { expectUnderSeconds } from '../targets.ts';

const OUTPUT_DIRECTORY = 'dist/bench-marking';

let bundled;

function createGradeCase(name, title, ...args) {
  const directory = join(dataDirectory, name);
  const ours = createProcessContender(
    'slopewise',
    () => createSlopewiseCommand('grade', join(directory, 'homework.slopewise'), join(directory, 'returned')),
    { read: () => undefined },
  );
  async function run() {
    await (bundled ??= bundleForNode({ 'write-homework': 'test/bench/write-homework.ts' }, OUTPUT_DIRECTORY));
    timeProcess([
      process.execPath,
      resolveProjectPath(`${OUTPUT_DIRECTORY}/write-homework.js`),
      directory,
      ...args,
    ]);
    return ours.run();
  }
  return { name, title, contenders: [{ ...ours, run }], targets: [expectUnderSeconds(10)] };
}

export const markingCases = [
  createGradeCase('grade-shared', '100 submissions on the same data', 'linear'),
  createGradeCase('grade-linear', '100 submissions, each on its own data', 'linear', 'resample'),
  createGradeCase('grade-logistic', 'the same, with 1,500 logistic descent steps', 'logistic', 'resample'),
];
