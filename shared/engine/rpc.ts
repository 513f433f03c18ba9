import { createBirpc, type BirpcOptions, type BirpcReturn } from 'birpc';
import { InputError, type Notice } from '../base/notice';

/** One end of a message channel to the engine. */
export interface EnginePort {
  post(message: unknown): void;
  on(receive: (message: unknown) => void): void;
}

/** Cloning an error keeps only its message, so an `InputError` is serialised as its notice. */
interface Message {
  e?: unknown;
  errorNotice?: Notice;
}

const serializeMessage = (message: Message): Message =>
  message.e instanceof InputError ? { ...message, e: undefined, errorNotice: message.e.notice } : message;

function deserializeMessage({ errorNotice, ...message }: Message): Message {
  return errorNotice
    ? { ...message, e: new InputError(errorNotice.code, errorNotice.message, errorNotice.fixes) }
    : message;
}

/** Exposes the functions of `local` over `port`, and returns a proxy for those of the other end. */
export function connectRpc<Remote extends object, Local extends object>(
  local: Local,
  port: EnginePort,
  options: Pick<BirpcOptions<Remote, Local>, 'resolver' | 'onRequest'> = {},
): BirpcReturn<Remote, Local> {
  return createBirpc<Remote, Local>(local, {
    post: (message) => port.post(message),
    on: (receive) => port.on(receive),
    serialize: serializeMessage,
    deserialize: deserializeMessage,
    timeout: -1,
    ...options,
  });
}
