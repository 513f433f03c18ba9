import { openSync, readSync, rmSync } from 'node:fs';
import type { FileRef, Files } from '#shared/base/files';
import { connectRpc, type EnginePort } from '#shared/engine/rpc';
import { SLOT_BYTES, type TransferCalls } from './transfer-sender';

/** A smaller file arrives by message in less time than the transfer file takes to open. */
const MIN_TRANSFERRED_BYTES = 2 * 2 ** 20;

/**
 * `files`, with those of `MIN_TRANSFERRED_BYTES` or more read through the main process's transfer file. Where the
 * temporary directory is absent or full, they go by message too.
 */
export function createTransferredFiles(files: Files, port: EnginePort): Files {
  const sender = connectRpc<TransferCalls, object>({}, port);
  const busySlots = new Set<number>();
  let descriptor: Promise<number | null> | undefined;

  async function openTransferFile(): Promise<number> {
    const path = await sender.open();
    const opened = openSync(path, 'r');
    rmSync(path);
    return opened;
  }

  async function readChunk(file: FileRef, position: number, target: Uint8Array): Promise<number> {
    const opened = await (descriptor ??= openTransferFile().catch(() => null));
    if (opened === null) return files.read(file, position, target);
    let slot = 0;
    while (busySlots.has(slot)) slot++;
    busySlots.add(slot);
    try {
      const count = await sender.fillSlot(file, position, target.length, slot);
      if (count !== null) return readSync(opened, target, 0, count, slot * SLOT_BYTES);
    } finally {
      busySlots.delete(slot);
    }
    return files.read(file, position, target);
  }

  return {
    ...files,
    async read(file, position, target) {
      if (file.size < MIN_TRANSFERRED_BYTES) return files.read(file, position, target);
      let total = 0;
      for (let count = SLOT_BYTES; count === SLOT_BYTES && total < target.length; total += count)
        count = await readChunk(file, position + total, target.subarray(total, total + SLOT_BYTES));
      return total;
    },
  };
}
