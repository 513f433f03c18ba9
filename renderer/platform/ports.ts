import type { EnginePort } from '#shared/engine/rpc';

export function wrapDomPort(port: MessagePort): EnginePort {
  return {
    post: (message) => port.postMessage(message),
    on: (receive) => (port.onmessage = ({ data }) => receive(data)),
  };
}
