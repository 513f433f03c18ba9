import { topDialog } from '../components/top-dialog';
import { isBusy } from '../state/busy';
import { showToast } from '../state/notifications';

/** A view's controls may mount a few frames after its last query. */
const MAX_IDLE_FRAME_COUNT = 10;

function findControl(name: string): HTMLElement | undefined {
  const selector = '[aria-label], label, button';
  const getName = (element: HTMLElement): string => element.ariaLabel ?? element.textContent.trim();
  const candidates = [...(topDialog.value ?? document).querySelectorAll<HTMLElement>(selector)].filter(
    (element) => element.checkVisibility() && element.closest('[role=tablist]') === null,
  );
  const popoverName = (element: HTMLElement): string | undefined =>
    element.closest<HTMLElement>('[data-popover-label]')?.dataset.popoverLabel;
  const match =
    candidates.find((element) => element.matches('[popovertarget]') && popoverName(element) === name) ??
    candidates.find((element) => getName(element) === name);
  return match instanceof HTMLLabelElement ? (match.control ?? match) : match;
}

/** Resolves to undefined once the page is idle without such a control. */
async function waitForControl(name: string, signal: AbortSignal): Promise<HTMLElement | undefined> {
  for (let idleCount = 0; idleCount < MAX_IDLE_FRAME_COUNT && !signal.aborted;) {
    await new Promise(requestAnimationFrame);
    const control = findControl(name);
    if (control && !signal.aborted) return control;
    idleCount = isBusy.value ? 0 : idleCount + 1;
  }
}

/**
 * Focuses each control of `path` in turn, by its accessible name, and opens those that are popovers. Resolves to
 * the last, to null if one is absent, and to undefined if the user's next key or click comes first.
 */
async function revealControl(path: string[]): Promise<HTMLElement | null | undefined> {
  const controller = new AbortController();
  const { signal } = controller;
  for (const type of ['keydown', 'pointerdown'])
    addEventListener(type, () => controller.abort(), { capture: true, signal });
  try {
    let control: HTMLElement | undefined;
    for (const name of path) {
      control = await waitForControl(name, signal);
      if (!control) return signal.aborted ? undefined : null;
      if (control.tabIndex < 0) control.tabIndex = -1;
      control.scrollIntoView({ block: 'nearest' });
      control.focus();
      const popover = control instanceof HTMLButtonElement && control.popoverTargetElement;
      if (!popover) continue;
      control.click();
      // On this event the popover focuses its first control.
      await new Promise((resolve) => popover.addEventListener('toggle', resolve, { once: true }));
    }
    return control;
  } finally {
    controller.abort();
  }
}

/** Reveals the control at `path`, or says that the feature `label` does not apply. */
export async function revealFeature(label: string, path = [label]): Promise<HTMLElement | null | undefined> {
  const control = await revealControl(path);
  const message = `“${label}” does not apply to this data and model.`;
  if (control === null) showToast({ code: 'control-absent', severity: 'info', message });
  return control;
}
