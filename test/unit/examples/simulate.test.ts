import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

test('the simulated data sets are what their script writes', () => {
  const directory = mkdtempSync(join(tmpdir(), 'slopewise-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  execFileSync(process.execPath, ['examples/simulate.ts', directory]);
  const readLines = (...path) => readFileSync(join(...path), 'utf8').split(/\r?\n/);

  expect(readdirSync(directory).sort()).toEqual([
    'curve.csv',
    'decay.csv',
    'heightx.dat',
    'heighty.dat',
    'revision.csv',
    'spring.csv',
  ]);
  for (const name of readdirSync(directory))
    expect(readLines(directory, name)).toEqual(readLines('examples', name));
});
