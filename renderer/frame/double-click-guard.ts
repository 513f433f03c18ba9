const findButton = ({ target }: Event): Element | null => (target as Element).closest('button');
const getButtonName = (button: Element | null): string | null | undefined =>
  button?.ariaLabel ?? button?.textContent;

/**
 * Suppresses the second click of a double click if the first changed the button under the pointer, as from
 * Exclude to Restore. An unchanged button, such as Next step, receives every click.
 */
export function setupDoubleClickGuard(): void {
  let firstClick: { button: Element | null; name: ReturnType<typeof getButtonName> } | undefined;
  addEventListener(
    'click',
    (event) => {
      const button = findButton(event);
      const name = getButtonName(button);
      if (event.detail < 2) firstClick = { button, name };
      else if (button && (button !== firstClick?.button || name !== firstClick.name)) {
        event.preventDefault();
        event.stopPropagation();
      }
    },
    { capture: true },
  );
}
