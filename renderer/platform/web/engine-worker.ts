import type { Files } from '#shared/base/files';
import type { EnginePort } from '#shared/engine/rpc';
import { serveFiles } from '#shared/engine/remote-files';
import { wrapDomPort } from '../ports';
import EngineWorker from './worker?worker&inline';

/** Starts an engine, and returns the function that stops it. */
export function startEngine(files: Files, onConnect: (port: EnginePort) => void): () => void {
  const [filesChannel, pageChannel] = [new MessageChannel(), new MessageChannel()];
  const worker = new EngineWorker({ name: 'Slopewise engine' });
  worker.postMessage(null, [filesChannel.port2, pageChannel.port2]);
  const abortWrites = serveFiles(files, wrapDomPort(filesChannel.port1));
  onConnect(wrapDomPort(pageChannel.port1));
  return () => {
    worker.terminate();
    abortWrites();
  };
}
