import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { commands } from '#shared/platform/commands';
import { DesktopApp } from '../support/desktop-app';
import { resolveExampleFile, expect, test } from '../support/fixture';
import {
  expectHeightsFit,
  expectSmallFit,
  heightPaths,
  copyHeightFiles,
  locateNotes,
  writeNotes,
} from '../support/heights';

const clickDialogButton = (app, name) =>
  app.page.getByRole('dialog').getByRole('button', { name, exact: true }).click();

const listRecoveryCopies = (directory) => {
  const recovery = join(directory, 'user-data', 'recovery');
  return existsSync(recovery) ? readdirSync(recovery).filter((name) => name.endsWith('.slopewise')) : [];
};

test('shortcuts reach the page', async ({ launch }) => {
  const app = await launch(heightPaths);
  await expectHeightsFit(app);
  await app.page.keyboard.press('ControlOrMeta+4');
  await expect(app.page.getByRole('tab', { name: 'Statistics' })).toHaveAttribute('aria-selected', 'true');
  await app.page.keyboard.press('F1');
  await expect(app.page.getByRole('dialog')).toBeVisible();
});

test('the About box has the licences of the libraries inside', async ({ launch }) => {
  const app = await launch();
  await app.runCommand('about');
  for (const library of ['vue', 'chart.js', 'ml-matrix', 'highs', 'inter', 'electron'])
    await expect(app.page.getByRole('dialog')).toContainText(new RegExp(`${library}\\S* \\d+\\.\\d+`));
  await expect(app.page.getByRole('dialog')).toContainText('Permission is hereby granted');
});

test.describe('@desktop', () => {
  test('the native menus hold every command with its shortcut', async ({ launch }) => {
    const { electron } = await launch();
    const items = await electron.evaluate(
      ({ Menu }, ids) =>
        ids.map((id) => {
          const { label, accelerator } = Menu.getApplicationMenu().getMenuItemById(id);
          return [label, accelerator ?? undefined];
        }),
      Object.keys(commands),
    );
    expect(items).toEqual(Object.values(commands).map(({ label, shortcut }) => [label, shortcut]));
  });

  test('size, zoom, theme and last directory persist', async ({ launch }) => {
    const first = await launch([], { resize: false });
    await first.open(resolveExampleFile('small-linear.dat'));
    await expectSmallFit(first);
    await first.page.evaluate(() => window.bridge.post({ t: 'q', m: 'setTheme', a: ['dark'] }));
    await expect(first.page.locator('html')).toHaveAttribute('data-theme', 'dark');
    await first.electron.evaluate(({ BrowserWindow }) => {
      const [window] = BrowserWindow.getAllWindows();
      window.setSize(900, 600);
      window.webContents.setZoomFactor(2);
    });
    await expect.poll(() => first.page.evaluate(() => innerWidth)).toBeLessThanOrEqual(450);
    await first.requestClose();
    await first.exited;

    const app = await launch([], { resize: false });
    await expect(app.page.locator('html')).toHaveAttribute('data-theme', 'dark');
    const geometry = await app.electron.evaluate(({ BrowserWindow }) => {
      const [window] = BrowserWindow.getAllWindows();
      return [...window.getSize(), window.webContents.getZoomFactor()];
    });
    expect(geometry).toEqual([900, 600, expect.closeTo(2)]);
    await app.withOpenDialog([heightPaths[0]], () => app.runCommand('open'));
    expect(await app.electron.evaluate(() => globalThis.dialogs.requests[0].defaultPath)).toBe(
      dirname(heightPaths[0]),
    );
  });

  test('damaged settings, and a window left on an unplugged display, do no harm @exhaustive', async ({
    launch,
    directory,
  }) => {
    mkdirSync(join(directory, 'user-data'));
    const settings = { bounds: { x: 20_000, y: -9000, width: 800, height: 600 }, theme: 7, recent: [[]] };
    writeFileSync(join(directory, 'user-data', 'settings.json'), JSON.stringify(settings));
    const app = await launch(heightPaths, { resize: false });
    await expectHeightsFit(app);
    const isOnScreen = await app.electron.evaluate(({ BrowserWindow, screen }) => {
      const { x, y } = BrowserWindow.getAllWindows()[0].getBounds();
      const area = screen.getDisplayNearestPoint({ x, y }).bounds;
      return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
    });
    expect(isOnScreen).toBe(true);
  });

  test('a second launch hands its files to the running app, which asks before losing work', async ({
    launch,
    directory,
  }) => {
    const app = await launch([resolveExampleFile('small-linear.dat')]);
    await expectSmallFit(app);
    await writeNotes(app, 'Mine');
    const otherDirectory = join(directory, 'elsewhere');
    mkdirSync(otherDirectory);
    copyHeightFiles(otherDirectory);
    const { executablePath, args } = DesktopApp.getCommandLine(['heightx.dat', 'heighty.dat'], directory);
    const launchAgain = () => promisify(execFile)(executablePath, args, { cwd: otherDirectory });

    await launchAgain();
    await clickDialogButton(app, 'Cancel');
    await expect(locateNotes(app)).toHaveValue('Mine');
    await launchAgain();
    await clickDialogButton(app, 'Don’t save');
    await expectHeightsFit(app);
  });

  test('quitting asks about unsaved work, and discarding it leaves no copy @exhaustive', async ({
    launch,
    directory,
  }) => {
    const app = await launch(heightPaths);
    await expectHeightsFit(app);
    await writeNotes(app, 'Mine');
    await expect.poll(() => listRecoveryCopies(directory)).toHaveLength(1);
    const quitApp = () => app.electron.evaluate(({ app }) => void setImmediate(() => app.quit()));

    await quitApp();
    await clickDialogButton(app, 'Cancel');
    await app.runCommand('view-statistics');
    await expectHeightsFit(app);
    await quitApp();
    // The window may be gone before the click is reported.
    await clickDialogButton(app, 'Don’t save').catch((error) => expect(error.message).toContain('closed'));
    expect(await app.exited).toEqual([0, null]);
    expect(listRecoveryCopies(directory)).toEqual([]);
  });

  test('a page that crashes is loaded again, with its unsaved work @exhaustive', async ({
    launch,
    directory,
  }) => {
    const app = await launch(heightPaths);
    await expectHeightsFit(app);
    await writeNotes(app, 'Mine');
    await expect.poll(() => listRecoveryCopies(directory)).toHaveLength(1);
    // Playwright cannot follow a page past its crash, so the main process looks.
    await app.electron.evaluate(async ({ BrowserWindow }) => {
      const { webContents } = BrowserWindow.getAllWindows()[0];
      const loaded = new Promise((resolve) => webContents.once('did-finish-load', resolve));
      process.kill(webContents.getOSProcessId(), 'SIGKILL');
      await loaded;
    });
    const readPageText = () =>
      app.electron.evaluate(({ BrowserWindow }) =>
        BrowserWindow.getAllWindows()[0].webContents.executeJavaScript('document.body.innerText'),
      );
    await expect.poll(readPageText).toContain('0.07089');
    await expect.poll(() => app.getTitle()).toMatch(/^• /);
  });
});
