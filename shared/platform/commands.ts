export interface CommandEntry {
  label: string;
  /** In Electron's notation. */
  shortcut?: string;
  /** Replaces `shortcut` in the web edition, where the browser reserves it. */
  webShortcut?: string;
  /** Shown in the palette while data is open and the command is disabled. */
  unavailableReason?: string;
}

const entries = {
  new: { label: 'New', shortcut: 'CmdOrCtrl+N', webShortcut: 'Alt+N' },
  open: { label: 'Open…', shortcut: 'CmdOrCtrl+O' },
  'paste-table': { label: 'Paste a table…', shortcut: 'CmdOrCtrl+Shift+V' },
  simulate: { label: 'Simulate data…' },
  close: { label: 'Close', shortcut: 'CmdOrCtrl+W', webShortcut: 'Alt+W' },
  save: { label: 'Save workbook', shortcut: 'CmdOrCtrl+S' },
  'save-as': { label: 'Save workbook as…', shortcut: 'CmdOrCtrl+Shift+S' },
  'save-model': { label: 'Save model…' },
  'export-report': { label: 'Export report…', shortcut: 'CmdOrCtrl+E' },
  'export-pdf': { label: 'Export PDF…', shortcut: 'CmdOrCtrl+P' },
  'export-table': { label: 'Export the table with its fit…' },
  'paper-tables': { label: 'Tables for a paper' },
  'export-students': { label: 'Export for students…' },
  'mark-submissions': {
    label: 'Mark submissions',
    unavailableReason: 'Open your own workbook of an assignment first.',
  },
  'hand-in': { label: 'Hand in', unavailableReason: 'Start an assignment with your student ID first.' },
  'show-code': { label: 'Show the code', shortcut: 'CmdOrCtrl+U' },
  undo: { label: 'Undo', shortcut: 'CmdOrCtrl+Z', unavailableReason: 'There is nothing to undo.' },
  redo: { label: 'Redo', shortcut: 'CmdOrCtrl+Shift+Z', unavailableReason: 'There is nothing to redo.' },
  'edit-formula': {
    label: 'Write a formula',
    shortcut: 'CmdOrCtrl+Shift+F',
    unavailableReason: 'The model is an equation, which has no formula.',
  },
  'fit-equation': {
    label: 'Fit a curve by its equation',
    unavailableReason: 'It needs a numeric response and predictor, and a model that is not yet an equation.',
  },
  'select-lasso': {
    label: 'Select terms with the lasso',
    unavailableReason: 'An equation takes no penalty.',
  },
  'compute-column': { label: 'Compute a column…', unavailableReason: 'The table has not been read.' },
  'filter-rows': { label: 'Filter the rows…', unavailableReason: 'The table has not been read.' },
  'pin-model': {
    label: 'Pin this model',
    shortcut: 'CmdOrCtrl+Shift+M',
    webShortcut: 'Alt+M',
    unavailableReason: 'This model is pinned already, or no more can be.',
  },
  'compare-models': { label: 'Compare models' },
  'view-overview': { label: 'Overview', shortcut: 'CmdOrCtrl+1' },
  'view-data': { label: 'Data', shortcut: 'CmdOrCtrl+2' },
  'view-optimiser': { label: 'Optimiser', shortcut: 'CmdOrCtrl+3' },
  'view-statistics': { label: 'Statistics', shortcut: 'CmdOrCtrl+4' },
  'view-predict': { label: 'Predict', shortcut: 'CmdOrCtrl+5' },
  'analysis-layout': {
    label: 'Analysis layout of the Overview',
    unavailableReason: 'The Overview has this layout already.',
  },
  'optimiser-layout': {
    label: 'Optimiser layout of the Overview',
    unavailableReason: 'The Overview has this layout already.',
  },
  'explore-data': { label: 'Explore the data' },
  notes: { label: 'Notes', shortcut: 'CmdOrCtrl+J' },
  presentation: { label: 'Presentation mode', shortcut: 'CmdOrCtrl+Shift+L' },
  palette: { label: 'Find a feature…', shortcut: 'CmdOrCtrl+K' },
  help: { label: 'Help', shortcut: 'F1' },
  about: { label: 'About Slopewise' },
};

/** What a menu item or a shortcut asks of the page. */
export type Command = keyof typeof entries;
export const commands: Record<Command, CommandEntry> = entries;

/** Each menu's commands, in the groups that separators divide. */
export const menus = {
  File: [
    ['new', 'open', 'paste-table', 'simulate'],
    ['save', 'save-as', 'save-model', 'hand-in'],
    ['export-report', 'export-pdf', 'export-table', 'paper-tables', 'export-students', 'show-code'],
    ['mark-submissions'],
    ['close'],
  ],
  Edit: [
    ['undo', 'redo'],
    ['edit-formula', 'select-lasso', 'fit-equation', 'compute-column', 'filter-rows'],
    ['pin-model', 'compare-models'],
  ],
  View: [
    ['view-overview', 'view-data', 'view-optimiser', 'view-statistics', 'view-predict'],
    ['explore-data'],
    ['analysis-layout', 'optimiser-layout'],
    ['notes', 'presentation'],
  ],
  Help: [['palette', 'help', 'about']],
} satisfies Record<string, Command[][]>;
