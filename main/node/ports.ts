import type { MessagePortMain } from 'electron';
import type { EnginePort } from '#shared/engine/rpc';

export function wrapElectronPort(port: MessagePortMain): EnginePort {
  return {
    post: (message) => port.postMessage(message),
    on(receive) {
      port.on('message', ({ data }) => receive(data));
      port.start();
    },
  };
}
