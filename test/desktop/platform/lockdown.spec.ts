import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '../support/fixture';
import { startLoopbackServer } from '../../support/loopback-server.ts';

let server;
test.beforeEach(async () => (server = await startLoopbackServer()));
test.afterEach(() => server.close());

/** The console reports each thing that the policy stops. Here those reports are expected. */
const ignorePolicyErrors = (app) =>
  (app.expectedErrorPattern = /Content.Security.Policy|Not allowed|Failed to load/i);

/** Calls the main process as the page's own code does, and gives the reply. */
const callMain = (page, method, ...values) =>
  page.evaluate(
    ([m, a]) =>
      new Promise((resolve) => {
        const i = `test-${Math.random()}`;
        const withBytes = a.map((value) => (value === 'BYTES' ? new Uint8Array(3) : value));
        window.bridge.on(
          ({ i: id, r, e, errorNotice }) =>
            id === i && resolve({ r, error: e?.message ?? errorNotice?.code }),
        );
        window.bridge.post({ t: 'q', i, m, a: withBytes });
      }),
    [method, values],
  );

test('the page runs no script but its own, and loads nothing from a server', async ({ launch }) => {
  const app = await launch();
  const blocked = await app.page.evaluate(async (url) => {
    const directives = new Set();
    document.addEventListener('securitypolicyviolation', (event) => directives.add(event.effectiveDirective));
    const appendElement = (tag, properties) =>
      document.body.append(Object.assign(document.createElement(tag), properties));
    appendElement('script', { textContent: 'window.ran = true' });
    appendElement('div', { innerHTML: `<img src="${url}" onerror="window.ran = true">` });
    appendElement('link', { rel: 'stylesheet', href: url });
    appendElement('iframe', { src: url });
    setTimeout('window.ran = true');
    await fetch(url).catch(() => {});
    while (directives.size < 6) await new Promise(requestAnimationFrame);
    return [...directives];
  }, server.url);

  expect(blocked).toEqual(
    expect.arrayContaining([
      'script-src-elem',
      'script-src-attr',
      'script-src',
      'img-src',
      'style-src-elem',
      'connect-src',
    ]),
  );
  expect(await app.page.evaluate(() => window.ran)).toBeUndefined();
  // A browser may connect on the chance of a frame, before it looks at the policy. It then sends nothing.
  expect(server.requests).toBe(0);
  ignorePolicyErrors(app);
});

test.describe('@desktop', () => {
  test('the page is sandboxed and isolated, and sees only the bridge', async ({ launch }) => {
    const { page, electron } = await launch();
    const preferences = await electron.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
    );
    expect(preferences).toMatchObject({
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webSecurity: true,
      allowRunningInsecureContent: false,
      experimentalFeatures: false,
      webviewTag: false,
    });
    expect(page.url()).toBe('app://slopewise/index.html');
    expect(await page.evaluate(() => [window.require, window.process, Object.keys(window.bridge)])).toEqual([
      undefined,
      undefined,
      ['post', 'on', 'grantDropped'],
    ]);
  });

  test('the page cannot navigate or open a window', async ({ launch }) => {
    const { page, electron } = await launch();
    await electron.evaluate(({ BrowserWindow }) => {
      const contents = BrowserWindow.getAllWindows()[0].webContents;
      globalThis.stopped = new Promise((resolve) =>
        contents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented)),
      );
    });
    expect(await page.evaluate((url) => window.open(url), server.url)).toBeNull();
    await page.evaluate((url) => void (location.href = url), server.url);
    expect(await electron.evaluate(() => globalThis.stopped)).toBe(true);
    expect(await page.evaluate(() => location.href)).toBe('app://slopewise/index.html');
    expect(electron.windows()).toHaveLength(1);
    expect(server.connections).toBe(0);
  });

  test('no session can reach a server or a file, whatever a content policy says', async ({
    launch,
    directory,
  }) => {
    const { electron } = await launch();
    writeFileSync(join(directory, 'private.txt'), 'private');
    const urls = [server.url, pathToFileURL(join(directory, 'private.txt')).href];
    const outcomes = await electron.evaluate(
      ({ session }, urls) =>
        Promise.all(
          [session.defaultSession, session.fromPartition('new')].flatMap((each) =>
            urls.map((url) =>
              each.fetch(url).then(
                ({ ok }) => (ok ? 'answered' : 'refused'),
                (error) => (/BLOCKED_BY_CLIENT/.test(error.message) ? 'refused' : error.message),
              ),
            ),
          ),
        ),
      urls,
    );
    expect(outcomes).toEqual(Array(4).fill('refused'));
    expect(server.connections).toBe(0);
  });

  test('the app: protocol serves the page and nothing beside it', async ({ launch }) => {
    const { electron } = await launch();
    const paths = [
      'slopewise/index.html',
      'slopewise/../app/main.js',
      'slopewise/..%2Fapp%2Fmain.js',
      'other/index.html',
    ];
    const statuses = await electron.evaluate(
      ({ net }, paths) => Promise.all(paths.map(async (path) => (await net.fetch(`app://${path}`)).status)),
      paths,
    );
    expect(statuses).toEqual([200, 404, 404, 404]);
  });

  test('permissions are denied, but for writing to the clipboard', async ({ launch }) => {
    const { page } = await launch();
    const names = [
      'camera',
      'microphone',
      'geolocation',
      'notifications',
      'clipboard-read',
      'clipboard-write',
    ];
    const states = await page.evaluate(
      (names) => Promise.all(names.map(async (name) => (await navigator.permissions.query({ name })).state)),
      names,
    );
    expect(states).toEqual([...Array(5).fill('denied'), 'granted']);
    expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied');
  });

  test('the main process rejects unknown calls and wrong arguments', async ({ launch }) => {
    const { page } = await launch();
    for (const malformedMessage of [null, 7, { t: 'q' }])
      await page.evaluate((message) => window.bridge.post(message), malformedMessage);
    expect((await callMain(page, 'constructor')).error).toContain('not found');
    expect((await callMain(page, 'setTheme', 'mauve')).error).toContain('wrong arguments');
    expect(await callMain(page, 'getTheme')).toEqual({ r: 'system' });
  });

  test('the main process accepts calls only from its own window', async ({ launch }) => {
    const { page, electron } = await launch();
    await electron.evaluate(async ({ app, BrowserWindow, ipcMain }) => {
      const preload = `${app.getAppPath()}/dist/app/preload.cjs`;
      const other = new BrowserWindow({ show: false, webPreferences: { preload } });
      const { webContents } = other;
      await other.loadURL('app://slopewise/empty');
      const arrived = new Promise((resolve) =>
        ipcMain.on('calls', ({ sender }) => sender === webContents && resolve()),
      );
      await webContents.executeJavaScript(`bridge.post({ t: 'q', m: 'setTheme', a: ['dark'] })`);
      await arrived;
      other.destroy();
    });
    expect(await callMain(page, 'getTheme')).toEqual({ r: 'system' });
  });

  test('the page reaches no file that the user did not choose', async ({ launch, directory }) => {
    const path = join(directory, 'privatex.dat');
    for (const each of [path, path.replace(/x.dat$/, 'y.dat')]) writeFileSync(each, '1\n2\n');
    const { page } = await launch();
    const forgedFile = { id: path, name: 'privatex.dat', size: 4, path };

    expect((await callMain(page, 'write', forgedFile, 'BYTES')).error).toBe('file-not-chosen');
    expect(await callMain(page, 'findCompanion', forgedFile)).toEqual({ r: null });
    expect(await callMain(page, 'openDropped', path)).toEqual({ r: [] });
    await callMain(page, 'addRecentFiles', [forgedFile]);
    expect((await callMain(page, 'openRecent', JSON.stringify([path]))).error).toBe('not-recent');
    expect(await page.evaluate((path) => window.bridge.grantDropped([new File([], path)]), path)).toBeNull();
    expect(readFileSync(path, 'utf8')).toBe('1\n2\n');
  });
});
