import { randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { readBytes } from '#shared/base/files';
import { InputError } from '#shared/base/notice';
import { createTransferredFiles } from '../../../main/node/transfer-receiver';
import { serveTransfers } from '../../../main/node/transfer-sender';
import { MemoryFiles } from '../../support/engine/memory-files';
import { createPortPair } from '../../support/engine/ports';
import { createTemporaryDirectory } from '../../support/temporary-directory';

const content = randomBytes(5_000_003);

function stubTemporaryDirectory(directory) {
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, directory);
  onTestFinished(vi.unstubAllEnvs);
}

function connectTransfers() {
  const host = new MemoryFiles();
  const [hostEnd, engineEnd] = createPortPair();
  onTestFinished(serveTransfers(host, hostEnd));
  const messageFiles = { read: vi.fn((...args) => host.read(...args)) };
  return {
    host,
    messageFiles,
    files: createTransferredFiles(messageFiles, engineEnd),
    file: host.add('large', content),
  };
}

it('gives each of many concurrent reads its own bytes', async () => {
  const { files, file, messageFiles } = connectTransfers();
  const reads = [
    [4_000_000, 3_000_000],
    [7, 1],
    [0, 0],
    [1, 2_500_000],
    [6_000_000, 10],
    [123_456, 654_321],
  ];
  await Promise.all(
    reads.map(async ([position, length]) => {
      const target = Buffer.from(new SharedArrayBuffer(length));
      const count = await files.read(file, position, target);
      expect(target.subarray(0, count).equals(content.subarray(position, position + length))).toBe(true);
    }),
  );
  expect(messageFiles.read).not.toHaveBeenCalled();
});

it('stays synchronised after a failed read', async () => {
  const { host, files, file } = connectTransfers();
  vi.spyOn(host, 'read').mockRejectedValueOnce(new InputError('file-changed', 'It has changed.'));
  await expect(readBytes(files, file)).rejects.toBeInstanceOf(InputError);
  expect(content.equals(await readBytes(files, file))).toBe(true);
});

it('leaves no named file behind', async () => {
  const directory = createTemporaryDirectory();
  stubTemporaryDirectory(directory);
  const { files, file } = connectTransfers();
  await readBytes(files, file);
  expect(readdirSync(directory)).toEqual([]);
});

it('reads by message where there is no temporary directory', async () => {
  stubTemporaryDirectory(join(createTemporaryDirectory(), 'absent'));
  const { files, file, messageFiles } = connectTransfers();
  expect(content.equals(await readBytes(files, file))).toBe(true);
  expect(messageFiles.read).toHaveBeenCalled();
});

it('reads a small file by message', async () => {
  const { host, files, messageFiles } = connectTransfers();
  await readBytes(files, host.add('small', content.subarray(0, 1000)));
  expect(messageFiles.read).toHaveBeenCalledOnce();
});
