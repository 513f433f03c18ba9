import type { Stats } from 'node:fs';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export type ReadAt = (position: number, target: Uint8Array) => Promise<number>;

export const isSameVersion = (first: Stats, second: Stats): boolean =>
  first.size === second.size && first.mtimeMs === second.mtimeMs;

type ReadResult = { bytesRead: number };

export interface ReadableFile {
  read(
    target: Uint8Array,
    offset: number,
    length: number,
    position: number,
  ): ReadResult | Promise<ReadResult>;
}

export async function readFully(handle: ReadableFile, position: number, target: Uint8Array): Promise<number> {
  let count = 0;
  while (count < target.length) {
    const { bytesRead } = await handle.read(target, count, target.length - count, position + count);
    if (bytesRead === 0) break;
    count += bytesRead;
  }
  return count;
}

/** A new temporary file that only this user can read. */
export async function openTemporaryFile(flags: 'wx' | 'ax+'): Promise<{ path: string; handle: FileHandle }> {
  const path = join(tmpdir(), `slopewise-${crypto.randomUUID()}`);
  return { path, handle: await open(path, flags, 0o600) };
}

/** Node throws where a handle is garbage-collected, and these may stay open until the process exits. */
const unlinkedFiles = new Set<FileHandle>();

/** A temporary file that is unlinked at once, so that no other program finds it and no crash leaves it behind. */
export async function openUnlinkedFile(): Promise<FileHandle> {
  const { path, handle } = await openTemporaryFile('ax+');
  unlinkedFiles.add(handle);
  await rm(path);
  return handle;
}
