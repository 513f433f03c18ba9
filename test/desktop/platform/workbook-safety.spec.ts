import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { splitWorkbook } from '../../support/workbook-bytes';
import { clickButton, locateTextbox } from '../support/classroom';
import { resolveExampleFile, expect, skipInFirefox, test } from '../support/fixture';
import { countRecoveryCopies } from '../support/recovery';
import { submitAndWait } from '../support/sidebar';

const locateModifiedMark = (page) => page.locator('[data-reading=modified]');
const locateSavePrompt = (page) => page.getByRole('dialog', { name: 'Save your work?' });
const locateRecoveryNotice = (page) => page.getByText('It is back');

/** The model's degree in each recovery copy. */
function listRecoveryCopies(directory) {
  const copies = join(directory, 'user-data', 'recovery');
  const names = existsSync(copies) ? readdirSync(copies).filter((name) => name.endsWith('.slopewise')) : [];
  return names.map((name) => splitWorkbook(readFileSync(join(copies, name))).workspace.model.degree);
}

async function changeDegree(app, degree) {
  await submitAndWait(app, 'Degree', degree);
  // A copy that is replaced while it is being read is read again.
  await expect(() => expect(listRecoveryCopies(app.directory)).toEqual([degree])).toPass();
}

test.describe('@desktop', () => {
  test('unsaved work survives one kill after another, until it is discarded @exhaustive', async ({
    launch,
    directory,
  }) => {
    const first = await launch([resolveExampleFile('curve.csv')]);
    await changeDegree(first, 4);
    await first.kill();

    const second = await launch();
    await expect(locateRecoveryNotice(second.page)).toBeVisible();
    await second.kill();

    const third = await launch([resolveExampleFile('small-linear.dat')]);
    await clickButton(locateSavePrompt(third.page), 'Go back to it');
    await expect(locateTextbox(third.page, 'Degree')).toHaveValue('4');
    await expect(locateModifiedMark(third.page)).toBeVisible();
    await changeDegree(third, 5);
    await third.requestClose();
    await clickButton(locateSavePrompt(third.page), 'Don’t save');
    await third.exited;
    expect(listRecoveryCopies(directory)).toEqual([]);
  });

  test('a file named at the start after a crash opens once the old work is discarded', async ({ launch }) => {
    const first = await launch([resolveExampleFile('curve.csv')]);
    await changeDegree(first, 4);
    await first.kill();

    const second = await launch([resolveExampleFile('small-linear.dat')]);
    await locateSavePrompt(second.page).getByRole('button', { name: 'Don’t save' }).click();
    await expect.poll(() => second.getTitle()).toMatch(/^small-linear\.dat/);
    await expect(locateTextbox(second.page, 'Degree')).toHaveValue('1');
  });

  test('saved work leaves no recovery copy @exhaustive', async ({ launch, directory }) => {
    const app = await launch([resolveExampleFile('curve.csv')]);
    await changeDegree(app, 4);
    await app.withSaveDialog('curve.slopewise', () => app.runCommand('save'));
    await expect(() => expect(listRecoveryCopies(directory)).toEqual([])).toPass();
  });

  for (const killedProcess of ['app', 'engine']) {
    test(`killing the ${killedProcess} during a save leaves an intact file @exhaustive`, async ({
      launch,
      directory,
    }) => {
      const rows = Array.from({ length: 1000 }, (_, row) => `${row}.${'0'.repeat(90)},${row % 7}\n`).join('');
      writeFileSync(join(directory, 'large.csv'), `x,y\n${rows.repeat(600)}`);
      const app = await launch([join(directory, 'large.csv')]);
      mkdirSync(join(directory, 'saved'));
      const path = await app.withSaveDialog('saved/large.slopewise', () => app.runCommand('save'));
      const old = readFileSync(path);
      await submitAndWait(app, 'Degree', 2);
      const pid = killedProcess === 'app' ? app.pid : (await app.getEngineProcess()).pid;

      // The watcher runs in the process that writes, so it fires before that process has written every chunk.
      await app.electron.evaluate(
        (_, [path, pid]) => {
          const watcher = process.getBuiltinModule('node:fs').watch(path, () => {
            watcher.close();
            process.kill(pid, 'SIGKILL');
          });
        },
        [join(directory, 'saved'), pid],
      );
      await app.runCommand('save').catch(() => {});

      if (killedProcess === 'app') {
        await app.exited;
        expect(readdirSync(join(directory, 'saved')), 'the temporary file remains').toHaveLength(2);
        expect(readFileSync(path).equals(old)).toBe(true);
      } else {
        await expect(app.page.getByText('has been restarted')).toBeVisible();
        await expect(locateModifiedMark(app.page)).toBeHidden();
        await expect.poll(() => readdirSync(join(directory, 'saved'))).toEqual(['large.slopewise']);
        await app.open(path);
        await expect(locateTextbox(app.page, 'Degree')).toHaveValue('2');
        await expect(app.page.getByRole('alert')).toHaveCount(0);
      }
    });
  }

  /** Saves into `disk`, lets `causeFailure` make the next save fail, and checks that nothing was lost. */
  async function expectSafeFailure(app, disk, causeFailure, cause) {
    const path = await app.withSaveDialog('disk/work.slopewise', () => app.runCommand('save'));
    const old = readFileSync(path);
    await changeDegree(app, 2);
    await causeFailure();
    await app.runCommand('close');
    await clickButton(locateSavePrompt(app.page), 'Save');
    await expect(app.page.getByRole('alert')).toContainText(`work.slopewise: ${cause}`);
    await expect(locateModifiedMark(app.page)).toBeVisible();
    expect(readFileSync(path).equals(old)).toBe(true);
    expect(readdirSync(disk).filter((name) => name !== 'filler')).toEqual(['work.slopewise']);
  }

  test('a full disk leaves the old file intact @exhaustive', async ({ launch, directory }) => {
    const disk = join(directory, 'disk');
    mkdirSync(disk);
    const app = await launch([resolveExampleFile('life-expectancy.csv')]);
    const mounted = spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=64k', 'tmpfs', disk]).status === 0;
    try {
      if (mounted) {
        const fillDisk = () =>
          expect(() => writeFileSync(join(disk, 'filler'), Buffer.alloc(1e5))).toThrow(/ENOSPC/);
        await expectSafeFailure(app, disk, fillDisk, 'the disk is full');
      } else {
        test.skip(
          spawnSync('prlimit').error !== undefined,
          'neither a small disk nor a limit on file size can be set up',
        );
        const limitFileSize = () =>
          expect(spawnSync('prlimit', [`--pid=${app.pid}`, '--fsize=4096']).status).toBe(0);
        await expectSafeFailure(app, disk, limitFileSize, 'it is too large for this disk');
      }
    } finally {
      if (mounted) spawnSync('umount', ['--lazy', disk]);
    }
  });

  test('a read-only directory leaves the old file intact @exhaustive', async ({ launch, directory }) => {
    test.skip(process.platform === 'win32', 'Windows has no directory modes');
    const disk = join(directory, 'disk');
    mkdirSync(disk);
    const app = await launch([resolveExampleFile('life-expectancy.csv')]);
    const makeReadOnly = async () => {
      chmodSync(join(disk, 'work.slopewise'), 0o666);
      chmodSync(disk, 0o555);
      chmodSync(directory, 0o755);
      // Modes do not apply to root, so the app carries on as an ordinary user.
      await app.electron.evaluate(() => process.geteuid() === 0 && process.seteuid(65534));
    };
    try {
      await expectSafeFailure(app, disk, makeReadOnly, 'you do not have permission');
    } finally {
      chmodSync(disk, 0o755);
    }
  });
});

test('unsaved work comes back when the browser is opened again @web', async ({ launch }) => {
  const first = await launch([resolveExampleFile('curve.csv')], { newBrowser: true });
  await submitAndWait(first, 'Degree', 4);
  await expect.poll(() => countRecoveryCopies(first)).toBe(1);
  await first.kill();

  const { page } = await launch([], { newBrowser: true });
  await expect(locateRecoveryNotice(page)).toBeVisible();
  await expect(locateTextbox(page, 'Degree')).toHaveValue('4');
});

test('Save takes a value that is being typed, and asks about a workbook that changed on disk', async ({
  launch,
}) => {
  skipInFirefox('a workbook cannot be saved in place');
  const app = await launch([resolveExampleFile('curve.csv')]);
  const { page } = app;
  const save = () => app.withSaveDialog('work.slopewise', () => page.keyboard.press('ControlOrMeta+S'));
  const readWorkspace = (path) => splitWorkbook(readFileSync(path)).workspace;
  await locateTextbox(page, 'Degree').fill('3');
  const path = await app.withSaveDialog('work.slopewise', () => app.runCommand('save'));
  expect(readWorkspace(path).model.degree).toBe(3);
  await expect(locateTextbox(page, 'Degree')).toBeFocused();

  await app.runCommand('view-data');
  await page.getByRole('gridcell').nth(1).click();
  await page.keyboard.type('1234');
  expect(JSON.stringify(readWorkspace(await save()).data.edits)).toContain('1234');
  await page.getByRole('radio', { name: /^Import|read/i }).check();
  await page
    .getByRole('textbox', { name: /missing/i })
    .first()
    .fill('-777');
  expect(JSON.stringify(readWorkspace(await save()).data.sources[0].options)).toContain('-777');
  await expect(locateModifiedMark(page)).toBeHidden();

  await app.open(path);
  writeFileSync(path, 'a colleague’s version');
  const conflict = page.getByRole('dialog', { name: 'Replace the changed workbook?' });
  await app.runCommand('save');
  await clickButton(conflict, 'Cancel');
  expect(readFileSync(path, 'utf8')).toBe('a colleague’s version');
  await app.runCommand('save');
  await clickButton(conflict, 'Replace');
  await expect(() => expect(readWorkspace(path).model.degree).toBe(3)).toPass();
  await save();
});

test('notes of 100,000 brackets are laid out @exhaustive', async ({ launch }) => {
  const app = await launch([resolveExampleFile('curve.csv')]);
  await app.runCommand('notes');
  await locateTextbox(app.page, 'Your notes').fill('[a]('.repeat(25_000));
  await expect(app.page.locator('.markdown')).toContainText('[a]([a](');
  await app.waitUntilIdle();
});
