import { fstatSync, readSync, type Stats } from 'node:fs';
import { open, type FileHandle } from 'node:fs/promises';
import { basename } from 'node:path';
import { InputError } from '#shared/base/notice';
import { isSameVersion, type ReadableFile, readFully } from './file-handles';

/** An open handle would stop the user from ejecting the disk, so it is closed after this idle time. */
const IDLE_TIMEOUT_MS = 500;

const createBlockingFile = (descriptor: number): ReadableFile & { stat(): Stats } => ({
  read: (...args) => ({ bytesRead: readSync(descriptor, ...args) }),
  stat: () => fstatSync(descriptor),
});

/** A file that is read from disk on demand. Reads throw once its size or modification time has changed. */
export class LargeFile {
  private handle?: Promise<FileHandle>;
  private activeReadCount = 0;
  private closeTimer?: NodeJS.Timeout;

  constructor(
    private readonly path: string,
    private readonly initialStats: Stats,
    /** Blocking reads spare the round trips to libuv's threads, which compete with ours for the cores. */
    private readonly mayBlock: boolean,
  ) {}

  async read(position: number, target: Uint8Array): Promise<number> {
    clearTimeout(this.closeTimer);
    this.activeReadCount++;
    try {
      const handle = await (this.handle ??= open(this.path));
      const file = this.mayBlock ? createBlockingFile(handle.fd) : handle;
      const count = await readFully(file, position, target);
      if (isSameVersion(await file.stat(), this.initialStats)) return count;
    } catch {
      // It was readable when it was opened, so it has since been moved or deleted.
    } finally {
      if (--this.activeReadCount === 0)
        this.closeTimer = setTimeout(() => this.close(), IDLE_TIMEOUT_MS).unref();
    }
    this.close();
    const message = `${basename(this.path)} was changed, moved or unplugged before Slopewise had a copy of it. Open it again.`;
    throw new InputError('file-changed', message);
  }

  private close(): void {
    this.handle?.then((handle) => handle.close()).catch(() => {});
    this.handle = undefined;
  }
}
