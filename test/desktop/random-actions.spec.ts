import { createRandomIntegers } from '#shared/numeric/random';
import { expect, test } from './support/fixture';
import { operateRandomControls } from './support/random-controls';
import { closeOverlays, openAndDiscard, openScene, runSteps, scenes } from './support/scenes';

const sceneList = Object.values(scenes);
/** Every scene has a round before memory is first compared, so that all the code is loaded. */
const ROUNDS = 2 * sceneList.length;
const BURSTS = 5;
/** The page is idle before each group of actions. */
const BURST_GROUPS = 2;
const GROUP_ACTIONS = 10;
const MEGABYTE = 2 ** 20;

const resultSelectors = [
  'main .plot-summary',
  'main [data-reading]',
  '[data-reading=rows]',
  // Further rows wait for a click.
  ':is(table[aria-label^="θ"], .statistics table) tr:nth-child(-n + 50)',
  // Where the import settings make the file unreadable, the error is the only result.
  '[aria-label=Notices] .error p',
];
const readResults = (page) => page.locator(resultSelectors.join()).allTextContents();

/** Leaves no dialog open, and no state that a workbook does not keep. */
async function resetTransientState(app) {
  const { page } = app;
  await closeOverlays(page);
  await app.waitUntilIdle();
  // A workbook does not keep the page of effect plots.
  const effectPage = page.locator('.effect-plots').getByRole('combobox', { name: 'Show' });
  if (await effectPage.isVisible())
    await effectPage.selectOption({ index: 0 }).then(() => app.waitUntilIdle());
  // A workbook keeps the typed case, but not a file of cases.
  const oneCase = page.getByRole('radio', { name: 'One case' });
  if (await oneCase.isVisible()) await oneCase.check().then(() => app.waitUntilIdle());
}

/** The same workspace, opened anew, is computed from nothing: it must show what was on screen. */
async function expectSameResultsAfterReopening(app, message) {
  const { page } = app;
  await resetTransientState(app);
  const visibleResults = await readResults(page);
  expect(visibleResults, await page.locator('body').innerText()).not.toEqual([]);
  // A workbook keeps the settings of Explore, but the Data view opens on the table.
  const explore = page.getByRole('radio', { name: 'Explore', exact: true });
  const isExploring = (await explore.isVisible()) && (await explore.isChecked());
  await openAndDiscard(app, [await app.withSaveDialog('state.slopewise', () => app.runCommand('save-as'))]);
  if (isExploring) await explore.check();
  await expect.poll(() => readResults(page), message).toEqual(visibleResults);
}

/** Measured with nothing open, so that every reading is of the same state. */
async function measureMemory(app, devTools) {
  await app.runCommand('close');
  await app.waitUntilIdle();
  await devTools.send('HeapProfiler.collectGarbage');
  const { usedSize } = await devTools.send('Runtime.getHeapUsage');
  const { nodes, jsEventListeners } = await devTools.send('Memory.getDOMCounters');
  const engine = (await app.getEngineProcess()).memory.workingSetSize / 1024;
  return { heap: usedSize / MEGABYTE, nodes, listeners: jsEventListeners, engine };
}

test('thousands of random actions leave no error, no stale result and no growth in memory @desktop @exhaustive', async ({
  launch,
}) => {
  test.setTimeout(1_800_000);
  const integers = createRandomIntegers(Number(process.env.PROPERTY_SEED ?? 1));
  const drawUniform = () => integers(1e6) / 1e6;
  const app = await launch();
  const { page } = app;
  const devTools = await page.context().newCDPSession(page);
  const measurements = [];

  for (let round = 0; round < ROUNDS; round++) {
    const scene = sceneList[round % sceneList.length];
    await openScene(app, scene);
    for (let burst = 0; burst < BURSTS; burst++) {
      const viewIndex = (round < ROUNDS / 2 ? burst : BURSTS + burst) % scene.views.length;
      await runSteps(app, scene.views[viewIndex], { isOptional: true });
      // The engine is not killed in the second half, so that its memory has time to grow if it will.
      const killsEngine = round < ROUNDS / 2 && drawUniform() < 0.15;
      for (let group = 0; group < BURST_GROUPS; group++) {
        const draws = Array.from({ length: GROUP_ACTIONS }, () => [
          drawUniform(),
          drawUniform(),
          drawUniform(),
        ]);
        const labels = await page.evaluate(operateRandomControls, { draws, expressions: scene.expressions });
        if (process.env.SHOW_ACTIONS) console.log(round, burst, labels.join(' | '));
        if (killsEngine && group === 0) await app.killEngine();
        await app.waitUntilIdle();
        expect(await page.locator('body').textContent(), labels.join()).not.toMatch(/\bNaN\b|internal error/);
      }
      await app.runCommand(drawUniform() < 0.7 ? 'undo' : 'redo');
      await app.waitUntilIdle();
    }

    if (scene.isTransient) {
      await closeOverlays(page);
      await openScene(app, { files: scene.files });
    } else await expectSameResultsAfterReopening(app, `round ${round}`);
    measurements.push(await measureMemory(app, devTools));
  }

  const [middle, last] = [measurements[ROUNDS / 2], measurements.at(-1)];
  const all = JSON.stringify(measurements);
  expect(last.heap - middle.heap, all).toBeLessThan(4);
  expect(last.nodes - middle.nodes, all).toBeLessThan(1500);
  expect(last.listeners - middle.listeners, all).toBeLessThan(200);
  expect(last.engine - middle.engine, all).toBeLessThan(100);
});
