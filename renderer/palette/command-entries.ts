/** The menus' commands, and the other entries that need no data. */
import { type Command, commands, menus } from '#shared/platform/commands';
import { manualPages } from '../help/manual';
import { showHelp } from '../help/help-state';
import { platform } from '../platform/platform';
import { formatShortcut } from '../platform/shortcuts';
import { showSimulateDialog } from '../simulation/simulation-state';
import { isCommandEnabled, runCommand } from '../state/commands';
import { theme, themeOptions } from '../state/theme';
import { hasWorkspace, isMarkingVisible } from '../state/workspace/workspace';
import { examples, lessons } from '../welcome/examples';
import { NO_DATA_REASON, type PaletteEntry } from './palette-entry';

function getCommandReason(command: Command): string | undefined {
  if (isCommandEnabled(command)) return undefined;
  if (isMarkingVisible.value) return 'It does not apply while you are marking.';
  return hasWorkspace() ? (commands[command].unavailableReason ?? 'It does not apply here.') : NO_DATA_REASON;
}

export const listCommandEntries = (): PaletteEntry[] =>
  (Object.keys(commands) as Command[])
    .filter((command) => command !== 'palette')
    .map((command) => ({
      id: `command:${command}`,
      label: commands[command].label,
      group:
        Object.entries(menus).find(([, groups]) => groups.flat().some((other) => other === command))?.[0] ??
        '',
      shortcut: formatShortcut(command, platform.edition),
      getUnavailableReason: () => getCommandReason(command),
      run: () => runCommand(command),
    }));

export const listApplicationEntries = (): PaletteEntry[] => [
  {
    id: 'simulate:redraws',
    label: 'Redraw a simulated sample many times',
    group: 'Simulate',
    keywords: 'sampling distribution, coverage, Monte Carlo, histogram of slopes',
    run: () => showSimulateDialog('redraws'),
  },
  ...themeOptions.map(({ value, label }) => ({
    id: `theme:${value}`,
    label: `${label} theme`,
    group: 'Colours',
    run: () => (theme.value = value),
  })),
  ...Object.entries({ Lesson: lessons, Example: examples }).flatMap(([group, items]) =>
    items.map(({ id, title, description, open }) => ({
      id: `${group}:${id}`,
      label: title,
      group,
      keywords: description,
      run: open,
    })),
  ),
];

/** One for each page of the manual, and one for each of its sections. */
export const listHelpEntries = (): PaletteEntry[] =>
  manualPages.flatMap(({ name, title, text: pageText }) =>
    pageText.split(/^#{2,} /m).map((text, index) => ({
      id: `help:${name}:${index}`,
      label: index === 0 ? title : text.split('\n')[0].replace(/[`*]/g, ''),
      group: index === 0 ? 'Help' : `Help › ${title}`,
      text,
      run: () => showHelp({ pageName: name, sectionIndex: index }),
    })),
  );
