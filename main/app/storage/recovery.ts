import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { app } from 'electron';
import { readBytes, type FileRef, WORKBOOK_EXTENSION } from '#shared/base/files';
import { RECOVERED_NAME } from '#shared/platform/file-rules';
import type { Disk } from '../../node/disk';

/**
 * Each load of the page keeps its unsaved work in a file of its own, and a clean close removes that file.
 * Only one copy of the app runs at a time, so any other file in the directory was left by a crash.
 */
export class Recovery {
  private readonly directory = join(app.getPath('userData'), 'recovery');
  private currentPath = '';
  private offeredPath?: string;

  constructor(private readonly disk: Disk) {
    this.beginPage();
    for (const temporaryPath of this.listPaths('.tmp')) rmSync(temporaryPath, { force: true });
  }

  beginPage(): void {
    this.currentPath = join(this.directory, Date.now() + WORKBOOK_EXTENSION);
  }

  getTarget(): FileRef | null {
    try {
      mkdirSync(this.directory, { recursive: true, mode: 0o700 });
    } catch {
      return null;
    }
    return this.disk.createTarget(this.currentPath);
  }

  discard(): void {
    rmSync(this.currentPath, { force: true });
  }

  /** Stored as bytes, not opened, so that it has no path to be saved to or listed under. */
  async readAbandoned(): Promise<FileRef | null> {
    this.offeredPath = this.listPaths(WORKBOOK_EXTENSION).findLast((path) => path !== this.currentPath);
    if (!this.offeredPath) return null;
    const bytes = await readBytes(this.disk, await this.disk.open(this.offeredPath));
    return this.disk.store(RECOVERED_NAME, bytes);
  }

  async discardAbandoned(): Promise<void> {
    if (this.offeredPath) await rm(this.offeredPath, { force: true });
  }

  /** Oldest first. */
  private listPaths(suffix: string): string[] {
    try {
      const names = readdirSync(this.directory).filter((name) => name.endsWith(suffix));
      return names.sort().map((name) => join(this.directory, name));
    } catch {
      return [];
    }
  }
}
