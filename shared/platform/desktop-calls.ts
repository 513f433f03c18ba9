/** Everything that crosses the bridge between the desktop app's page and its main process. */
import type { FileRef } from '../base/files';
import type { Notice } from '../base/notice';
import type { EnginePort } from '../engine/rpc';
import type { Command } from './commands';
import type { Platform } from './platform';

export interface MainCalls extends Omit<
  Platform,
  'edition' | 'connectEngine' | 'acceptDropped' | 'onOpen' | 'onCloseRequest' | 'onCommand'
> {
  /** Ports cannot be returned: each arrives as a message on the window. */
  requestEnginePorts(): void;
  /** Files from the launch arguments are queued until the page calls this. */
  requestPendingFiles(): void;
  /** Opens the files of the token that the bridge's `grantDropped` returned. */
  openDropped(dropToken: string): Promise<FileRef[]>;
}

export interface WindowCalls {
  openFiles(files: FileRef[]): void;
  reportError(notice: Notice): void;
  runCommand(command: Command): void;
  confirmClose(): Promise<boolean>;
}

/** What the preload script gives the page, as `window.bridge`. */
export interface Bridge extends EnginePort {
  /**
   * Tells the main process the paths of dropped `File` objects, so that the page never supplies a path.
   * Null if they are not on disk, as when they are dragged out of a mail program.
   */
  grantDropped(dropped: unknown[]): Promise<string | null>;
}

export const channels = { calls: 'calls', drop: 'drop', enginePort: 'engine-port' } as const;
