/** Runs the built command, as a user does. */
import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { createTemporaryDirectory } from '../support/temporary-directory';

const resolveProjectPath = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const commandPath = resolveProjectPath('dist/cli/slopewise.cjs');
export const resolveExamplePath = (name) => resolveProjectPath(`examples/${name}`);

if (!existsSync(commandPath)) throw new Error('The command has not been built: run `npm run build` first.');

/** Arguments are split at spaces, except within an array, so that a path stays intact: `run('fit', [path], '--y a')`. */
const splitArguments = (args) =>
  args.flatMap((arg) => (Array.isArray(arg) ? arg : arg.split(' ').filter(Boolean)));

/** A temporary directory that holds `files`, with functions that run the command in it. */
export function createSandbox(files = {}) {
  const directory = createTemporaryDirectory();
  const resolvePath = (name) => join(directory, name);
  for (const [name, content] of Object.entries(files)) writeFileSync(resolvePath(name), content);

  const run = (...args) =>
    spawnSync(process.execPath, [commandPath, ...splitArguments(args)], { cwd: directory, encoding: 'utf8' });

  function runJson(...args) {
    const { status, stdout, stderr } = run(...args, '--json');
    expect(stderr).toBe('');
    return { ...JSON.parse(stdout), exitStatus: status };
  }

  /** Checks that the command fails with an input error, and returns its message. */
  function runExpectingError(...args) {
    const { status, stdout, stderr } = run(...args);
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
    expect(stderr).toMatch(/^Error: /);
    expect(stderr).not.toMatch(/\n\s+at /);
    return stderr;
  }

  return { directory, resolvePath, run, runJson, runExpectingError };
}

export const getEstimates = (fit) => fit.terms.map((term) => term.estimate);

/** Each number must match to the last digit that `printed` gives it. */
export function expectAsPrinted(values, printed) {
  const expected = printed.split(', ');
  expect(values.map((value, j) => value.toFixed(expected[j]?.split('.')[1].length))).toEqual(expected);
}
