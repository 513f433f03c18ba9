import type { FileRef } from '#shared/base/files';
import { connectRpc } from '#shared/engine/rpc';
import { channels, type Bridge, type MainCalls, type WindowCalls } from '#shared/platform/desktop-calls';
import type { Platform } from '#shared/platform/platform';
import { trackHostCall } from '../pending-calls';
import { wrapDomPort } from '../ports';
import { listenForShortcuts } from '../shortcuts';

const { bridge } = window as unknown as { bridge: Bridge };

const listeners: WindowCalls = {
  openFiles: () => {},
  reportError: () => {},
  runCommand: () => {},
  confirmClose: async () => true,
};
const main = connectRpc<MainCalls, WindowCalls>(listeners, bridge, {
  onRequest: (_request, send) => trackHostCall(send()),
});

/** A reference may have been wrapped in one of Vue's proxies, which cannot be structured-cloned. */
const toRawFileRef = (file: FileRef): FileRef => ({ ...file });

const storeDroppedFile = async (file: File): Promise<FileRef> =>
  main.store(file.name, new Uint8Array(await file.arrayBuffer()));

export const platform: Platform = {
  edition: 'desktop',

  connectEngine(onConnect) {
    window.addEventListener('message', ({ source, data, ports }) => {
      if (source === window && data === channels.enginePort) onConnect(wrapDomPort(ports[0]));
    });
    void main.requestEnginePorts();
  },
  restartEngine: () => void main.restartEngine(),

  chooseFiles: (filters) => main.chooseFiles(filters),
  async acceptDropped(dropped) {
    const files = [...dropped] as File[];
    const dropToken = await bridge.grantDropped(files);
    return dropToken === null ? Promise.all(files.map(storeDroppedFile)) : main.openDropped(dropToken);
  },
  store: (name, bytes) => main.store(name, bytes),
  releaseCopy: (file) => main.releaseCopy(toRawFileRef(file)),
  hasChanged: (file) => main.hasChanged(toRawFileRef(file)),
  findCompanion: (file) => main.findCompanion(toRawFileRef(file)),
  onOpen(open, reportError) {
    Object.assign(listeners, { openFiles: open, reportError });
    void main.requestPendingFiles();
  },
  listRecentFiles: () => main.listRecentFiles(),
  openRecent: (key) => main.openRecent(key),
  addRecentFiles: (files) => main.addRecentFiles(files.map(toRawFileRef)),

  chooseTarget: (suggestedName, filters) => main.chooseTarget(suggestedName, filters),
  write: (target, bytes) => main.write(toRawFileRef(target), bytes),
  printToPdf: (html, suggestedName) => main.printToPdf(html, suggestedName),
  getWebEdition: () => main.getWebEdition(),

  getRecoveryTarget: () => main.getRecoveryTarget(),
  discardRecovery: () => main.discardRecovery(),
  readRecoveredWork: () => main.readRecoveredWork(),
  discardRecoveredWork: () => main.discardRecoveredWork(),
  setDocument: (name, modified) => void main.setDocument(name, modified),
  onCloseRequest: (confirmClose) => void (listeners.confirmClose = confirmClose),

  onCommand(run) {
    listenForShortcuts('desktop', run);
    listeners.runCommand = run;
  },
  setEnabledCommands: (enabled) => void main.setEnabledCommands(enabled),
  getTheme: () => main.getTheme(),
  setTheme: (theme) => void main.setTheme(theme),
  getOverviewLayout: () => main.getOverviewLayout(),
  setOverviewLayout: (layout) => void main.setOverviewLayout(layout),
  readLicences: () => main.readLicences(),
};
