/** Moves the focus among the buttons of a tab list or menu. Returns the focused button. */
export function moveFocusByKey(
  event: KeyboardEvent,
  previousKey: string,
  nextKey: string,
): HTMLElement | undefined {
  const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>('button:enabled')];
  const currentIndex = buttons.indexOf(document.activeElement as HTMLElement);
  const nextIndex = { [previousKey]: currentIndex - 1, [nextKey]: currentIndex + 1, Home: 0, End: -1 }[
    event.key
  ];
  if (nextIndex === undefined) return;
  event.preventDefault();
  const button = buttons.at(nextIndex % buttons.length);
  button?.focus();
  return button;
}
