/** Opens the files that `grade` is given, and those in its directories at any depth. */
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, join, posix } from 'node:path';
import { InputError } from '#shared/base/notice';
import type { RejectedFile } from '#shared/documents/marking/marked-files';
import type { ReturnedFile } from '#shared/documents/marking/returned-files';
import { translateDiskError } from '../node/disk-errors';
import { disk } from './engine';

/** `skippedPaths` are omitted wherever they occur. A path in `paths` that does not exist is an error. */
export async function openReturnedFiles(
  paths: string[],
  skippedPaths: string[],
): Promise<{ files: ReturnedFile[]; unreadFiles: RejectedFile[] }> {
  const files: ReturnedFile[] = [];
  const unreadFiles: RejectedFile[] = [];
  // Real paths, which also break a cycle of symbolic links.
  const visited = new Set(await Promise.all(skippedPaths.map((path) => realpath(path).catch(() => path))));

  /** `displayPath` is relative to the argument that contains it. */
  async function visitPath(path: string, displayPath: string): Promise<void> {
    try {
      const [realPath, stats] = await Promise.all([realpath(path), stat(path)]);
      // The feedback may be written to a directory that is given to be marked.
      if (visited.has(realPath) && !(stats.isDirectory() && paths.includes(path))) return;
      visited.add(realPath);
      if (stats.isDirectory()) {
        for (const name of (await readdir(path)).sort())
          await visitPath(join(path, name), posix.join(displayPath, name));
      } else if (stats.isFile())
        files.push({ path: displayPath || basename(path), file: await disk.open(path) });
      // Opening a named pipe would block.
      else
        unreadFiles.push({ path: displayPath || path, kind: 'stray', message: 'It is not a regular file.' });
    } catch (failure) {
      const error = translateDiskError(failure, 'read', path);
      if (!(error instanceof InputError) || paths.includes(path)) throw error;
      unreadFiles.push({ path: displayPath, kind: 'damaged', message: error.message });
    }
  }
  for (const path of paths) await visitPath(path, paths.length > 1 ? path : '');
  return { files, unreadFiles };
}
