import { randomBytes } from 'node:crypto';
import { expect, it } from 'vitest';
import { readBytes } from '#shared/base/files';
import { InputError } from '#shared/base/notice';
import { CancelledError } from '#shared/base/task-context';
import { createRemoteFiles, serveFiles } from '#shared/engine/remote-files';
import { MemoryFiles } from '../../support/engine/memory-files';
import { createPortPair } from '../../support/engine/ports';

function connectFiles(host = new MemoryFiles()) {
  const [hostEnd, engineEnd] = createPortPair();
  return { host, abandonWrites: serveFiles(host, hostEnd), remote: createRemoteFiles(engineEnd) };
}

it('carries more bytes than one message holds, in both directions', async () => {
  const { host, remote } = connectFiles();
  const bytes = randomBytes(9_000_001);
  const target = host.add('target');
  await remote.write(target, [bytes.subarray(0, 5), bytes.subarray(5)]);
  expect(host.contents.get(target.id).equals(bytes)).toBe(true);

  const stored = await remote.store('held', bytes);
  expect(bytes.equals(await readBytes(remote, stored))).toBe(true);
  expect(await remote.read(stored, 8_000_000, new Uint8Array(5_000_000))).toBe(1_000_001);
});

it("rethrows the host's InputError in the engine", async () => {
  const { host, remote } = connectFiles();
  host.read = () => Promise.reject(new InputError('file-changed', 'It has changed.'));
  const error = await readBytes(remote, host.add('a', '1')).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.notice).toMatchObject({ code: 'file-changed', message: 'It has changed.' });
});

it('writes nothing when the engine is cancelled, and says that it was', async () => {
  const { host, remote } = connectFiles();
  const target = host.add('target', 'old');
  function* createChunks() {
    yield Buffer.from('half');
    throw new CancelledError();
  }
  await expect(remote.write(target, createChunks())).rejects.toBeInstanceOf(CancelledError);
  expect(String(host.contents.get(target.id))).toBe('old');
});

it('fails the write on the host when the engine exits', async () => {
  const { host, remote, abandonWrites: abortWrites } = connectFiles();
  const outcome = new Promise((resolve) => {
    const write = host.write.bind(host);
    host.write = (file, createChunks) => write(file, createChunks).then(resolve, resolve);
  });
  async function* createChunks() {
    yield Buffer.from('half');
    abortWrites();
    await new Promise(() => {});
  }
  const target = host.add('target', 'old');
  void remote.write(target, createChunks());
  expect(await outcome).toBeInstanceOf(Error);
  expect(String(host.contents.get(target.id))).toBe('old');
});
