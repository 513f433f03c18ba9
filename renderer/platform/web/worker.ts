/** The entry point of the engine's Web Worker. Its one message transfers a port to the files and a port to the page. */
import '../jitless-schemas';
import { singleThread } from '#shared/base/threads';
import { createRemoteFiles } from '#shared/engine/remote-files';
import { serveEngine } from '#shared/engine/serve';
import { wrapDomPort } from '../ports';

/** A message on this channel queues behind the pending messages, without a timer's minimum delay. */
const { port1: receivePort, port2: sendPort } = new MessageChannel();
const resolvers: (() => void)[] = [];
receivePort.onmessage = () => resolvers.shift()!();

const yieldToEventLoop = (): Promise<void> =>
  new Promise((resolve) => {
    resolvers.push(resolve);
    sendPort.postMessage(null);
  });

// A page from file:// may not share memory between threads, so there is one.
self.onmessage = ({ ports }) => {
  const [files, page] = ports.map(wrapDomPort);
  serveEngine({ files: createRemoteFiles(files), threads: singleThread, yieldToEventLoop }, page);
};
