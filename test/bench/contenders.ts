/**
 * A contender is `{ label, absent, run }`. `absent()` returns the reason why it cannot run here, if there is one.
 * `run()` returns `{ seconds, megabytes?, answer? }`, where `answer` is a list of numbers to compare.
 */
import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { resolveProjectPath } from '../../tools/project.ts';
import { getDataFile, dataDirectory } from './data.ts';

const getPeerScriptPath = (name) => resolveProjectPath(`test/bench/peers/${name}`);

const python = process.env.SLOPEWISE_BENCH_PYTHON ?? 'python3';

/** Pinning OpenBLAS to an old processor would slow the peers, and extra certificates slow every start of Node. */
const environment = {
  ...process.env,
  OPENBLAS_CORETYPE: undefined,
  OPENBLAS_L2_SIZE: undefined,
  NODE_EXTRA_CA_CERTS: undefined,
};

const TIMEOUT_MS = 180_000;

const probes = new Map();
function canRun(...command) {
  const key = command.join(' ');
  if (!probes.has(key)) probes.set(key, spawnSync(command[0], command.slice(1)).status === 0);
  return probes.get(key);
}

/** Times a whole process, with its output going to a file. Peak memory comes from GNU time, where there is one. */
export function timeProcess(command, expectedStatus = 0) {
  const [outputPath, memoryPath] = ['output', 'memory'].map((name) =>
    join(dataDirectory, `${name}.${process.pid}`),
  );
  const hasGnuTime = canRun('time', '-f', '%M', 'true');
  const [executable, ...rest] = hasGnuTime
    ? ['time', '-q', '-f', '%M', '-o', memoryPath, ...command]
    : command;
  const output = openSync(outputPath, 'w');
  try {
    const start = performance.now();
    const { status, stderr } = spawnSync(executable, rest, {
      stdio: ['ignore', output, 'pipe'],
      env: environment,
      timeout: TIMEOUT_MS,
    });
    const seconds = (performance.now() - start) / 1000;
    if (status !== expectedStatus) throw new Error(`exit status ${status}: ${String(stderr).trim()}`);
    const megabytes = hasGnuTime ? (Number(readFileSync(memoryPath, 'utf8')) * 1024) / 1e6 : undefined;
    return { seconds, megabytes, output: readFileSync(outputPath) };
  } finally {
    closeSync(output);
    for (const path of [outputPath, memoryPath]) rmSync(path, { force: true });
  }
}

/**
 * `command` is a function so that a data file is written only when a case needs it. The program prints its
 * answer as a JSON list or, if it times itself, an object with its own measurements.
 */
export function createProcessContender(
  label,
  command,
  { absent = () => undefined, status, read = JSON.parse } = {},
) {
  return {
    label,
    absent,
    run() {
      const { output, ...measurements } = timeProcess(command(), status);
      const printed = read(output);
      return printed?.seconds === undefined ? { ...measurements, answer: printed } : printed;
    },
  };
}

export const bareNode = createProcessContender('node -e 0', () => [process.execPath, '-e', '0'], {
  read: () => undefined,
});

export const createSlopewiseCommand = (...args) => [
  process.execPath,
  resolveProjectPath('dist/cli/slopewise.cjs'),
  ...args,
];

export const createSlopewiseContender = (label, args, options) =>
  createProcessContender(label, () => createSlopewiseCommand(...args()), options);

export const createFitContender = (file, { label = 'slopewise fit', args = [], status } = {}) =>
  createSlopewiseContender(label, () => ['fit', getDataFile(file), '--json', ...args], {
    status,
    read: (output) => JSON.parse(output).terms.map((term) => term.estimate),
  });

export const createPythonCommand = (script, ...args) => [python, '-B', getPeerScriptPath(script), ...args];

export function createPythonPeer(label, modules, script, args, read) {
  return createProcessContender(label, () => createPythonCommand(script, ...args()), {
    read,
    absent() {
      const missing = modules.filter((name) => !canRun(python, '-c', `import ${name}`));
      if (missing.length > 0) return `${python} has no ${missing.join(' or ')}; set SLOPEWISE_BENCH_PYTHON`;
    },
  });
}

export const createRPeer = (label, script, args) =>
  createProcessContender(
    label,
    () => ['Rscript', '--default-packages=stats', getPeerScriptPath(script), ...args()],
    {
      absent: () => (canRun('Rscript', '-e', 'library(data.table)') ? undefined : 'no R with data.table'),
    },
  );

export const createOctavePeer = (label, script, args) =>
  createProcessContender(
    label,
    () => ['octave-cli', '--norc', '--quiet', getPeerScriptPath(script), ...args()],
    {
      absent: () => (canRun('octave-cli', '--version') ? undefined : 'no Octave'),
    },
  );
