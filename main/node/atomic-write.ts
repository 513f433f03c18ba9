import {
  access,
  chmod,
  constants,
  lstat,
  open,
  readdir,
  realpath,
  rm,
  stat,
  writeFile,
} from 'node:fs/promises';
import { dirname, join } from 'node:path';
import stubbornFs from 'stubborn-fs';
import type { ByteChunks } from '#shared/base/files';
import { translateDiskError } from './disk-errors';

const TEMPORARY_NAME_PATTERN = /^\.slopewise-\d+-\d+-\d+\.tmp$/;
/** Another process, perhaps on another computer, may still be writing a temporary file younger than this. */
const STALE_AGE_MS = 10 * 60_000;
/** Windows refuses a rename while a virus scanner or an indexer has either file open. */
const RENAME_TIMEOUT_MS = 5000;

let writeCount = 0;

/** A process that is killed during a write leaves its temporary file behind. */
async function removeStaleTemporaryFiles(directory: string): Promise<void> {
  for (const name of (await readdir(directory)).filter((name) => TEMPORARY_NAME_PATTERN.test(name))) {
    const temporaryPath = join(directory, name);
    if (Date.now() - (await stat(temporaryPath)).mtimeMs > STALE_AGE_MS) await rm(temporaryPath);
  }
}

async function replaceFile(path: string, chunks: ByteChunks, mode?: number): Promise<void> {
  await removeStaleTemporaryFiles(dirname(path)).catch(() => {});
  const temporaryPath = join(dirname(path), `.slopewise-${process.pid}-${Date.now()}-${writeCount++}.tmp`);
  const handle = await open(temporaryPath, 'wx', mode);
  try {
    try {
      await writeFile(handle, chunks);
      await handle.sync();
    } finally {
      await handle.close();
    }
    // Some file systems, such as a USB stick's, have no modes to restore.
    if (mode !== undefined) await chmod(temporaryPath, mode).catch(() => {});
    await stubbornFs.retry.rename({ timeout: RENAME_TIMEOUT_MS })(temporaryPath, path);
  } catch (error) {
    // The temporary file may be locked too, which must not hide `error`.
    await rm(temporaryPath, { force: true }).catch(() => {});
    throw error;
  }
}

/** Writes a temporary file, syncs it and renames it to `path`, so that a failure or a kill leaves the old file intact. */
export async function writeAtomically(path: string, chunks: ByteChunks): Promise<void> {
  try {
    const oldStats = await stat(path).catch(() => null);
    if (!oldStats) return await replaceFile(path, chunks);
    // A pipe or a device, such as /dev/stdout, is written to and never replaced.
    if (!oldStats.isFile()) return await writeFile(path, chunks);
    // Renaming would bypass the file's write permission.
    await access(path, constants.W_OK);
    // Only a symbolic link is resolved, since realpath throws on some virtual drives of Windows.
    const targetPath = (await lstat(path)).isSymbolicLink() ? await realpath(path) : path;
    await replaceFile(targetPath, chunks, oldStats.mode);
  } catch (error) {
    throw translateDiskError(error, 'write', path);
  }
}
