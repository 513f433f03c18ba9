import { existsSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { app, dialog, type BrowserWindow } from 'electron';
import type { FileFilter } from '#shared/platform/platform';
import type { Settings } from '../storage/settings';

/** The system's file dialogs, which start in the directory last used. */
export class Dialogs {
  constructor(
    private readonly window: BrowserWindow,
    private readonly settings: Settings,
  ) {}

  async chooseSources(filters: FileFilter[]): Promise<string[]> {
    const { canceled, filePaths } = await dialog.showOpenDialog(this.window, {
      defaultPath: this.getInitialDirectory(),
      filters,
      properties: ['openFile', 'multiSelections'],
    });
    if (canceled || filePaths.length === 0) return [];
    this.settings.update({ lastFolder: dirname(filePaths[0]) });
    return filePaths;
  }

  async chooseTarget(suggestedName: string, filters: FileFilter[]): Promise<string | null> {
    const { canceled, filePath } = await dialog.showSaveDialog(this.window, {
      defaultPath: join(this.getInitialDirectory(), basename(suggestedName)),
      filters,
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    if (canceled || !filePath) return null;
    this.settings.update({ lastFolder: dirname(filePath) });
    if (extname(filePath)) return filePath;
    // Linux's dialogs add no extension, and so have not asked about replacing the file that has one.
    const pathWithExtension = filePath + extname(suggestedName);
    return existsSync(pathWithExtension) ? filePath : pathWithExtension;
  }

  private getInitialDirectory(): string {
    const { lastFolder } = this.settings.values;
    return lastFolder && existsSync(lastFolder) ? lastFolder : app.getPath('home');
  }
}
