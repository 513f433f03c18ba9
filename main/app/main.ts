import { app, Menu } from 'electron';
import { Disk } from '../node/disk';
import { EngineProcess } from './engine-process';
import { claimSingleInstance, setUpLaunches } from './launches';
import { setUpLockdown } from './security/lockdown';
import { setUpMenus } from './window/menu';
import { OpenQueue } from './open-queue';
import { declarePageProtocol, setUpPageProtocol } from './security/page-protocol';
import { setUpPageServices } from './page-services';
import { RecentList } from './storage/recent-files';
import { Recovery } from './storage/recovery';
import { Settings } from './storage/settings';
import { focusWindow, openWindow } from './window/main-window';

async function startApp(): Promise<void> {
  const disk = new Disk();
  const openQueue = new OpenQueue(disk);
  const settings = new Settings();
  setUpLaunches(openQueue);
  setUpLockdown();
  declarePageProtocol();
  // Stops Electron from building its default menu.
  Menu.setApplicationMenu(null);

  await app.whenReady();
  const engine = new EngineProcess(disk);
  setUpPageProtocol();
  const window = openWindow(settings);
  const recent = new RecentList(settings);
  const recovery = new Recovery(disk);
  const page = setUpPageServices({ window, disk, engine, openQueue, recent, recovery, settings });
  setUpMenus(window, recent, {
    run: (command) => page.runCommand(command),
    open: (paths) => openQueue.open(paths),
  });

  app.on('second-instance', () => focusWindow(window));
  window.on('closed', () => engine.stop());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void settings.pendingWrite.then(() => app.exit());
  });
}

if (claimSingleInstance()) void startApp();
else app.quit();
