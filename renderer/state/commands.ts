import { onScopeDispose, shallowReactive } from 'vue';
import type { Command } from '#shared/platform/commands';
import { runUserAction } from './notifications';

interface CommandHandler {
  run(): unknown;
  isEnabled(): boolean;
}

const handlers = shallowReactive(new Map<Command, CommandHandler>());

/** Registers the handler of `command` for the lifetime of the calling component. */
export function useCommand(command: Command, run: () => unknown, isEnabled = (): boolean => true): void {
  const handler = { run, isEnabled };
  handlers.set(command, handler);
  onScopeDispose(() => handlers.get(command) === handler && handlers.delete(command));
}

export const isCommandEnabled = (command: Command): boolean => handlers.get(command)?.isEnabled() ?? false;

export function runCommand(command: Command): void {
  if (isCommandEnabled(command)) void runUserAction(handlers.get(command)!.run);
}
