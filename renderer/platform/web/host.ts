import { useStorage } from '@vueuse/core';
import { type FileRef, hasWorkbookExtension } from '#shared/base/files';
import { InputError } from '#shared/base/notice';
import { decodeEmbeddedWorkbook, WORKBOOK_SLOT_ID } from '#shared/documents/hand-out/workbook-slot';
import { RECOVERED_NAME } from '#shared/platform/file-rules';
import type { EnginePort } from '#shared/engine/rpc';
import type { OverviewLayout, Platform, Theme } from '#shared/platform/platform';
import { formatWindowTitle } from '#shared/platform/window-title';
import { trackHostCall } from '../pending-calls';
import { listenForShortcuts } from '../shortcuts';
import { BrowserFiles } from './browser-files';
import { startEngine } from './engine-worker';
import { pickFiles, pickWorkbookTarget } from './pickers';
import { printPage } from './print';
import { BrowserRecovery } from './recovery';

const slot = document.getElementById(WORKBOOK_SLOT_ID)!;
const embedded = { name: slot.dataset.name, text: slot.textContent };
const recovery = new BrowserRecovery(slot.dataset.key!);
slot.replaceChildren();
delete slot.dataset.name;
delete slot.dataset.key;

/** A page from file:// may not read its own file, so it clones its DOM before the app mounts. */
const pristinePage = document.documentElement.cloneNode(true) as HTMLElement;

const files = new BrowserFiles();
const theme = useStorage<Theme>('slopewise-theme', 'system', undefined, { onError: () => {} });
const overviewLayout = useStorage<OverviewLayout>('slopewise-overview-layout', 'optimiser', undefined, {
  onError: () => {},
  writeDefaults: false,
});
let engine: { onConnect(port: EnginePort): void; stop(): void } | undefined;
let hasUnsavedWork = false;

const openAll = (sources: (File | FileSystemFileHandle)[]): Promise<FileRef[]> =>
  trackHostCall(Promise.all(sources.map((file) => files.open(file))));

function openEmbedded(name: string): FileRef {
  const file = files.add(decodeURIComponent(name), {
    content: new Blob(decodeEmbeddedWorkbook(embedded.text)),
  });
  embedded.text = '';
  return file;
}

export const platform: Platform = {
  edition: 'web',

  connectEngine(onConnect) {
    engine = { onConnect, stop: startEngine(files, onConnect) };
  },
  restartEngine() {
    if (!engine) return;
    engine.stop();
    platform.connectEngine(engine.onConnect);
  },

  chooseFiles: async (filters) => openAll(await pickFiles(filters)),
  acceptDropped: (dropped) => openAll([...dropped] as File[]),
  store: (name, bytes) => files.store(name, bytes),
  releaseCopy: async (file) => files.releaseCopy(file),
  onOpen(open, reportError) {
    if (embedded.name === undefined) return;
    try {
      open([openEmbedded(embedded.name)]);
    } catch {
      reportError(
        new InputError('damaged-page', 'The workbook inside this page is damaged. Ask for a new copy.')
          .notice,
      );
    }
  },
  // A browser shows a page neither paths nor directories.
  findCompanion: async () => null,
  listRecentFiles: async () => [],
  openRecent: async () => [],
  addRecentFiles: async () => {},

  async chooseTarget(name) {
    // The save dialog empties the file that it replaces, so what is never saved again is a download.
    const handle = hasWorkbookExtension(name) ? await pickWorkbookTarget(name) : undefined;
    return handle === null ? null : files.addTarget(name, handle);
  },
  hasChanged: (file) => files.hasChanged(file),
  write: (target, bytes) => files.write(target, [bytes]),
  printToPdf: (html, suggestedName) => printPage(html, suggestedName).then(() => null),
  getWebEdition: async () =>
    files.add('slopewise.html', { content: new Blob(['<!doctype html>\n', pristinePage.outerHTML]) }),

  getRecoveryTarget: async () => files.add(RECOVERED_NAME, { write: (chunks) => recovery.write(chunks) }),
  discardRecovery: () => recovery.discard(),
  async readRecoveredWork() {
    const content = await recovery.readAbandoned();
    return content && files.add(RECOVERED_NAME, { content });
  },
  discardRecoveredWork: () => recovery.discardAbandoned(),
  setDocument(name, modified) {
    document.title = formatWindowTitle(name, modified);
    hasUnsavedWork = modified;
  },
  // A browser shows its own prompt, which a page cannot replace.
  onCloseRequest: () =>
    window.addEventListener('beforeunload', (event) => hasUnsavedWork && event.preventDefault()),

  onCommand: (run) => listenForShortcuts('web', run),
  setEnabledCommands: () => {},
  getTheme: async () => theme.value,
  setTheme: (selectedTheme) => void (theme.value = selectedTheme),
  getOverviewLayout: async () => overviewLayout.value,
  setOverviewLayout: (layout) => void (overviewLayout.value = layout),
  readLicences: async () => JSON.parse(document.getElementById('licences')!.textContent),
};
