/** The entry point of the utility process. Its one message transfers the ports to the files, their transfer file and the page. */
import { join } from 'node:path';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { MessagePortMain } from 'electron';
import { createRemoteFiles } from '#shared/engine/remote-files';
import { serveEngine } from '#shared/engine/serve';
import { wrapElectronPort } from '../node/ports';
import { createTransferredFiles } from '../node/transfer-receiver';
import { CollectingThreads } from './collecting-threads';

/** An unreferenced port is garbage-collected, which closes it. */
const openPorts: MessagePortMain[] = [];

process.parentPort.once('message', ({ ports }) => {
  openPorts.push(...ports);
  const [files, transfers, page] = ports.map(wrapElectronPort);
  const threads = new CollectingThreads(join(import.meta.dirname, 'thread.js'));
  page.on(() => threads.collectWhenIdle());
  serveEngine(
    { files: createTransferredFiles(createRemoteFiles(files), transfers), threads, yieldToEventLoop },
    page,
  );
});
