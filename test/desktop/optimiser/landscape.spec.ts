import { resolveReferencePath, withoutReferenceData } from '../../support/reference-data';
import { resolveExampleFile, expect, test } from '../support/fixture';
import {
  readPlotFrame,
  extractNumbers,
  getPagePixel,
  locatePlotArea,
  readNumbers,
  setUpRun,
} from '../support/plots';

const readCanvasImage = (area) =>
  area
    .locator('canvas')
    .first()
    .evaluate((canvas) => canvas.toDataURL());
const readPlotSummary = (area) => area.locator('.plot-summary').textContent();
const getRangeWidth = ([low, high]) => high - low;

test('the course’s landscape: a typed range, in decibels, as contours and as a surface', async ({
  launch,
}) => {
  test.skip(...withoutReferenceData);
  const app = await launch(
    ['ex2x.dat', 'ex2y.dat'].map((name) => resolveReferencePath(`openclassroom/${name}`)),
  );
  const { page } = app;
  const landscape = locatePlotArea(page, 'landscape');
  await setUpRun(app, { rate: 0.007, steps: 10_000 });
  expect(await readNumbers(page, 'theta')).toEqual([0.7497, 0.06397]);

  await page.getByRole('button', { name: 'Range' }).click();
  for (const [name, end] of [
    ['θ₀', 5000],
    ['θ₁', 200],
  ]) {
    const group = page.getByRole('group', { name });
    await group.getByLabel('To').fill(String(end));
    await group.getByLabel('From').fill(String(-end));
    await page.keyboard.press('Enter');
  }
  await page.getByLabel('Height in decibels').check();
  await app.expectAccessible();
  await page.keyboard.press('Escape');
  await app.waitUntilIdle();
  expect(await readPlotFrame(landscape)).toMatchObject({ x: [-5000, 5000], y: [-200, 200] });
  // By R: 10·log10 of J(−5000, −200).
  expect(await readPlotSummary(landscape)).toContain('to 72.55 over');

  await page.getByRole('radio', { name: 'Surface' }).check();
  await app.waitUntilIdle();
  const before = await readCanvasImage(landscape);
  await landscape.press('ArrowRight');
  await expect.poll(() => readCanvasImage(landscape)).not.toBe(before);
  const rotatedFrame = await readPlotFrame(landscape);
  const box = await landscape.boundingBox();
  await landscape.dragTo(landscape, { targetPosition: { x: box.width / 2, y: box.height / 2 + 60 } });
  await expect
    .poll(async () => getRangeWidth((await readPlotFrame(landscape)).y))
    .toBeGreaterThan(getRangeWidth(rotatedFrame.y));
});

test('zooming and panning resample the cost', async ({ launch }) => {
  const app = await launch([resolveExampleFile('small-logistic.dat')]);
  const { page } = app;
  const landscape = locatePlotArea(page, 'landscape');
  await setUpRun(app, { rate: 0.5, steps: 100 });
  const readMaxCost = async () => extractNumbers(await readPlotSummary(landscape))[1];
  const [initialFrame, initialMaxCost] = [await readPlotFrame(landscape), await readMaxCost()];

  const optimum = await getPagePixel(landscape, [-3.4931826, 2.9402209]);
  await page.mouse.move(...optimum);
  await page.mouse.wheel(0, -300);
  await expect.poll(readMaxCost).toBeLessThan(initialMaxCost);
  await app.waitUntilIdle();
  const zoomed = await readPlotFrame(landscape);
  expect(getRangeWidth(zoomed.x)).toBeLessThan(0.8 * getRangeWidth(initialFrame.x));
  expect(Math.abs((await getPagePixel(landscape, [-3.4931826, 2.9402209]))[1] - optimum[1])).toBeLessThan(2);

  await landscape.press('Shift+ArrowRight');
  await app.waitUntilIdle();
  expect((await readPlotFrame(landscape)).x[0]).toBeCloseTo(zoomed.x[0] + 0.1 * getRangeWidth(zoomed.x), 9);
  await page.keyboard.down('Shift');
  await page.mouse.down();
  await page.mouse.move(optimum[0], optimum[1] + 40, { steps: 3 });
  await page.mouse.up();
  await page.keyboard.up('Shift');
  await app.waitUntilIdle();
  expect((await readPlotFrame(landscape)).y[0]).toBeCloseTo(
    zoomed.y[0] + (40 * getRangeWidth(zoomed.y)) / (zoomed.bottom - zoomed.top),
    2,
  );

  await page.getByRole('button', { name: 'Frame the path again' }).click();
  await app.waitUntilIdle();
  expect(await readPlotFrame(landscape)).toEqual(initialFrame);
});

test('any pair of θ, any slice, equal aspect, and raw beside scaled', async ({ launch }) => {
  test.skip(...withoutReferenceData);
  const app = await launch(
    ['ex4x.dat', 'ex4y.dat'].map((name) => resolveReferencePath(`openclassroom/${name}`)),
  );
  const { page } = app;
  await app.runCommand('view-optimiser');
  const card = page.locator('[data-plot="landscape"]');
  const landscape = locatePlotArea(page, 'landscape');
  await expect(card).toContainText('The third θ is held at the optimum.');

  await page.getByLabel('Slice', { exact: true }).selectOption({ label: 'Others re-optimised' });
  await expect(card).toContainText('re-optimised at each point');
  await page.getByLabel('Slice', { exact: true }).selectOption({ label: 'Plane of the path' });
  await expect(card).toContainText('best contains run A’s path');
  await page.getByLabel('Slice', { exact: true }).selectOption({ label: 'Others at optimum' });

  await page.getByLabel('Equal aspect').check();
  await app.waitUntilIdle();
  const { x, y, left, right, top, bottom } = await readPlotFrame(landscape);
  expect(getRangeWidth(x) / (right - left)).toBeCloseTo(getRangeWidth(y) / (bottom - top), 9);
  await expect(card).toContainText('Downhill');
  await page.getByLabel('Equal aspect').uncheck();

  await page.getByLabel('Across').selectOption({ label: 'θ₀ (intercept)' });
  await page.getByLabel('Raw beside scaled').check();
  await app.waitUntilIdle();
  expect(await readPlotSummary(locatePlotArea(page, 'raw landscape'))).toContain(
    'lowest at (−16.38, 0.1589)',
  );
  // By R: kappa(solve(vcov(glm(…))), exact = TRUE), on the raw and on the scaled scores.
  await expect(page.getByText('Raw: condition number 847575')).toBeVisible();
  await expect(page.getByText('Scaled: condition number 2.348')).toBeVisible();
});

test('pinned runs are overlaid on every plot, and both views are accessible @exhaustive', async ({
  launch,
}) => {
  const app = await launch([resolveExampleFile('heightx.dat'), resolveExampleFile('heighty.dat')]);
  const { page } = app;
  await setUpRun(app, { rate: 0.007, steps: 1500 });
  await page.getByRole('button', { name: /^Pin/ }).first().click();
  await setUpRun(app, { steps: 10_000 });
  // By R.
  expect(await readPlotSummary(locatePlotArea(page, 'landscape'))).toContain(
    'Run A goes from (0, 0) to (0.7191, 0.07099). Run B goes from (0, 0) to (0.4848, 0.1137).',
  );
  for (const name of ['fit', 'convergence'])
    await expect(page.locator(`[data-plot="${name}"] .key`)).toContainText('Run B');
  expect(await page.locator('.overview').evaluate((view) => view.scrollHeight - view.clientHeight)).toBe(0);

  for (const [view, theme] of [
    ['overview', 'light'],
    ['optimiser', 'dark'],
  ]) {
    await app.runCommand(`view-${view}`);
    await app.setTheme(theme);
    await app.expectAccessible();
  }
});
