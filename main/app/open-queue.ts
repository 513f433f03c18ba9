import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { FileRef } from '#shared/base/files';
import { InputError } from '#shared/base/notice';
import type { WindowCalls } from '#shared/platform/desktop-calls';
import type { Disk } from '../node/disk';

/** A Linux file manager may give a file: URL. */
function resolveArgumentPath(arg: string): string {
  try {
    return fileURLToPath(arg);
  } catch {
    return resolve(arg);
  }
}

/** The files among the launch arguments. */
export function getLaunchPaths(): string[] {
  const args = process.argv.slice(1).filter((arg) => !arg.startsWith('-'));
  // Under `electron .` the first argument is the app itself.
  return args.slice(process.defaultApp ? 1 : 0).map(resolveArgumentPath);
}

type Receiver = Pick<WindowCalls, 'openFiles' | 'reportError'>;

/** Queues the requests of the system or a menu to open files. Reading starts before the page has loaded. */
export class OpenQueue {
  private receiver?: Receiver;
  private readonly pendingDeliveries: ((receiver: Receiver) => void)[] = [];

  constructor(private readonly disk: Disk) {}

  read(paths: string[]): Promise<FileRef[]> {
    return Promise.all(paths.map((path) => this.disk.open(path)));
  }

  async open(paths: string[]): Promise<void> {
    if (paths.length === 0) return;
    try {
      const files = await this.read(paths);
      this.pendingDeliveries.push((receiver) => receiver.openFiles(files));
    } catch (error) {
      const { notice } = error instanceof InputError ? error : new InputError('cannot-read', String(error));
      this.pendingDeliveries.push((receiver) => receiver.reportError(notice));
    }
    this.setReceiver(this.receiver);
  }

  setReceiver(receiver: Receiver | undefined): void {
    this.receiver = receiver;
    if (receiver) for (const deliver of this.pendingDeliveries.splice(0)) deliver(receiver);
  }
}
