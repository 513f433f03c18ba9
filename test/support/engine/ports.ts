import { onTestFinished } from 'vitest';

/** The two ends of a real message channel, closed when the calling test ends. */
export function createPortPair() {
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  return [port1, port2].map((port) => ({
    post: (message) => port.postMessage(message),
    on: (receive) => port.on('message', receive),
  }));
}
