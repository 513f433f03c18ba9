import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect } from '@playwright/test';

const IDLE_FRAME_COUNT = 6;
const AXE_PATH = createRequire(import.meta.url).resolve('axe-core/axe.min.js');

/** What a test can do to the app in either edition. `page` is Playwright's page. */
export class RunningApp {
  /** Uncaught errors and violations of the content policy. The fixture fails a test that leaves any. */
  errors = [];
  /** Matches the `errors` that a test causes on purpose, which may be reported after its last step. */
  expectedErrorPattern = undefined;
  /** Whether `expectAccessible` runs axe. */
  runsAxe = true;

  constructor(page, directory) {
    this.page = page;
    this.directory = directory;
    page.on('pageerror', (error) => this.errors.push(error.stack ?? error.message));
    page.on('console', (message) => {
      if (message.type() === 'error') this.errors.push(message.text());
    });
  }

  /** Waits until the engine has been idle for `IDLE_FRAME_COUNT` frames. */
  async waitUntilIdle() {
    await this.page.evaluate(async (idleFrameCount) => {
      for (let idleCount = 0; idleCount < idleFrameCount;) {
        await new Promise(requestAnimationFrame);
        idleCount = document.documentElement.hasAttribute('data-busy') ? 0 : idleCount + 1;
      }
    }, IDLE_FRAME_COUNT);
  }

  /** Waits for the window to draw and, if it was launched with files, to show or reject them. */
  async waitUntilStarted(withFiles) {
    await this.page.getByRole('main').waitFor();
    if (!withFiles) return;
    const hasOpened = async () => (await this.getTitle()) !== 'Slopewise';
    const hasResponded = () =>
      this.page.locator('dialog[open], [role=alert], main form, main input').first().isVisible();
    await expect.poll(async () => (await hasOpened()) || hasResponded(), { timeout: 60_000 }).toBe(true);
    await this.waitUntilIdle();
  }

  /** Opens files through the open dialog. */
  async open(...paths) {
    await this.withOpenDialog(paths, () => this.runCommand('open'));
    await this.waitUntilIdle();
  }

  /** Drops files on the window, as the system would. */
  async drop(...paths) {
    const input = await this.page.context().newCDPSession(this.page);
    const drag = { x: 400, y: 300, data: { items: [], files: paths, dragOperationsMask: 1 } };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await input.send('Input.dispatchDragEvent', { type, ...drag });
    await input.detach();
    await this.waitUntilIdle();
  }

  /** Runs `action`, and waits for a toast with `text`. A poll could miss one, since it is dismissed on a timer. */
  async expectToast(text, action) {
    const observation = await this.page.evaluateHandle((text) => {
      const { promise, resolve } = Promise.withResolvers();
      const hasToast = () => document.querySelector('[aria-label=Messages]').textContent.includes(text);
      new MutationObserver(() => hasToast() && resolve()).observe(document.body, {
        childList: true,
        subtree: true,
      });
      return { promise };
    }, text);
    await action();
    await observation.evaluate(({ promise }) => promise);
  }

  async resize(width, height) {
    await this.page.setViewportSize({ width, height });
    await this.waitUntilIdle();
  }

  /** Sets the system's theme, which the app follows by default. */
  async setTheme(colorScheme) {
    await this.page.emulateMedia({ colorScheme });
    await this.waitUntilIdle();
  }

  /** Fails on any WCAG 2.2 AA violation that axe finds in what is on screen. */
  async expectAccessible() {
    // A result is dimmed while it is being replaced.
    await this.waitUntilIdle();
    if (!this.runsAxe) return;
    if (!(await this.page.evaluate(() => 'axe' in window)))
      await this.page.evaluate(readFileSync(AXE_PATH, 'utf8'));
    const violations = await this.page.evaluate(async () => {
      await Promise.allSettled(
        document
          .getAnimations()
          .filter((animation) => animation.effect.getComputedTiming().endTime < Infinity)
          .map((animation) => animation.finished),
      );
      const { violations } = await window.axe.run({
        runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'],
        // Otherwise axe computes a selector for every element that passes.
        resultTypes: ['violations'],
      });
      return violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
      );
    });
    expect(violations).toEqual([]);
  }
}
