/**
 * `node tools/test.ts quick` (`npm test`) runs the unit, command-line and reference tests, then the window's quick suite.
 * `node tools/test.ts exhaustive` runs the window's other tests. playwright.config.ts defines both suites.
 */
import { availableParallelism } from 'node:os';
import { installAndBuild, runCommand } from './setup.ts';

const MAX_WINDOW_WORKERS = 6;

const [suite, ...playwrightArguments] = process.argv.slice(2);
// A test spends some time waiting for frames, so one extra worker keeps the cores busy.
const workerCount = Math.min(availableParallelism() + 1, MAX_WINDOW_WORKERS);

installAndBuild();
const outcomes = [
  // The verbose reporter is the one that says why a test was skipped.
  suite !== 'quick' ||
    runCommand([process.execPath, 'node_modules/vitest/vitest.mjs', 'run', '--reporter=verbose']),
  runCommand(
    [
      process.execPath,
      'node_modules/@playwright/test/cli.js',
      'test',
      `--workers=${workerCount}`,
      ...playwrightArguments,
    ],
    { env: { ...process.env, TEST_SUITE: suite } },
  ),
];
process.exitCode = outcomes.every(Boolean) ? 0 : 1;
