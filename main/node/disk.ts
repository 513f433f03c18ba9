import type { Stats } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { type ByteChunks, type FileRef, type Files, hasWorkbookExtension } from '#shared/base/files';
import { limits } from '#shared/base/limits';
import { InputError } from '#shared/base/notice';
import { SMALL_FILE_BYTES, createFileAccessError } from '#shared/platform/file-rules';
import { writeAtomically } from './atomic-write';
import { translateDiskError } from './disk-errors';
import { isSameVersion, type ReadAt } from './file-handles';
import { ByteStore } from './byte-store';
import { LargeFile } from './large-file';
import { Snapshot } from './snapshot';

interface Grant {
  path?: string;
  read?: ReadAt;
  writable: boolean;
  /** The file as it was last opened or written. */
  stats?: Stats;
  snapshot?: Snapshot;
}

/**
 * The engine's `Files` on a real disk. Only `open` and `createTarget` take a path. The other methods
 * take the `FileRef` that those return and trust only its id, so no other file is accessible.
 */
export class Disk implements Files {
  private readonly grants = new Map<string, Grant>();
  private readonly byteStore = new ByteStore();

  /** With `keepsCopies`, nothing that later happens to an opened file alters what is read from it. */
  constructor(private readonly keepsCopies = true) {}

  /** A file to read. Of opened files, only a workbook can be saved over. */
  async open(givenPath: string): Promise<FileRef> {
    const path = resolve(givenPath);
    const isWorkbook = hasWorkbookExtension(path);
    let handle;
    try {
      handle = await open(path);
      const stats = await handle.stat();
      if (!stats.isFile() && !stats.isFIFO()) {
        const kind = stats.isDirectory() ? 'a folder' : 'a device';
        throw new InputError('cannot-read', `Cannot read ${givenPath}: it is ${kind}, not a file.`);
      }
      const grant = { path, stats, writable: isWorkbook };
      if (stats.isFIFO() || stats.size <= (this.keepsCopies ? SMALL_FILE_BYTES : 0)) {
        const bytes = await handle.readFile();
        return this.addGrant(basename(path), bytes.length, {
          ...grant,
          read: await this.byteStore.store(bytes),
        });
      }
      const largeFile = new LargeFile(path, stats, !this.keepsCopies);
      // A workbook's data is stored as it is read, and no workbook can store data past the limit.
      const needsCopy = this.keepsCopies && !isWorkbook && stats.size <= limits.unpackedBytes;
      const snapshot = needsCopy ? new Snapshot(largeFile.read.bind(largeFile), stats.size) : undefined;
      const read: ReadAt = (position, target) => (snapshot ?? largeFile).read(position, target);
      return this.addGrant(basename(path), stats.size, { ...grant, read, snapshot });
    } catch (error) {
      throw translateDiskError(error, 'read', givenPath);
    } finally {
      await handle?.close();
    }
  }

  /** A file to write. */
  createTarget(path: string): FileRef {
    return this.addGrant(basename(path), 0, { path: resolve(path), writable: true });
  }

  getPath(file: FileRef): string | undefined {
    return this.grants.get(file.id)?.path;
  }

  async read(file: FileRef, position: number, target: Uint8Array): Promise<number> {
    const read = this.grants.get(file.id)?.read;
    if (!read) throw createFileAccessError(file);
    return read(position, target);
  }

  async store(name: string, bytes: Uint8Array): Promise<FileRef> {
    return this.addGrant(name, bytes.length, { read: await this.byteStore.store(bytes), writable: false });
  }

  async write(file: FileRef, chunks: ByteChunks): Promise<void> {
    const grant = this.grants.get(file.id);
    if (!grant?.path || !grant.writable) throw createFileAccessError(file);
    await writeAtomically(grant.path, chunks);
    grant.stats = await stat(grant.path).catch(() => undefined);
  }

  /** Whether writing `file` would replace a version other than the one last opened or written through it. */
  async hasChanged(file: FileRef): Promise<boolean> {
    const { path, stats } = this.grants.get(file.id) ?? {};
    if (!path || !stats) return false;
    return !isSameVersion(await stat(path).catch(() => stats), stats);
  }

  async releaseCopy(file: FileRef): Promise<void> {
    await this.grants.get(file.id)?.snapshot?.release();
  }

  private addGrant(name: string, size: number, grant: Grant): FileRef {
    const id = `file-${this.grants.size}`;
    this.grants.set(id, grant);
    return { id, name, size, ...(grant.path && { path: grant.path }) };
  }
}
