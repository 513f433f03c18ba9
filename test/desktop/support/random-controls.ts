/**
 * Runs in the page. Operates one visible control for each of `draws`, and returns their labels. An expression field gets
 * one of `expressions`. All of it happens in one task: requests overlap as under rapid input, but no reply or timer can
 * change which controls are visible, so the same draws on an idle page always do the same.
 */
export async function operateRandomControls({ draws, expressions = ['y ~ x1', 'x1 > 3', '1 +'] }) {
  const texts = ['0', '1', '2', '3', '0.01', '0.3', '5', '40', '-1', '1,5', '1, 2', 'abc', ''];
  const keys = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Enter', 'Delete', 'Escape'];
  // These need an answer from outside the page, or depend on the clock.
  const skippedLabels = /save|export|open|choose|copy|paste|menu|theme|help|notes|^play$/i;
  const pickItem = (items, draw) => items[Math.floor(draw * items.length)];
  const dispatchBubblingEvent = (element, type) => element.dispatchEvent(new Event(type, { bubbles: true }));
  const pressKey = (element, key, modifiers) =>
    element.dispatchEvent(
      new KeyboardEvent('keydown', { key, ...modifiers, bubbles: true, cancelable: true }),
    );

  const labels = [];
  // While a pointer is down, whether two changes are one undo step does not depend on the time between them.
  dispatchEvent(new PointerEvent('pointerdown'));
  for (const [controlDraw, valueDraw, closeDraw] of draws) {
    const scope = document.querySelector(':modal') ?? document.querySelector(':popover-open') ?? document;
    const controls = [
      ...scope.querySelectorAll('button, select, input, summary, .cm-content, .plot-area, [role=grid]'),
    ].filter(
      (control) =>
        !control.disabled &&
        control.checkVisibility() &&
        !control.closest('.toasts') &&
        !skippedLabels.test(control.ariaLabel ?? control.textContent),
    );
    const control = pickItem(controls, controlDraw);
    labels.push(
      control && (control.ariaLabel ?? (control.labels?.[0] ?? control).textContent.trim().slice(0, 30)),
    );
    control?.focus();
    if (!control) scope.hidePopover?.();
    else if (control.matches('select')) {
      const option = pickItem(
        [...control.options].filter(({ disabled }) => !disabled),
        valueDraw,
      );
      if (!option) continue;
      option.selected = true;
      dispatchBubblingEvent(control, 'change');
    } else if (control.matches('button, summary, [type=checkbox], [type=radio]')) control.click();
    else if (control.matches('input')) {
      control.value =
        control.type === 'range'
          ? +control.min + valueDraw * (control.max - control.min)
          : pickItem(texts, valueDraw);
      dispatchBubblingEvent(control, 'input');
      dispatchBubblingEvent(control, 'change');
    } else if (control.matches('.cm-content')) {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', pickItem(expressions, valueDraw));
      pressKey(control, 'a', /^Mac/.test(navigator.platform) ? { metaKey: true } : { ctrlKey: true });
      control.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
      pressKey(control, 'Enter');
    } else pressKey(control, pickItem(keys, valueDraw));

    if (scope.popover && closeDraw < 0.4 && scope.isConnected) scope.togglePopover(false);
    // Vue renders in a microtask, which may queue others.
    for (let count = 0; count < 10; count++) await undefined;
  }
  dispatchEvent(new PointerEvent('pointerup'));
  return labels;
}
