import { basename, dirname } from 'node:path';
import { app } from 'electron';
import { InputError } from '#shared/base/notice';
import type { RecentFiles } from '#shared/platform/platform';
import type { Settings } from './settings';

const MAX_ENTRY_COUNT = 10;

/** The same two files are one entry in either order. */
const getEntryKey = (paths: string[]): string => JSON.stringify(paths.toSorted());

export class RecentList {
  onChange = (): void => {};

  constructor(private readonly settings: Settings) {}

  listEntries(): RecentFiles[] {
    return this.settings.values.recent.map((paths) => ({
      name: paths.map((path) => basename(path)).join(' + '),
      directory: dirname(paths[0]),
      key: getEntryKey(paths),
    }));
  }

  getPaths(key: string): string[] {
    const paths = this.settings.values.recent.find((entry) => getEntryKey(entry) === key);
    if (!paths) throw new InputError('not-recent', 'That file is no longer in the list of recent files.');
    return paths;
  }

  addEntry(paths: string[]): void {
    const others = this.settings.values.recent.filter((entry) => getEntryKey(entry) !== getEntryKey(paths));
    this.settings.update({
      recent: [paths, ...others].slice(0, MAX_ENTRY_COUNT),
      lastFolder: dirname(paths[0]),
    });
    if (paths.length === 1) app.addRecentDocument(paths[0]);
    this.onChange();
  }

  clear(): void {
    this.settings.update({ recent: [] });
    app.clearRecentDocuments();
    this.onChange();
  }
}
