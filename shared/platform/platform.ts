import type { FileRef } from '../base/files';
import type { Notice } from '../base/notice';
import type { EnginePort } from '../engine/rpc';
import type { Command } from './commands';

export interface FileFilter {
  name: string;
  extensions: string[];
}

export type Theme = 'system' | 'light' | 'dark';
export type OverviewLayout = 'optimiser' | 'analysis';

export interface RecentFiles {
  /** Such as "ex2x.dat + ex2y.dat". */
  name: string;
  directory: string;
  /** What `openRecent` takes. */
  key: string;
}

/** All that the page can ask of the desktop app or of the browser. A failure is thrown as an `InputError`. */
export interface Platform {
  readonly edition: 'desktop' | 'web';

  /** Calls back with the engine's port now, and with a new one each time the engine has been restarted. */
  connectEngine(onConnect: (port: EnginePort) => void): void;
  /** For an engine that does not respond to a cancellation. */
  restartEngine(): void;

  /** Empty if the user cancels. */
  chooseFiles(filters: FileFilter[]): Promise<FileRef[]>;
  /** Takes the `File` objects of a drop. */
  acceptDropped(dropped: unknown[]): Promise<FileRef[]>;
  /** Makes a file of pasted text or of a bundled example. */
  store(name: string, bytes: Uint8Array): Promise<FileRef>;
  /** Frees the copy of a large file that no document uses any more. */
  releaseCopy(file: FileRef): Promise<void>;
  /** The fooy.dat beside foox.dat, or the reverse. */
  findCompanion(file: FileRef): Promise<FileRef | null>;
  /** Files from the launch arguments, a second launch, the recent-files menu or an embedded workbook. */
  onOpen(open: (files: FileRef[]) => void, reportError: (notice: Notice) => void): void;
  listRecentFiles(): Promise<RecentFiles[]>;
  openRecent(key: string): Promise<FileRef[]>;
  addRecentFiles(files: FileRef[]): Promise<void>;

  /** A file that the page or the engine may then write; null if the user cancels. */
  chooseTarget(suggestedName: string, filters: FileFilter[]): Promise<FileRef | null>;
  write(target: FileRef, bytes: Uint8Array): Promise<void>;
  /** Whether another program has written `file` since it was opened or last saved. */
  hasChanged(file: FileRef): Promise<boolean>;
  /** Prints a self-contained HTML page to a PDF that the user names. Null if cancelled, or left to the browser. */
  printToPdf(html: string, suggestedName: string): Promise<FileRef | null>;
  /** The one-file web edition's HTML, with no workbook inside. */
  getWebEdition(): Promise<FileRef>;

  /** Where unsaved work is kept. A clean close discards it. */
  getRecoveryTarget(): Promise<FileRef | null>;
  /** Removes what was written to the file of `getRecoveryTarget`. */
  discardRecovery(): Promise<void>;
  /** What a crash left behind, if anything. It is offered at every start until it is discarded. */
  readRecoveredWork(): Promise<FileRef | null>;
  /** Removes what `readRecoveredWork` returned. */
  discardRecoveredWork(): Promise<void>;
  setDocument(name: string | null, modified: boolean): void;
  /** Asked before a modified document's window closes; true lets it close. */
  onCloseRequest(confirmClose: () => Promise<boolean>): void;

  onCommand(run: (command: Command) => void): void;
  /** The native menus grey out the others. */
  setEnabledCommands(enabled: Command[]): void;
  getTheme(): Promise<Theme>;
  setTheme(theme: Theme): void;
  /** The layout that a data file opens in. */
  getOverviewLayout(): Promise<OverviewLayout>;
  setOverviewLayout(layout: OverviewLayout): void;
  /** The licences of the bundled libraries, as plain text. */
  readLicences(): Promise<string>;
}
