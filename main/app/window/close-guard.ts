import type { BrowserWindow } from 'electron';
import { formatWindowTitle } from '#shared/platform/window-title';

/** Shows whether there is unsaved work, and lets the page ask the user before the window closes on it. */
export class CloseGuard {
  private modified = false;
  private isUnresponsive = false;

  constructor(
    private readonly window: BrowserWindow,
    confirmClose: () => Promise<boolean>,
    /** Runs only when no work is lost: the user has saved or discarded it. */
    onCleanClose: () => void,
  ) {
    let isPrompting = false;
    window.on('unresponsive', () => (this.isUnresponsive = true));
    window.on('responsive', () => (this.isUnresponsive = false));
    window.on('close', async (event) => {
      if (!this.modified) return onCleanClose();
      // An unresponsive renderer cannot prompt, so the window closes. Unsaved work is recovered at the next start.
      if (this.isUnresponsive) return;
      event.preventDefault();
      if (isPrompting) return;
      isPrompting = true;
      const isConfirmed = await confirmClose().catch(() => false);
      isPrompting = false;
      if (!isConfirmed) return;
      this.modified = false;
      window.close();
    });
  }

  setDocument(name: string | null, modified: boolean): void {
    this.modified = modified;
    this.isUnresponsive = false;
    this.window.setTitle(formatWindowTitle(name, modified));
    this.window.setDocumentEdited(modified);
  }
}
