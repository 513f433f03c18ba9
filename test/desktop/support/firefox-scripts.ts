/** Scripts that run in the page, for what WebDriver BiDi cannot do in Firefox. */

/** Defines `setSystemDark`, in place of emulated media features. */
export function mockSystemTheme() {
  const darkQuery = Object.assign(new EventTarget(), { matches: false });
  const { matchMedia } = window;
  window.matchMedia = (query) => (query === '(prefers-color-scheme: dark)' ? darkQuery : matchMedia(query));
  window.setSystemDark = (matches) => {
    darkQuery.matches = matches;
    darkQuery.dispatchEvent(new MediaQueryListEvent('change', { matches }));
  };
}

/** `fill` assigns a field's value, after which no `change` event fires. This enters the value again as an edit. */
export function replayFillAsEdit() {
  function onInput(event) {
    const { target, isTrusted, data } = event;
    if (isTrusted || !data || !target.matches('input, textarea')) return;
    event.stopImmediatePropagation();
    const { value } = target;
    target.value = '';
    document.execCommand('insertText', false, value);
  }
  addEventListener('input', onInput, true);
}
