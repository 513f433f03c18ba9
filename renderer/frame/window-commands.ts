import { computed, watch } from 'vue';
import { commands, type Command } from '#shared/platform/commands';
import { togglePanel } from '../classroom/panel-state';
import { canMark, showMarking } from '../marking/marking-state';
import { platform } from '../platform/platform';
import { isCommandEnabled, runCommand, useCommand } from '../state/commands';
import { announceMessage } from '../state/notifications';
import { useLayoutCommands } from '../state/overview-layout';
import { showOpenDialog, closeDocument, modelFile, openSources } from '../document/opening/open-files';
import { waitForChanges } from '../state/workspace/pending-changes';
import {
  canRedo,
  canUndo,
  hasWorkspace,
  redoChange,
  showView,
  undoChange,
} from '../state/workspace/workspace';
import { useComparisonCommands } from '../views/comparison/comparison-state';
import { showExploration } from '../views/data/data-page';
import { showStatisticsSection } from '../views/statistics/sections';
import { viewTabs } from './view-tabs';

const isInDialog = (): boolean => document.querySelector(':modal') !== null;

/** A `ValidatedField` uses the native text undo only while it has an uncommitted draft. */
const isTyping = (): boolean =>
  document.activeElement?.matches(
    'textarea, :is(input, [contenteditable]):read-write:not([data-committed])',
  ) ?? false;

/** Every field commits when it loses the focus. */
function commitTypedValue(): void {
  const field = document.activeElement as HTMLElement;
  field.blur();
  field.focus({ preventScroll: true });
}

/** An `ExpressionField` keeps its own history, which `execCommand` does not reach. */
function undoTyping(command: 'undo' | 'redo'): void {
  const field = document.activeElement as HTMLElement;
  const inputType = command === 'undo' ? 'historyUndo' : 'historyRedo';
  if (field.isContentEditable)
    field.dispatchEvent(new InputEvent('beforeinput', { inputType, cancelable: true }));
  else document.execCommand(command);
}

function togglePresentation(): void {
  const isOn = document.documentElement.toggleAttribute('data-presentation');
  announceMessage(`Presentation mode is ${isOn ? 'on' : 'off'}.`);
}

/** Registers the window-level commands, and dispatches those that menus and shortcuts send. */
export function useWindowCommands(): void {
  useCommand('new', () => openSources([]));
  useCommand('open', showOpenDialog);
  useCommand('close', closeDocument, () => hasWorkspace() || modelFile.value !== null);
  useCommand('undo', undoChange, () => canUndo.value);
  useCommand('redo', redoChange, () => canRedo.value);
  useCommand('explore-data', showExploration, hasWorkspace);
  useCommand('mark-submissions', showMarking, canMark);
  useCommand('notes', togglePanel, hasWorkspace);
  useCommand('presentation', togglePresentation);
  useComparisonCommands();
  useLayoutCommands();
  useCommand('paper-tables', () => showStatisticsSection('tables'), hasWorkspace);
  for (const { value } of viewTabs) useCommand(`view-${value}`, () => showView(value), hasWorkspace);

  const enabledCommands = computed(() => (Object.keys(commands) as Command[]).filter(isCommandEnabled));
  // Compared by value, since every drag event changes the workspace and would otherwise send an IPC message.
  watch(
    () => enabledCommands.value.join(),
    () => platform.setEnabledCommands(enabledCommands.value),
    { immediate: true },
  );
  platform.onCommand(async (command) => {
    if (command !== 'undo' && command !== 'redo') {
      if (isTyping()) commitTypedValue();
      if (/^(save|export)/.test(command)) await waitForChanges();
      runCommand(command);
    } else if (isTyping()) undoTyping(command);
    else if (!isInDialog()) runCommand(command);
  });
}
