import { readFileSync } from 'node:fs';
import { resolveExampleFile, expect, test } from '../support/fixture';
import {
  clickPlotPoint,
  dragPlotPoint,
  readPlotFrame,
  locatePlotArea,
  readNumbers,
  readSeries,
  setUpRun,
} from '../support/plots';

/** small-linear.dat. */
const rows = [
  [1, 1.1],
  [2, 2.2],
  [3, 2.7],
  [4, 3.8],
];
const computeCost = ([a, b]) => rows.reduce((sum, [x, y]) => sum + (a + b * x - y) ** 2, 0) / 8;

function runDescent(theta, rate, steps) {
  for (let step = 0; step < steps; step++) {
    const errors = rows.map(([x, y]) => theta[0] + theta[1] * x - y);
    theta = theta.map(
      (value, j) => value - (rate / 4) * errors.reduce((sum, error, i) => sum + error * rows[i][0] ** j, 0),
    );
  }
  return theta;
}

const createCloseMatchers = (values, digits = 3) => values.map((value) => expect.closeTo(value, digits));

async function openLine(launch) {
  const app = await launch([resolveExampleFile('small-linear.dat')]);
  await setUpRun(app, { rate: 0.02, steps: 40 });
  const clickAndWait = async (name) => {
    await app.page.getByRole('button', { name, exact: true }).click();
    await app.waitUntilIdle();
  };
  return {
    app,
    page: app.page,
    clickAndWait,
    fit: locatePlotArea(app.page, 'fit'),
    landscape: locatePlotArea(app.page, 'landscape'),
  };
}

test('stepping, scrubbing and playing move every view along one timeline', async ({ launch }) => {
  const { app, page, clickAndWait } = await openLine(launch);
  const step = page.locator('[data-reading="step"]');
  expect(await readNumbers(page, 'equation')).toEqual([0.3, 0.86]);
  expect(await readNumbers(page, 'theta')).toEqual(createCloseMatchers(runDescent([0, 0], 0.02, 40)));

  await clickAndWait('Go to the start');
  expect(await readNumbers(page, 'cost')).toEqual([3.4725]);
  await clickAndWait('Step forward');
  await clickAndWait('Step forward');
  await clickAndWait('Step back');
  expect(await readNumbers(page, 'theta')).toEqual([0.049, 0.144]);
  expect((await readSeries(page, 'fit', 'Residuals, to')).map(([, y]) => y)).toEqual(
    createCloseMatchers([0.193, 0.337, 0.481, 0.625], 6),
  );
  expect(await readSeries(page, 'landscape', 'Run A, step shown')).toEqual([[0.049, 0.144]]);

  await page.getByRole('slider', { name: 'Step shown' }).fill('12');
  await app.waitUntilIdle();
  expect(await readNumbers(page, 'cost')).toEqual(
    createCloseMatchers([computeCost(runDescent([0, 0], 0.02, 12))], 4),
  );
  await clickPlotPoint(app, locatePlotArea(page, 'convergence'), [34, 1]);
  await expect(step).toHaveText('Step 34 of 40');

  await page.getByRole('button', { name: 'Play' }).click();
  await expect(step).toHaveText('Step 40 of 40');
  // The page pauses at the first step, since playback could end before a click from the test arrives.
  await page.getByRole('button', { name: 'Play' }).evaluate(async (button) => {
    button.click();
    const reading = document.querySelector('[data-reading="step"]');
    do await new Promise(requestAnimationFrame);
    while (/Step (0|40) /.test(reading.textContent));
    button.click();
  });
  await app.waitUntilIdle();
  await expect(page.getByRole('button', { name: 'Play' })).toBeVisible();
  await expect(step).not.toHaveText(/Step (0|40) /);
  const paused = Number((await step.innerText()).split(' ')[1]);
  expect(await readNumbers(page, 'theta')).toEqual(createCloseMatchers(runDescent([0, 0], 0.02, paused)));
});

test('a click on the contours starts the run there, and undo takes it back', async ({ launch }) => {
  const { app, page, clickAndWait, landscape } = await openLine(launch);
  const before = await readPlotFrame(landscape);
  await clickPlotPoint(app, landscape, [1.2, 1.1]);
  expect(await readPlotFrame(landscape)).toEqual(before);
  expect(await readNumbers(page, 'theta')).toEqual(createCloseMatchers(runDescent([1.2, 1.1], 0.02, 40), 1));
  await clickAndWait('Go to the start');
  expect(await readNumbers(page, 'theta')).toEqual(createCloseMatchers([1.2, 1.1], 1));
  await app.runCommand('undo');
  await app.waitUntilIdle();
  expect(await readNumbers(page, 'theta')).toEqual(createCloseMatchers(runDescent([0, 0], 0.02, 40)));
});

test('dragging θ or the line changes the residuals and J, by pointer and by keys', async ({ launch }) => {
  const { app, page, fit, landscape } = await openLine(launch);
  const readVisibleTheta = async () => {
    await app.waitUntilIdle();
    const theta = await readNumbers(page, 'theta');
    expect(await readNumbers(page, 'cost')).toEqual(createCloseMatchers([computeCost(theta)], 2));
    return theta;
  };
  await dragPlotPoint(app, landscape, [0, 0.5], [-0.5, 1.2]);
  expect(await readVisibleTheta()).toEqual(createCloseMatchers([-0.5, 1.2], 1));

  await dragPlotPoint(app, fit, [3.8, 3.6], [3.8, 2.5]);
  const [intercept, slope] = await readVisibleTheta();
  expect(intercept + 3.8 * slope).toBeCloseTo(2.5, 1);
  expect(slope).toBeLessThan(1);
  expect(await readSeries(page, 'fit', 'Residuals, to')).toEqual(
    rows.map(([x]) => createCloseMatchers([x, intercept + slope * x], 2)),
  );

  await fit.press('ArrowUp');
  const lifted = await readVisibleTheta();
  expect(lifted[0]).toBeGreaterThan(intercept + 0.03);
  expect(lifted[1]).toBeCloseTo(slope, 3);
  await fit.press('ArrowRight');
  const tilted = await readVisibleTheta();
  expect(tilted[1]).toBeGreaterThan(slope + 0.02);
  await landscape.press('ArrowLeft');
  const moved = await readVisibleTheta();
  expect(moved[0]).toBeLessThan(tilted[0] - 0.02);
  expect(moved[1]).toBeCloseTo(tilted[1], 3);
});

test('a drag of α redraws the line, the curve and the path, and is one step to undo @exhaustive', async ({
  launch,
}) => {
  const { app, page } = await openLine(launch);
  const box = await page.getByRole('slider', { name: 'Learning rate' }).boundingBox();
  await page.mouse.move(box.x + box.width * 0.5, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width * 0.3, box.y + box.height / 2, { steps: 6 });
  await page.mouse.up();
  await app.waitUntilIdle();
  const rate = Number(await page.getByRole('textbox', { name: 'α', exact: true }).inputValue());
  const theta = runDescent([0, 0], rate, 40);
  expect(rate).toBeLessThan(0.01);
  expect((await readSeries(page, 'landscape', 'Run A')).at(-1)).toEqual(createCloseMatchers(theta, 5));
  expect((await readSeries(page, 'convergence', 'Run A')).at(-1)).toEqual(
    createCloseMatchers([40, computeCost(theta)], 4),
  );
  expect(await readNumbers(page, 'theta')).toEqual(createCloseMatchers(theta));

  await app.runCommand('undo');
  await page.getByRole('radio', { name: 'J − J*' }).check();
  await app.waitUntilIdle();
  expect((await readSeries(page, 'convergence', 'Run A'))[5]).toEqual(
    createCloseMatchers([5, computeCost(runDescent([0, 0], 0.02, 5)) - 0.009], 5),
  );
  await page.getByRole('radio', { name: 'Gradient', exact: true }).check();
  await app.waitUntilIdle();
  expect((await readSeries(page, 'convergence', 'θ₁ (x1)'))[0]).toEqual([0, -7.2]);
});

test('a plot is saved as SVG and as PNG, and copied', async ({ launch }) => {
  const { app, page } = await openLine(launch);
  const createMenuAction = (name) => async () => {
    await page.getByRole('button', { name: 'Table and export: Cost landscape' }).click();
    await page.getByRole('menuitem', { name }).click();
  };
  const svg = readFileSync(await app.withSaveDialog('plot.svg', createMenuAction('Save as SVG')), 'utf8');
  const texts = await page.evaluate(
    (markup) =>
      [...new DOMParser().parseFromString(markup, 'image/svg+xml').querySelectorAll('text')].map(
        (text) => text.textContent,
      ),
    svg,
  );
  expect(texts).toEqual(expect.arrayContaining(['Cost landscape', 'θ₀ (intercept)', 'Run A', 'Optimum']));
  const png = readFileSync(await app.withSaveDialog('plot.png', createMenuAction('Save as PNG')));
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([
    'PNG',
    2160,
    1440,
  ]);
  await app.expectToast('Copied the plot.', createMenuAction('Copy image'));
});
