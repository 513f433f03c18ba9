import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { dialog, nativeTheme, type BrowserWindow } from 'electron';
import { getCompanionName } from '#shared/platform/file-rules';
import { channels, type MainCalls, type WindowCalls } from '#shared/platform/desktop-calls';
import { CloseGuard } from './window/close-guard';
import { Dialogs } from './window/dialogs';
import type { Disk } from '../node/disk';
import type { EngineProcess } from './engine-process';
import { setUpGateway } from './security/gateway';
import { enableMenuItems } from './window/menu';
import type { OpenQueue } from './open-queue';
import { resolveDistPath } from './security/page-protocol';
import { renderPdf } from './window/render-pdf';
import type { RecentList } from './storage/recent-files';
import type { Recovery } from './storage/recovery';
import type { Settings } from './storage/settings';

const MAX_CRASH_COUNT = 4;

interface Dependencies {
  window: BrowserWindow;
  disk: Disk;
  engine: EngineProcess;
  openQueue: OpenQueue;
  recent: RecentList;
  recovery: Recovery;
  settings: Settings;
}

/** Implements `MainCalls`, and returns the proxy for the page's `WindowCalls`. */
export function setUpPageServices(dependencies: Dependencies): WindowCalls {
  const { window, disk, engine, openQueue, recent, recovery, settings } = dependencies;
  const contents = window.webContents;
  const dialogs = new Dialogs(window, settings);
  const closeGuard = new CloseGuard(
    window,
    () => page.confirmClose(),
    () => recovery.discard(),
  );
  const droppedPaths: string[][] = [];

  const calls: MainCalls = {
    requestEnginePorts: () =>
      engine.connect((port) => contents.postMessage(channels.enginePort, null, [port])),
    restartEngine: () => engine.restart(),

    requestPendingFiles: () =>
      openQueue.setReceiver({ openFiles: page.openFiles.asEvent, reportError: page.reportError.asEvent }),
    chooseFiles: async (filters) => openQueue.read(await dialogs.chooseSources(filters)),
    openDropped: (dropToken) => openQueue.read(droppedPaths[Number(dropToken)] ?? []),
    store: (name, bytes) => disk.store(name, bytes),
    releaseCopy: (file) => disk.releaseCopy(file),
    hasChanged: (file) => disk.hasChanged(file),
    async findCompanion(file) {
      const path = disk.getPath(file);
      const name = path && getCompanionName(basename(path));
      return path && name ? disk.open(join(dirname(path), name)).catch(() => null) : null;
    },
    listRecentFiles: async () => recent.listEntries(),
    openRecent: (key) => openQueue.read(recent.getPaths(key)),
    async addRecentFiles(files) {
      const paths = files.flatMap((file) => disk.getPath(file) ?? []);
      if (paths.length > 0 && paths.length === files.length) recent.addEntry(paths);
    },

    async chooseTarget(suggestedName, filters) {
      const path = await dialogs.chooseTarget(suggestedName, filters);
      return path === null ? null : disk.createTarget(path);
    },
    write: (target, bytes) => disk.write(target, [bytes]),
    async printToPdf(html, suggestedName) {
      const target = await calls.chooseTarget(suggestedName, [{ name: 'PDF', extensions: ['pdf'] }]);
      if (target) await disk.write(target, [await renderPdf(html)]);
      return target;
    },
    getWebEdition: async () =>
      disk.store('slopewise.html', await readFile(resolveDistPath('web', 'slopewise.html'))),

    getRecoveryTarget: async () => recovery.getTarget(),
    discardRecovery: async () => recovery.discard(),
    readRecoveredWork: () => recovery.readAbandoned(),
    discardRecoveredWork: () => recovery.discardAbandoned(),
    setDocument: (name, modified) => closeGuard.setDocument(name, modified),

    setEnabledCommands: enableMenuItems,
    getTheme: async () => settings.values.theme,
    setTheme(theme) {
      nativeTheme.themeSource = theme;
      settings.update({ theme });
    },
    getOverviewLayout: async () => settings.values.overviewLayout,
    setOverviewLayout: (overviewLayout) => settings.update({ overviewLayout }),
    readLicences: () => readFile(resolveDistPath('licences.txt'), 'utf8'),
  };
  const page = setUpGateway(contents, calls, (paths) => String(droppedPaths.push(paths) - 1));

  // A page that has crashed is reloaded, and recovers its unsaved work as at a new launch.
  let crashCount = 0;
  contents.on('render-process-gone', (_event, { reason }) => {
    engine.disconnect();
    openQueue.setReceiver(undefined);
    page.$rejectPendingCalls();
    recovery.beginPage();
    if (window.isDestroyed() || reason === 'clean-exit') return;
    closeGuard.setDocument(null, false);
    if (++crashCount < MAX_CRASH_COUNT) return contents.reload();
    const advice = 'The computer may be short of memory. Unsaved work will come back at the next start.';
    dialog.showErrorBox('The window keeps stopping', advice);
    window.close();
  });
  return page;
}
