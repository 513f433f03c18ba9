/**
 * Large files go from the main process to the engine through a small temporary file, whose slots are overwritten and so
 * stay in the page cache. Messages cost several copies into fresh memory, and a socket wakes both processes for every 200 kB.
 */
import { type FileHandle, rm } from 'node:fs/promises';
import type { FileRef, Files } from '#shared/base/files';
import { connectRpc, type EnginePort } from '#shared/engine/rpc';
import { openTemporaryFile } from './file-handles';

export const SLOT_BYTES = 2 ** 20;

export interface TransferCalls {
  /** Creates the transfer file and returns its path, which the engine opens and then unlinks. */
  open(): Promise<string>;
  /** Copies up to `length` bytes of `file` to a slot, and returns their count. Null where the slot could not be written. */
  fillSlot(file: FileRef, position: number, length: number, slot: number): Promise<number | null>;
}

/** Returns the function to call when the engine has exited. */
export function serveTransfers(files: Files, port: EnginePort): () => Promise<void> {
  let transferFile: Promise<{ path: string; handle: FileHandle }> | undefined;
  const spareBuffers: Uint8Array[] = [];

  connectRpc<object, TransferCalls>(
    {
      open: async () => (await (transferFile ??= openTemporaryFile('wx'))).path,
      async fillSlot(file, position, length, slot) {
        const { handle } = await transferFile!;
        const buffer = spareBuffers.pop() ?? new Uint8Array(SLOT_BYTES);
        const count = await files.read(file, position, buffer.subarray(0, length));
        const written = await handle.write(buffer, 0, count, slot * SLOT_BYTES).catch(() => null);
        spareBuffers.push(buffer);
        return written?.bytesWritten === count ? count : null;
      },
    },
    port,
  );
  return async () => {
    const opened = await transferFile?.catch(() => null);
    if (opened) await Promise.allSettled([opened.handle.close(), rm(opened.path, { force: true })]);
  };
}
