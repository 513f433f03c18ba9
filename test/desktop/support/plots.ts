/** Drives the plots of the Overview and the Optimiser as a user would, by values rather than pixels. */

export const locatePlotArea = (page, name) => page.locator(`[data-plot="${name}"] .plot-area`).first();

export const readPlotFrame = async (area) => JSON.parse(await area.getAttribute('data-frame'));

/** Where a point of a plot is on the page. */
export async function getPagePixel(area, [x, y]) {
  const [frame, box] = [await readPlotFrame(area), await area.boundingBox()];
  const getFraction = (value, [low, high]) => (value - low) / (high - low);
  return [
    box.x + frame.scale * (frame.left + getFraction(x, frame.x) * (frame.right - frame.left)),
    box.y + frame.scale * (frame.bottom - getFraction(y, frame.y) * (frame.bottom - frame.top)),
  ];
}

export async function clickPlotPoint(app, area, point, options = {}) {
  await app.page.mouse.click(...(await getPagePixel(area, point)), options);
  await app.waitUntilIdle();
}

export async function dragPlotPoint(app, area, from, to) {
  const [start, end] = [await getPagePixel(area, from), await getPagePixel(area, to)];
  await app.page.mouse.move(...start);
  await app.page.mouse.down();
  await app.page.mouse.move(...end, { steps: 5 });
  await app.page.mouse.up();
  await app.waitUntilIdle();
}

export const extractNumbers = (text) =>
  (
    text
      .replaceAll('−', '-')
      .replaceAll('- ', '-')
      .replace(/^.* = /, '')
      .match(/-?(?<![a-z])\d+(\.\d+)?(e-?\d+)?/g) ?? []
  ).map(Number);

/** The numbers in the headline's `equation`, or in the timeline's `cost` or `theta`. */
export const readNumbers = async (page, name) =>
  extractNumbers(await page.locator(`[data-reading="${name}"]`).innerText());

/** Opens the table behind a plot, and gives the numbers in one series, from its first page. */
export async function readSeries(page, name, series) {
  await page
    .locator(`[data-plot="${name}"]`)
    .getByRole('button', { name: /^Table and export/ })
    .first()
    .click();
  await page.getByRole('menuitem', { name: 'Describe, with a table' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Series').selectOption({ label: series });
  const rows = await dialog
    .locator('tbody tr')
    .evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.innerText)));
  await dialog.getByRole('button', { name: 'Close' }).click();
  return rows.map((cells) => cells.slice(1).flatMap(extractNumbers));
}

/** Types a run's α and step count, and sets its scaling. */
export async function setUpRun(app, { rate, steps, scale = false }) {
  const run = app.page.getByRole('region', { name: 'Run', exact: true });
  await run.getByLabel('Scale features').setChecked(scale);
  for (const [name, value] of Object.entries({ α: rate, Steps: steps })) {
    if (value === undefined) continue;
    await run.getByRole('textbox', { name, exact: true }).fill(String(value));
    await app.page.keyboard.press('Enter');
  }
  await app.waitUntilIdle();
}
