import { hasWorkspace } from '../state/workspace/workspace';

export interface PaletteEntry {
  /** Such as `family:poisson`. It is the key in `synonyms`. */
  id: string;
  label: string;
  /** Where the feature is, or its kind. */
  group: string;
  shortcut?: string;
  /** Further words that find it. */
  keywords?: string;
  /** The body of a help section. Its entry is listed after the features. */
  text?: string;
  /** Why it cannot be chosen now; falsy where it can. */
  getUnavailableReason?(): string | false | undefined;
  run(): unknown;
}

export const NO_DATA_REASON = 'Open some data first.';

/** `entry`, unavailable until data is open. Its own `getUnavailableReason` may then read the workspace. */
export const requireWorkspace = (entry: PaletteEntry): PaletteEntry => ({
  ...entry,
  getUnavailableReason: () => (hasWorkspace() ? entry.getUnavailableReason?.() : NO_DATA_REASON),
});
