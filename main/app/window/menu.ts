import { Menu, type BrowserWindow, type MenuItemConstructorOptions as Item } from 'electron';
import { commands, menus, type Command } from '#shared/platform/commands';
import type { RecentList } from '../storage/recent-files';

interface MenuActions {
  run(command: Command): void;
  open(paths: string[]): void;
}

const isMac = process.platform === 'darwin';
const separator: Item = { type: 'separator' };
const editItems: Item[] = [{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' }];

const zoomItems: Item[] = [
  { role: 'zoomIn' },
  // The plus sign needs Shift on many keyboards.
  { role: 'zoomIn', accelerator: 'CmdOrCtrl+=', visible: false },
  { role: 'zoomOut' },
  { role: 'resetZoom' },
];

let enabledCommands = Object.keys(commands) as Command[];

export function enableMenuItems(enabled: Command[]): void {
  // A text field may have its own typing to undo.
  enabledCommands = [...enabled, 'undo', 'redo'];
  for (const command of Object.keys(commands) as Command[]) {
    const item = Menu.getApplicationMenu()?.getMenuItemById(command);
    if (item) item.enabled = enabledCommands.includes(command);
  }
}

const joinWithSeparators = (groups: Item[][]): Item[] =>
  groups.flatMap((group) => [separator, ...group]).slice(1);

function createRecentMenu(recent: RecentList, { open }: MenuActions): Item {
  const entries = recent.listEntries().map(({ name, directory, key }) => ({
    // A lone ampersand would mark an access key.
    label: name.replaceAll('&', '&&'),
    toolTip: directory,
    click: () => open(recent.getPaths(key)),
  }));
  const clear: Item = { id: 'clear-recent', label: 'Clear the list', click: () => recent.clear() };
  return {
    id: 'recent',
    label: 'Open recent',
    enabled: entries.length > 0,
    submenu: joinWithSeparators([entries, [clear]]),
  };
}

function createMenuTemplate(recent: RecentList, actions: MenuActions): Item[] {
  const createItem = (command: Command): Item => ({
    id: command,
    label: commands[command].label,
    enabled: enabledCommands.includes(command),
    accelerator: commands[command].shortcut,
    // The renderer handles the key events, as it must in the web edition. The menu only displays the accelerator.
    registerAccelerator: false,
    click: () => actions.run(command),
  });
  const createGroups = (name: keyof typeof menus): Item[][] =>
    menus[name].map((group) => group.map(createItem));
  const [openItems, ...otherFileGroups] = createGroups('File');
  const file = [openItems.toSpliced(2, 0, createRecentMenu(recent, actions)), ...otherFileGroups];

  const appMenu: Item = {
    role: 'appMenu',
    submenu: joinWithSeparators([
      [createItem('about')],
      [{ role: 'services' }],
      [{ role: 'hide' }, { role: 'hideOthers' }, { role: 'unhide' }],
      [{ role: 'quit' }],
    ]),
  };
  return [
    ...(isMac ? [appMenu] : []),
    { label: '&File', submenu: joinWithSeparators(isMac ? file : [...file, [{ role: 'quit' }]]) },
    { label: '&Edit', submenu: joinWithSeparators([...createGroups('Edit'), editItems]) },
    {
      label: '&View',
      submenu: joinWithSeparators([...createGroups('View'), zoomItems, [{ role: 'togglefullscreen' }]]),
    },
    ...(isMac ? [{ role: 'windowMenu' } as const] : []),
    { label: '&Help', role: 'help', submenu: joinWithSeparators(createGroups('Help')) },
  ];
}

export function setUpMenus(window: BrowserWindow, recent: RecentList, actions: MenuActions): void {
  recent.onChange = () =>
    Menu.setApplicationMenu(Menu.buildFromTemplate(createMenuTemplate(recent, actions)));
  recent.onChange();
  window.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    if (isEditable || selectionText)
      Menu.buildFromTemplate(isEditable ? editItems : [{ role: 'copy' }]).popup();
  });
}
