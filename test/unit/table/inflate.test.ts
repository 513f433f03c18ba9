import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { NodeThreads } from '../../../main/node/node-threads';
import { getTableCells, readTestTable, getReadError } from '../../support/engine/read-table';

const nodeContext = { ...noopContext, threads: new NodeThreads('', 1) };
const loadFixture = (name) => readFileSync(new URL(`../../fixtures/files/${name}`, import.meta.url));

test("a MATLAB file reads the same through Node's zlib", async () => {
  const name = 'octave-v7.mat';
  expect(getTableCells(await readTestTable(loadFixture(name), {}, nodeContext))).toEqual(
    getTableCells(await readTestTable(loadFixture(name))),
  );
});

test('a wrong checksum is rejected', async () => {
  const bytes = loadFixture('octave-v7.mat');
  bytes[bytes.length - 1] ^= 1;
  expect((await getReadError(bytes, {}, nodeContext)).code).toBe('damaged-file');
});

test('a read error propagates unchanged', async () => {
  const failure = new Error('disk read failed');
  async function* generateChunks() {
    yield deflateSync('abc').subarray(0, 3);
    throw failure;
  }
  await expect(nodeContext.threads.inflate(generateChunks()).next()).rejects.toBe(failure);
});
