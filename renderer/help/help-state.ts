import { shallowRef } from 'vue';

/** By default, the top of the current view's page. Section 0 is the text above the first heading. */
export interface HelpLocation {
  pageName?: string;
  sectionIndex?: number;
}

/** Where the Help dialog opens; null while it is closed. */
export const helpLocation = shallowRef<HelpLocation | null>(null);

export function showHelp(location: HelpLocation = {}): void {
  helpLocation.value = location;
}
