/**
 * `node test/bench/feel.ts MODEL [drag…]` times drags and playback in the real window, on 1,000 simulated rows
 * and 10,000 steps. Build first, with `node tools/build.ts app page`.
 *
 * - frame: the time from one frame to the next, while the pointer moves without a pause.
 * - repaint: the time from one move of the pointer until the last plot that it changes is painted. A long run is
 *   then shown by its first steps. Moves are `MOVE_INTERVAL_MS` apart, so a time near that one may be longer.
 * - finish: the time from the release of the pointer until the run and the landscape are complete. It is one measurement.
 */
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { getModelWorkbook, models } from './model-workbooks.ts';
import { importModule, restartWithDisplay, waitUntilIdle, withWindow } from './window-session.ts';

const TARGET_MS = 33.4;
const ROW_COUNT = 1000;
const STEP_COUNT = 10_000;
const MOVE_COUNT = 40;
/** Short enough that the window sees one unbroken drag. */
const MOVE_INTERVAL_MS = 85;

restartWithDisplay();
const {
  values: options,
  positionals: [modelName, ...names],
} = parseArgs({
  allowPositionals: true,
  options: { size: { type: 'string', default: '1280x720' } },
});
const { locatePlotArea, setUpRun } = await importModule('test/desktop/support/plots.ts');

/** Runs in the page. A paint is over when the frame that drew on a canvas has yielded the main thread. */
function installProbe() {
  const probe = (window.probe = { frames: [], paints: [], moves: [] });
  const { port1, port2 } = new MessageChannel();
  const { clip } = CanvasRenderingContext2D.prototype;
  let isPainting = false;
  port1.onmessage = () => (isPainting = !probe.paints.push(performance.now()));
  CanvasRenderingContext2D.prototype.clip = function (...rest) {
    if (!isPainting) port2.postMessage((isPainting = true));
    clip.apply(this, rest);
  };
  addEventListener('pointermove', () => probe.moves.push(performance.now()), true);
  requestAnimationFrame(function tick(time) {
    probe.frames.push(time);
    requestAnimationFrame(tick);
  });
}

const takeProbe = (page) =>
  page.evaluate(() =>
    Object.fromEntries(Object.entries(window.probe).map(([name, times]) => [name, times.splice(0)])),
  );

const computeIntervals = (times) => times.slice(1).map((time, index) => time - times[index]);
const computePercentile95 = (values) => values.toSorted((a, b) => a - b)[Math.floor(0.95 * values.length)];

/** Drags between two positions given as fractions of `element`'s box, and back one move at a time. */
async function dragAcross({ page }, element, from, to) {
  await element.scrollIntoViewIfNeeded();
  const box = await element.boundingBox();
  const getPosition = (move) => [
    box.x + box.width * (from[0] + ((to[0] - from[0]) * move) / MOVE_COUNT),
    box.y + box.height * (from[1] + ((to[1] - from[1]) * move) / MOVE_COUNT),
  ];
  await page.mouse.move(...getPosition(0));
  await page.mouse.down();
  await takeProbe(page);
  for (let move = 1; move <= MOVE_COUNT; move++) await page.mouse.move(...getPosition(move));
  const { frames } = await takeProbe(page);
  await waitUntilIdle(page);
  await takeProbe(page);
  for (let move = MOVE_COUNT - 1; move >= 0; move--) {
    await page.mouse.move(...getPosition(move));
    await setTimeout(MOVE_INTERVAL_MS);
  }
  const { moves, paints } = await takeProbe(page);
  await page.mouse.up();
  const finish = await waitUntilIdle(page);
  const repaints = moves.flatMap((start, index) => {
    const end = paints.findLast((time) => time > start && time < (moves[index + 1] ?? Infinity));
    return end ? [end - start] : [];
  });
  if (repaints.length < moves.length / 4) throw new Error('The drag did not redraw the plots.');
  return { frames: computeIntervals(frames), repaints, finish };
}

const getButton = (page, name) => page.getByRole('button', { name, exact: true });
const getSlider = (page, name) => page.getByRole('slider', { name });

/** A drag that the model lacks gives null. λ comes last, since a penalty lets a run converge in fewer steps. */
const scenarios = {
  alpha: (app) => dragAcross(app, getSlider(app.page, 'Learning rate'), [0.06, 0.5], [0.4, 0.5]),
  steps: (app) => dragAcross(app, getSlider(app.page, 'Step count'), [0.78, 0.5], [0.4, 0.5]),
  scrub: (app) => dragAcross(app, getSlider(app.page, 'Step shown'), [0.05, 0.5], [0.9, 0.5]),
  async playback({ page }) {
    await getButton(page, 'Go to the start').click();
    await getButton(page, 'Play').click();
    await takeProbe(page);
    await getButton(page, 'Play').waitFor();
    return { frames: computeIntervals((await takeProbe(page)).frames) };
  },
  theta: (app) => dragAcross(app, locatePlotArea(app.page, 'landscape'), [0.3, 0.6], [0.8, 0.2]),
  async line(app) {
    if (!(await app.page.getByText('Drag to move the').count())) return null;
    return dragAcross(app, locatePlotArea(app.page, 'fit'), [0.8, 0.2], [0.7, 0.7]);
  },
  async point(app) {
    if (!(await getButton(app.page, 'Edit points').count())) return null;
    await getButton(app.page, 'Edit points').click();
    await app.waitUntilIdle();
    return dragAcross(app, locatePlotArea(app.page, 'fit'), [0.3, 0.15], [0.9, 0.3]);
  },
  async surface(app) {
    await app.page.getByRole('radio', { name: 'Surface' }).check();
    await app.waitUntilIdle();
    return dragAcross(app, locatePlotArea(app.page, 'landscape'), [0.2, 0.5], [0.8, 0.6]);
  },
  async lambda(app) {
    await app.page.getByRole('radio', { name: 'Contour' }).check();
    const slider = getSlider(app.page, /^(Penalty|Lasso) strength/).last();
    return (await slider.count()) ? dragAcross(app, slider, [0.2, 0.5], [0.7, 0.5]) : null;
  },
};

if (!(modelName in models)) throw new Error(`Name a model: ${Object.keys(models).join(', ')}.`);
const formatRow = (name, cells) => name.padEnd(10) + cells.map((cell = '') => cell.padStart(10)).join('');
console.log(`95th percentiles in ms, in a window of ${options.size}`);
console.log(formatRow('', ['frame', 'repaint', 'finish']));
await withWindow([await getModelWorkbook(modelName, ROW_COUNT, 1)], async (app) => {
  await app.resize(...options.size.split('x').map(Number));
  await app.page.evaluate(installProbe);
  for (const [name, scenario] of Object.entries(scenarios)) {
    if (names.length > 0 && !names.includes(name)) continue;
    await setUpRun(app, { rate: 0.001, steps: STEP_COUNT });
    const times = await scenario(app);
    if (!times) continue;
    const percentiles = [times.frames, times.repaints ?? []].map(computePercentile95);
    const verdict = percentiles.some((percentile) => percentile > TARGET_MS) ? 'over 33 ms' : '';
    const cells = [...percentiles, times.finish].map((time) => time?.toFixed(1));
    console.log(`${formatRow(name, cells)}  ${verdict}`.trimEnd());
  }
});
