const MAX_TAB_STOPS = 400;

/** Runs in the page. Describes the controls that the focus has not visited, and those that cannot take it. */
function listUnvisitedControls() {
  const scope = document.querySelector(':modal') ?? document.querySelector(':popover-open') ?? document.body;
  const controlSelector =
    'button, select, input, textarea, summary, a[href], [tabindex], [contenteditable=true]';
  // The arrow keys move within these, so one stop suffices.
  const findGroup = (element) =>
    element.closest('[role=tablist], [role=grid], [role=menu], [role=listbox]') ??
    (element.matches('[type=radio]') ? element.name : null) ??
    element;
  const visitedGroups = new Set([...globalThis.tabStops].map(findGroup));
  const isUnvisited = (element) =>
    element.matches(controlSelector)
      ? !element.matches(':disabled, div[tabindex="-1"], h2[tabindex="-1"], h3[tabindex="-1"]') &&
        !visitedGroups.has(findGroup(element))
      : getComputedStyle(element).cursor === 'pointer' && !element.closest(`${controlSelector}, label`);
  return [...scope.querySelectorAll('*')]
    .filter((element) => element.checkVisibility() && isUnvisited(element))
    .map((element) => element.outerHTML.slice(0, 160));
}

/** Presses Tab until the focus returns to an earlier stop, and lists the visible controls that it missed. */
export async function listControlsWithoutTabStop(page) {
  await page.evaluate(() => (globalThis.tabStops = new Set()));
  const recordStop = () => {
    const { activeElement, body } = document;
    const isRepeated = activeElement !== body && globalThis.tabStops.has(activeElement);
    globalThis.tabStops.add(activeElement);
    return isRepeated;
  };
  for (let count = 0; count < MAX_TAB_STOPS; count++) {
    await page.keyboard.press('Tab');
    if (await page.evaluate(recordStop)) break;
  }
  return page.evaluate(listUnvisitedControls);
}
