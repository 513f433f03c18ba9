import { readFileSync } from 'node:fs';
import { resolveExampleFile, expect, test } from './support/fixture';
import {
  clickPlotPoint,
  dragPlotPoint,
  readPlotFrame,
  getPagePixel,
  locatePlotArea,
  readNumbers,
  readSeries,
} from './support/plots';

const createCloseMatchers = (values, digits) => values.map((value) => expect.closeTo(value, digits));

function fitLine(points) {
  const computeMean = (getValue) => points.reduce((sum, point) => sum + getValue(point), 0) / points.length;
  const [xMean, yMean] = [computeMean(([x]) => x), computeMean(([, y]) => y)];
  const slope = computeMean(([x, y]) => (x - xMean) * (y - yMean)) / computeMean(([x]) => (x - xMean) ** 2);
  return [yMean - slope * xMean, slope];
}

const readPoints = async (page, series = 'Measured') =>
  (await readSeries(page, 'fit', series)).map((cells) => cells.slice(1));

async function openBlank(launch) {
  const app = await launch();
  await app.runCommand('new');
  await app.waitUntilIdle();
  return { app, page: app.page, fit: locatePlotArea(app.page, 'fit') };
}

test('points are added, dragged and deleted, with undo, and the file is unchanged', async ({ launch }) => {
  const file = resolveExampleFile('small-linear.dat');
  const original = readFileSync(file);
  const app = await launch([file]);
  const { page } = app;
  const fit = locatePlotArea(page, 'fit');
  await page.getByRole('button', { name: 'Edit points' }).click();
  await app.waitUntilIdle();
  const { x, y } = await readPlotFrame(fit);

  await clickPlotPoint(app, fit, [1.5, 3.5]);
  await dragPlotPoint(app, fit, [4, 3.8], [3.5, 1.5]);
  await clickPlotPoint(app, fit, [2, 2.2], { button: 'right' });
  const points = await readPoints(page);
  expect(points).toEqual([
    [1, 1.1],
    [3, 2.7],
    createCloseMatchers([3.5, 1.5], 1),
    createCloseMatchers([1.5, 3.5], 1),
  ]);
  expect(await readNumbers(page, 'equation')).toEqual(createCloseMatchers(fitLine(points), 3));
  expect(await readPlotFrame(fit)).toMatchObject({ x, y });

  for (let step = 0; step < 3; step++) await app.runCommand('undo');
  await app.waitUntilIdle();
  expect(await readNumbers(page, 'equation')).toEqual([0.3, 0.86]);
  expect(readFileSync(file)).toEqual(original);

  // An enlarged plot maps the pointer to the same values, and shows a tooltip for the point under it.
  await app.runCommand('presentation');
  await expect.poll(async () => (await readPlotFrame(fit)).scale).toBeGreaterThan(1);
  await dragPlotPoint(app, fit, [4, 3.8], [3.5, 1.5]);
  expect((await readPoints(page))[3]).toEqual(createCloseMatchers([3.5, 1.5], 1));
  await page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.drawnTexts = [];
    CanvasRenderingContext2D.prototype.fillText = function (...args) {
      window.drawnTexts.push(args[0]);
      fillText.apply(this, args);
    };
  });
  await page.mouse.move(...(await getPagePixel(fit, [2, 2.2])));
  await expect
    .poll(() => page.evaluate(() => window.drawnTexts))
    .toEqual(expect.arrayContaining(['Row 2', 'x1: 2', 'y: 2.2']));
});

test('a line is fitted to points clicked on an empty canvas', async ({ launch }) => {
  const { app, page, fit } = await openBlank(launch);
  for (const point of [
    [1, 2],
    [5, 4],
    [9, 8],
  ])
    await clickPlotPoint(app, fit, point);
  const points = await readPoints(page);
  expect(points).toEqual([
    createCloseMatchers([1, 2], 0),
    createCloseMatchers([5, 4], 0),
    createCloseMatchers([9, 8], 0),
  ]);
  expect(await readNumbers(page, 'equation')).toEqual(createCloseMatchers(fitLine(points), 3));
});

test('a sigmoid is fitted to points clicked on an empty canvas @exhaustive', async ({ launch }) => {
  const { app, page, fit } = await openBlank(launch);
  await page.getByRole('radio', { name: 'Logistic' }).check();
  await app.waitUntilIdle();
  for (const point of [
    [1, 0.1],
    [3, 0.2],
    [6, 0],
    [4, 0.9],
    [7, 0.8],
    [9, 1],
  ])
    await clickPlotPoint(app, fit, point);
  expect(await readPoints(page, 'y = 1')).toEqual([4, 7, 9].map((x) => [expect.closeTo(x, 1), 1]));
  // By R: glm(c(0, 0, 0, 1, 1, 1) ~ c(1, 3, 6, 4, 7, 9), binomial).
  expect(await readNumbers(page, 'equation')).toEqual(createCloseMatchers([-3.3778, 0.6756], 1));

  await dragPlotPoint(app, fit, [6, 0], [6, 0.9]);
  await expect(page.getByRole('region', { name: 'Best fit' })).toContainText('A separating fit');
});

test('points are added, chosen, moved and deleted by keys alone @exhaustive', async ({ launch }) => {
  const { app, page, fit } = await openBlank(launch);
  for (let count = 0; count < 4; count++) await fit.press('Enter');
  await app.waitUntilIdle();
  const added = await readPoints(page);
  expect(added).toHaveLength(4);

  for (const key of ['ArrowUp', 'ArrowUp', 'ArrowLeft']) await fit.press(key);
  await app.waitUntilIdle();
  const moved = added.with(3, [added[3][0] - 0.2, added[3][1] + 0.4]);
  expect(await readNumbers(page, 'equation')).toEqual(createCloseMatchers(fitLine(moved), 3));

  await fit.press('PageDown');
  await expect(page.locator('[data-reading="announcement"]')).toContainText(/^Row \d/);
  await fit.press('Delete');
  await app.waitUntilIdle();
  const fromLeft = moved.toSorted(([a], [b]) => a - b);
  const next = fromLeft[(fromLeft.indexOf(moved[3]) + 1) % 4];
  expect(await readNumbers(page, 'equation')).toEqual(
    createCloseMatchers(fitLine(moved.filter((point) => point !== next)), 3),
  );
});

test('a point that is clicked twice is found in the table @exhaustive', async ({ launch }) => {
  const app = await launch([resolveExampleFile('small-linear.dat')]);
  const fit = locatePlotArea(app.page, 'fit');
  await clickPlotPoint(app, fit, [3, 2.7]);
  await clickPlotPoint(app, fit, [3, 2.7]);
  await expect(app.page.getByRole('tab', { name: 'Data' })).toHaveAttribute('aria-selected', 'true');
});
