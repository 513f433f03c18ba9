/**
 * The last commit, as a newcomer gets it. These tests install libraries from the registry, so they are
 * not part of `npm test`. CI runs them with `node --test test/distribution/fresh-clone.test.ts`.
 */
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { promisify } from 'node:util';
import { resolveProjectPath } from '../../tools/project.ts';
import { startLoopbackServer } from '../support/loopback-server.ts';

const temporaryRoot = mkdtempSync(join(tmpdir(), 'slopewise-fresh-'));
const clonePath = join(temporaryRoot, 'clone');

async function runProgram(cwd, [program, ...args], env = {}) {
  const { stdout } = await promisify(execFile)(program, args, { cwd, env: { ...process.env, ...env } });
  return stdout;
}

function createEmptyDirectory(name) {
  mkdirSync(join(temporaryRoot, name));
  return join(temporaryRoot, name);
}

async function expectWorkingCommand(directory, source) {
  await runProgram(directory, ['npm', 'install', '--prefix', directory, source]);
  const runSlopewise = (...args) => runProgram(directory, ['node_modules/.bin/slopewise', ...args]);
  const installed = readdirSync(join(directory, 'node_modules')).filter((name) => !name.startsWith('.'));
  assert.deepEqual(installed, ['slopewise']);

  writeFileSync(join(directory, 'line.dat'), '1 1.1\n2 2.2\n3 2.7\n4 3.8\n');
  const { terms } = JSON.parse(await runSlopewise('fit', 'line.dat', '--json'));
  assert.deepEqual(
    terms.map(({ estimate }) => estimate.toFixed(10)),
    ['0.3000000000', '0.8600000000'],
  );

  // This one needs the linear programme, which is loaded only on demand.
  writeFileSync(join(directory, 'separated.dat'), '1 0\n2 0\n2 1\n4 1\n');
  await assert.rejects(runSlopewise('fit', 'separated.dat', '--json'), { code: 2, stdout: /"separated"/ });

  await runSlopewise('web', '--no-open');
  assert.match(readFileSync(join(directory, 'slopewise.html'), 'utf8'), /^<!doctype html>/);
}

before(() => runProgram(temporaryRoot, ['git', 'clone', '--quiet', resolveProjectPath(), clonePath]));
after(() => rmSync(temporaryRoot, { recursive: true, force: true }));

test("npm start sets up, and opens the web edition when Electron's runtime is unavailable", async () => {
  const mirror = await startLoopbackServer();
  const programs = createEmptyDirectory('programs');
  writeFileSync(join(programs, 'xdg-open'), '#!/bin/sh\n', { mode: 0o755 });
  const output = await runProgram(clonePath, ['npm', 'start'], {
    ELECTRON_OVERRIDE_DIST_PATH: '',
    ELECTRON_MIRROR: mirror.url,
    electron_config_cache: createEmptyDirectory('no-downloads'),
    PATH: `${programs}:${process.env.PATH}`,
  }).finally(mirror.close);

  assert.ok(mirror.connections > 0, 'the download was tried');
  assert.match(output, /runtime could not be downloaded.*Opening the web edition/);
  const [, page] = /Wrote the whole app to (.*\.html)\. If no browser opens/.exec(output);
  assert.match(readFileSync(page, 'utf8'), /^<!doctype html>/);
  assert.equal(await runProgram(clonePath, ['git', 'status', '--porcelain']), '');
});

test('the command installs from a tarball, and fits', async () => {
  const packed = createEmptyDirectory('packed');
  await runProgram(clonePath, ['npm', 'pack', '--pack-destination', packed]);
  await expectWorkingCommand(createEmptyDirectory('from-tarball'), join(packed, readdirSync(packed)[0]));
});

test('the command installs from a git URL, and fits', () =>
  expectWorkingCommand(createEmptyDirectory('from-git'), `git+file://${clonePath}`));
