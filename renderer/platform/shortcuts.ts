import { commands, type Command } from '#shared/platform/commands';
import type { Platform } from '#shared/platform/platform';

type Edition = Platform['edition'];

const isMac = /Mac|iPad/.test(navigator.platform);

function getShortcutKeys(command: Command, edition: Edition): string[] {
  const { shortcut, webShortcut } = commands[command];
  return ((edition === 'web' && webShortcut) || shortcut)?.split('+') ?? [];
}

/** Such as "Ctrl+Shift+S" or "⇧⌘S"; empty if the command has no shortcut. */
export function formatShortcut(command: Command, edition: Edition): string {
  const keys = getShortcutKeys(command, edition);
  if (!isMac) return keys.join('+').replace('CmdOrCtrl', 'Ctrl');
  const symbols = Object.entries({ Alt: '⌥', Shift: '⇧', CmdOrCtrl: '⌘' });
  return symbols.map(([name, symbol]) => (keys.includes(name) ? symbol : '')).join('') + (keys.at(-1) ?? '');
}

function formatPressedKeys(event: KeyboardEvent): string {
  // Where the key types no Latin letter or digit (Cyrillic, French digits, Option on a Mac), its `code` is used.
  const key = /^\w+$/.test(event.key ?? '') ? event.key : (event.code ?? '').replace(/^(Key|Digit)/, '');
  const [isPrimaryDown, isSecondaryDown] = isMac
    ? [event.metaKey, event.ctrlKey]
    : [event.ctrlKey, event.metaKey];
  const keys = [
    isSecondaryDown && 'Other',
    isPrimaryDown && 'CmdOrCtrl',
    event.altKey && 'Alt',
    event.shiftKey && 'Shift',
  ];
  return [...keys.filter(Boolean), key.toUpperCase()].join('+');
}

export function listenForShortcuts(edition: Edition, run: (command: Command) => void): void {
  const shortcutCommands = (Object.keys(commands) as Command[]).filter(
    (command) => getShortcutKeys(command, edition).length > 0,
  );
  const commandsByKeys = new Map(
    shortcutCommands.map((command) => [getShortcutKeys(command, edition).join('+'), command]),
  );
  if (!isMac) commandsByKeys.set('CmdOrCtrl+Y', 'redo');

  const onKeyDown = (event: KeyboardEvent): void => {
    const command = commandsByKeys.get(formatPressedKeys(event));
    if (!command) return;
    event.preventDefault();
    if (!event.repeat || command === 'undo' || command === 'redo') run(command);
  };
  // In the capture phase, since a field may stop the propagation of its keys.
  window.addEventListener('keydown', onKeyDown, { capture: true });
}
