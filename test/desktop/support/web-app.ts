import { readdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { commands } from '#shared/platform/commands';
import { browsers, getFirefoxDownloadDirectory } from './browsers';
import { mockSystemTheme, replayFillAsEdit } from './firefox-scripts';
import { RunningApp } from './running-app';
import { MockPickers } from './web-pickers';

export const webEditionUrl = new URL('../../../dist/web/slopewise.html', import.meta.url);

/** The one-file edition, opened from file:// in a browser. Its methods match the desktop app's. */
export class WebApp extends RunningApp {
  edition = 'web';

  static getUnavailableReason(project = 'web') {
    return browsers[project].getUnavailableReason();
  }

  /** Opens a tab in `context`. Without one, it launches a browser whose profile is in `directory`. */
  static async launch(
    files,
    directory,
    { html = undefined, project = 'web', context = undefined, ...options } = {},
  ) {
    const { loadDriver, getLaunchOptions, contextOptions } = browsers[project];
    const browser =
      context ??
      (await (
        await loadDriver()
      ).launchPersistentContext(join(directory, 'browser-profile'), {
        ...(await getLaunchOptions()),
        ...contextOptions,
      }));
    // Only the test's timeout applies. The Firefox driver does not read it from the configuration.
    browser.setDefaultTimeout(0);
    const page = await browser.newPage();
    const { hasPickers = browsers[project].hasPickers } = options;
    const pickers = new MockPickers();
    if (hasPickers) await pickers.install(page);
    else await page.addInitScript(() => (window.showOpenFilePicker = window.showSaveFilePicker = undefined));
    if (project === 'firefox')
      for (const script of [mockSystemTheme, replayFillAsEdit]) await page.addInitScript(script);
    // A downloaded workbook does not count as saved. Scenarios that are not about downloads confirm that they have it.
    if (!hasPickers && options.hasPickers === undefined)
      await page.addLocatorHandler(page.getByRole('button', { name: 'I have the file' }), (button) =>
        button.click(),
      );
    const app = Object.assign(new WebApp(page, directory), {
      browser,
      project,
      pickers,
      hasPickers,
      ownsBrowser: !context,
    });
    await app.page.goto((html ? pathToFileURL(html) : webEditionUrl).href);
    await app.waitUntilStarted(false);
    if (files.length > 0) await app.open(...files);
    await app.waitUntilStarted(files.length > 0);
    return app;
  }

  /** Presses the command's shortcut or, if it has none, picks it from the page's menu. */
  async runCommand(id) {
    const { label, shortcut, webShortcut = shortcut } = commands[id];
    if (webShortcut) return this.page.keyboard.press(webShortcut.replace('CmdOrCtrl', 'ControlOrMeta'));
    await this.page.getByRole('button', { name: 'Menu', exact: true }).click();
    await this.page.getByRole('menuitem', { name: label }).click();
  }

  /** Confirms a download at once, since the locator handler runs only before the next action. */
  async open(...paths) {
    await super.open(...paths);
    const confirmation = this.page.getByRole('button', { name: 'I have the file' });
    if (await confirmation.evaluateAll((buttons) => buttons.map((button) => button.click()).length))
      await this.waitUntilIdle();
  }

  async withOpenDialog(paths, action) {
    for (const path of paths) this.pickers.register(path);
    const chooser = this.page.waitForEvent('filechooser');
    // Playwright starts to intercept the dialog some time after it is asked to.
    await this.waitUntilIdle();
    await action();
    await (await chooser).setFiles(paths);
  }

  async setTheme(colorScheme) {
    if (this.project !== 'firefox') return super.setTheme(colorScheme);
    await this.page.evaluate((isDark) => window.setSystemDark(isDark), colorScheme === 'dark');
    await this.waitUntilIdle();
  }

  /** WebDriver BiDi cannot drag files, so in Firefox the page gets the events that the browser would dispatch. */
  async drop(...paths) {
    if (this.project !== 'firefox') return super.drop(...paths);
    const input = await this.page.evaluateHandle(() =>
      document.body.appendChild(
        Object.assign(document.createElement('input'), { type: 'file', multiple: true, hidden: true }),
      ),
    );
    await input.setInputFiles(paths);
    await input.evaluate((input) => {
      const dataTransfer = new DataTransfer();
      for (const file of input.files) dataTransfer.items.add(file);
      input.remove();
      const target = document.elementFromPoint(400, 300);
      for (const type of ['dragenter', 'dragover', 'drop'])
        target.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
    });
    await this.waitUntilIdle();
  }

  async withSaveDialog(name, action) {
    const path = join(this.directory, name);
    if (this.hasPickers && name.endsWith('.slopewise')) {
      const getWriteTime = () => statSync(path, { throwIfNoEntry: false })?.mtimeMs;
      const before = getWriteTime();
      this.pickers.target = path;
      await action();
      await expect.poll(getWriteTime, `${name} is written`).not.toBe(before);
      this.pickers.target = undefined;
    } else if (this.project === 'firefox') {
      // Firefox gives a blob's download no ID, so Playwright emits no event. The file is empty until it is complete.
      const downloadDirectory = getFirefoxDownloadDirectory();
      const earlierNames = readdirSync(downloadDirectory);
      const findDownload = () =>
        readdirSync(downloadDirectory)
          .filter((file) => !file.endsWith('.part') && !earlierNames.includes(file))
          .map((file) => join(downloadDirectory, file))
          .find((file) => statSync(file, { throwIfNoEntry: false })?.size);
      await action();
      await expect.poll(findDownload, `${name} is downloaded`).toBeTruthy();
      renameSync(findDownload(), path);
    } else {
      const [download] = await Promise.all([this.page.waitForEvent('download'), action()]);
      await download.saveAs(path);
    }
    await this.waitUntilIdle();
    return path;
  }

  getTitle() {
    return this.page.title();
  }

  async kill() {
    if (this.ownsBrowser) await this.browser.close();
    else await Promise.all(this.browser.pages().map((page) => page.close()));
  }
}
