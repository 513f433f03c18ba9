import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { resolveExampleFile, expect, test } from '../support/fixture';
import {
  expectHeightsFit,
  expectSmallFit,
  heightPaths,
  copyHeightFiles,
  writeNotes,
} from '../support/heights';
import { countRecoveryCopies } from '../support/recovery';

test('a small file that changes or goes does not alter the open work', async ({ launch, directory }) => {
  const [x, y] = copyHeightFiles(directory);
  const app = await launch([x, y]);
  await expectHeightsFit(app);
  writeFileSync(x, '1\n2\n');
  rmSync(y);
  const workbook = await app.withSaveDialog('work.slopewise', () => app.runCommand('save'));
  await app.open(resolveExampleFile('small-linear.dat'));
  await expectSmallFit(app);
  await app.open(workbook);
  await expectHeightsFit(app);
});

test('work on a large file gets a recovery copy and is saved after the file has changed @exhaustive', async ({
  launch,
  directory,
}) => {
  const path = join(directory, 'large.dat');
  writeFileSync(path, '1 1.1\n2 2.2\n3 2.7\n4 3.8\n'.replaceAll(' ', ' '.repeat(200)).repeat(45_000));
  const first = await launch([path]);
  await expectSmallFit(first);
  writeFileSync(path, `5 100\n${readFileSync(path)}`);
  await writeNotes(first, 'Mine');
  await expect.poll(() => countRecoveryCopies(first)).toBe(1);
  rmSync(path);
  const workbook = await first.withSaveDialog('work.slopewise', () => first.runCommand('save'));
  await first.open(resolveExampleFile('curve.csv'));
  await first.open(workbook);
  await expectSmallFit(first);
});

test.describe('@desktop', () => {
  test('launch arguments may be relative, and in either order', async ({ launch, directory }) => {
    copyHeightFiles(directory);
    await expectHeightsFit(await launch(['heighty.dat', 'heightx.dat']));
  });

  test('a missing launch argument gets a message @exhaustive', async ({ launch, directory }) => {
    const { page } = await launch(['absent.dat']);
    const message = `Cannot read ${join(directory, 'absent.dat')}: there is no such file.`;
    await expect(page.getByText(message).first()).toBeVisible();
  });

  test('recent files outlast the app, and a deleted one leaves the open document intact @exhaustive', async ({
    launch,
    directory,
  }) => {
    const pair = copyHeightFiles(directory);
    const first = await launch(pair);
    await expectHeightsFit(first);
    await first.open(resolveExampleFile('small-linear.dat'));
    await expectSmallFit(first);
    await first.requestClose();
    await first.exited;

    const app = await launch();
    await app.page.getByRole('button', { name: 'heightx.dat + heighty.dat' }).click();
    await expectHeightsFit(app);
    const openOlder = () =>
      app.electron.evaluate(({ Menu }) =>
        Menu.getApplicationMenu().getMenuItemById('recent').submenu.items[1].click(),
      );
    await app.waitUntilIdle();
    await openOlder();
    await expectSmallFit(app);

    rmSync(pair[1]);
    await app.waitUntilIdle();
    await openOlder();
    await expect(app.page.getByText('heighty.dat: there is no such file').first()).toBeVisible();
    await expectSmallFit(app);
  });

  test('files that macOS reports one by one open together @exhaustive', async ({ launch }) => {
    const app = await launch();
    await app.electron.evaluate(({ app }, paths) => {
      for (const path of paths) app.emit('open-file', { preventDefault() {} }, path);
    }, heightPaths);
    await expectHeightsFit(app);
  });

  test('a dead engine is restarted, and the work goes on from the bytes that were opened @exhaustive', async ({
    launch,
    directory,
  }) => {
    const pair = copyHeightFiles(directory);
    const app = await launch(pair);
    await expectHeightsFit(app);
    for (const path of pair) rmSync(path);
    await app.killEngine();
    await expect(app.page.getByText('has been restarted').first()).toBeVisible();
    await app.runCommand('view-statistics');
    await expect(app.page.getByRole('main')).toContainText('Standard error');
    await expectHeightsFit(app);
  });

  test("a large table's memory is freed when another file opens @exhaustive", async ({
    launch,
    directory,
  }) => {
    const path = join(directory, 'tall.dat');
    writeFileSync(path, '1 1\n2 3\n3 2\n4 5\n'.repeat(2_500_000));
    const app = await launch([path]);
    await expect(app.page.getByRole('main')).toContainText(/1\.10* ?· ?x/);
    await app.waitUntilIdle();
    const getEngineKilobytes = async () => (await app.getEngineProcess()).memory.workingSetSize;
    const withTable = await getEngineKilobytes();
    await app.open(resolveExampleFile('small-linear.dat'));
    await expectSmallFit(app);
    // The table is 160 MB.
    await expect.poll(getEngineKilobytes).toBeLessThan(withTable - 120_000);
  });
});
