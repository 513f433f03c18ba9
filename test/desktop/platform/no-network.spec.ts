import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startLoopbackServer } from '../../support/loopback-server.ts';
import { resolveExampleFile, expect, test } from '../support/fixture';
import { expectHeightsFit, heightPaths, writeNotes } from '../support/heights';

/** Every view, dialog and export, a separation check, and typing that a spellchecker would notice. */
async function exerciseEveryFeature(app) {
  for (const file of ['penguins.csv', 'small-logistic.dat', 'revision.csv']) {
    await app.open(resolveExampleFile(file));
    await expect.poll(() => app.getTitle()).toContain(file);
    for (const view of ['data', 'optimiser', 'statistics', 'predict', 'overview']) {
      await app.runCommand(`view-${view}`);
      await app.waitUntilIdle();
    }
  }
  await app.open(...heightPaths);
  await expectHeightsFit(app);
  for (const dialog of ['help', 'about', 'show-code', 'paste-table']) {
    await app.runCommand(dialog);
    await expect(app.page.getByRole('dialog')).toBeVisible();
    await app.waitUntilIdle();
    await app.page.keyboard.press('Escape');
    await expect(app.page.getByRole('dialog')).toBeHidden();
  }
  await writeNotes(app, 'Mispelt wurds, and $x^2$.');
  await app.withSaveDialog('report.html', () => app.runCommand('export-report'));
  if (app.edition === 'desktop') await app.withSaveDialog('report.pdf', () => app.runCommand('export-pdf'));
  await app.withSaveDialog('model.json', () => app.runCommand('save-model'));
  await app.withSaveDialog('work.slopewise', () => app.runCommand('save'));
}

test("Chromium's network log of a full tour has no request, look-up or socket @desktop", async ({
  launch,
  directory,
}) => {
  const logFile = join(directory, 'network.json');
  const app = await launch([], { switches: [`--log-net-log=${logFile}`] });
  await exerciseEveryFeature(app);
  // One request of the test's own shows that the log would have caught any other.
  const server = await startLoopbackServer();
  await app.electron.evaluate(async ({ session }, url) => {
    const unfiltered = session.fromPartition('control');
    unfiltered.webRequest.onBeforeRequest(null);
    await unfiltered.fetch(url);
  }, server.url);
  server.close();
  await app.requestClose();
  await app.exited;

  // The log has one event a line, after a first line that names the kinds.
  const [head, ...lines] = readFileSync(logFile, 'utf8').split(/,?\n/);
  const { logEventTypes } = JSON.parse(`${head}}`).constants;
  const kindsByNumber = Object.fromEntries(
    Object.entries(logEventTypes).map(([kind, number]) => [number, kind]),
  );
  const events = lines
    .filter((line) => /^\{.*\}\]?$/.test(line))
    .map((line) => JSON.parse(line.replace(/\]$/, '')));
  const traffic = /^(URL_REQUEST|REQUEST_ALIVE|HOST_RESOLVER|DNS_TRANSACTION|SOCKET|TCP|UDP|PAC_FILE|WPAD)/;
  const first = events.find(({ type }) => traffic.test(kindsByNumber[type]));
  expect(first).toMatchObject({ params: { url: server.url } });
});

test('a full tour asks for nothing outside the page @web @exhaustive', async ({ launch }) => {
  const app = await launch();
  const requests = [];
  app.browser.on('request', (request) => requests.push(request.url()));
  await app.page.reload();
  await exerciseEveryFeature(app);
  // Firefox does not report file: requests.
  const expected = app.project === 'firefox' ? [] : [app.page.url()];
  expect(requests.filter((url) => !/^(blob|data):/.test(url))).toEqual(expected);
});
