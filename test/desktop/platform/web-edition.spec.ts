import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { clickButton } from '../support/classroom';
import { resolveExampleFile, expect, skipInFirefox, test } from '../support/fixture';
import { expectHeightsFit, expectSmallFit, heightPaths, locateNotes, writeNotes } from '../support/heights';
import { countRecoveryCopies, readStoredRecords } from '../support/recovery';
import { webEditionUrl } from '../support/web-app';

const exportForStudents = (app, name) =>
  app.withSaveDialog(name, async () => {
    await app.runCommand('export-students');
    await app.page.getByRole('dialog').getByRole('button', { name: 'Export', exact: true }).click();
  });

test.describe('@web', () => {
  test('a page for students makes another that holds only the new workbook', async ({
    launch,
    directory,
  }) => {
    const teacher = await launch(heightPaths);
    await expectHeightsFit(teacher);
    const first = await exportForStudents(teacher, 'first.html');
    await teacher.kill();

    const student = await launch([], { html: first });
    await expectHeightsFit(student);
    writeFileSync(join(directory, 'own.dat'), '1 3\n2 5\n3 7.5\n');
    await student.open(join(directory, 'own.dat'));
    await expect.poll(() => student.getTitle()).toContain('own.dat');
    const second = await exportForStudents(student, 'second.html');
    await student.kill();

    expect(readFileSync(second).length).toBeLessThan(readFileSync(first).length);
    await expect((await launch([], { html: second })).page.getByRole('main')).toContainText('2.25');
  });

  test('a file opens although garbage is collected while its dialog is up @exhaustive', async ({
    launch,
  }) => {
    const app = await launch([], { hasPickers: false });
    await app.page.evaluate(() => {
      const { click } = HTMLInputElement.prototype;
      HTMLInputElement.prototype.click = function () {
        click.call(this);
        queueMicrotask(() => {
          for (let count = 0; count < 400; count++) new ArrayBuffer(8e6);
        });
      };
    });
    await app.open(...heightPaths);
    await expectHeightsFit(app);
  });

  test('a character from an on-screen keyboard is no shortcut @exhaustive', async ({ launch }) => {
    const { page } = await launch(heightPaths);
    const isNotPrevented = await page.evaluate(() =>
      document.body.dispatchEvent(
        new KeyboardEvent('keydown', { key: '.', code: '', bubbles: true, cancelable: true }),
      ),
    );
    expect(isNotPrevented).toBe(true);
  });

  test('a page whose workbook is damaged says so @exhaustive', async ({ launch, directory }) => {
    const html = join(directory, 'damaged.html');
    const originalHtml = readFileSync(webEditionUrl, 'utf8');
    writeFileSync(
      html,
      originalHtml.replace(/><\/script>\s*<\/body>/, ' data-name="a.slopewise">A?</script></body>'),
    );
    const { page } = await launch([], { html });
    await expect(page.getByText('The workbook inside this page is damaged').first()).toBeVisible();
  });

  test('unsaved work outlives its tab, and goes neither to another tab nor to another page @exhaustive', async ({
    launch,
    directory,
  }) => {
    const first = await launch(heightPaths);
    await expectHeightsFit(first);
    await writeNotes(first, 'Mine');
    await expect.poll(() => countRecoveryCopies(first)).toBe(1);

    const secondTab = await first.browser.newPage();
    await secondTab.goto(first.page.url());
    await secondTab.getByRole('button', { name: /^Open/ }).first().waitFor();
    expect(await readStoredRecords(secondTab)).toEqual([expect.not.stringMatching(/Mine|height|slopewise/i)]);
    expect(await secondTab.title()).toBe('Slopewise');

    // A browser prompts only on a page that has had a real click or key press.
    await locateNotes(first).click();
    const prompt = first.page.waitForEvent('dialog');
    await first.page.close({ runBeforeUnload: true });
    expect((await prompt).type()).toBe('beforeunload');
    await (await prompt).accept();
    await first.kill();

    const html = join(directory, 'next-week.html');
    copyFileSync(webEditionUrl, html);
    const other = await launch([resolveExampleFile('small-linear.dat')], { html });
    await expectSmallFit(other);
    await other.kill();

    const app = await launch();
    await expectHeightsFit(app);
    await expect(app.page.getByText('Mine', { exact: true })).toBeVisible();
  });

  test("saving a hand-out's recovered work keeps it on screen @exhaustive", async ({ launch }) => {
    skipInFirefox('a workbook cannot be saved in place');
    const teacher = await launch(heightPaths);
    const html = await exportForStudents(teacher, 'hand-out.html');
    await teacher.kill();
    const student = await launch([], { html });
    await expectHeightsFit(student);
    await writeNotes(student, 'My answer');
    await expect.poll(() => countRecoveryCopies(student)).toBe(1);
    await student.kill();

    const app = await launch([], { html });
    await app.withSaveDialog('mine.slopewise', () => clickButton(app.page.getByRole('dialog'), 'Save'));
    await expect.poll(() => app.getTitle()).toMatch(/^mine\.slopewise/);
    await expect(app.page.getByText('My answer', { exact: true })).toBeVisible();
    await expect(app.page.getByText('It is back')).toHaveCount(0);
  });

  test("the first release's unsaved work is recovered, and then stored encrypted @exhaustive", async ({
    launch,
  }) => {
    const app = await launch();
    const workbook = [
      ...readFileSync(new URL('../../fixtures/workbooks/version-1.slopewise', import.meta.url)),
    ];
    await app.page.evaluate(async (bytes) => {
      const request = indexedDB.open('slopewise');
      await new Promise((resolve) => (request.onsuccess = resolve));
      const transaction = request.result.transaction('unsaved-work', 'readwrite');
      transaction
        .objectStore('unsaved-work')
        .put(new Blob([Uint8Array.from(bytes)]), `${location.pathname} 17 0.5`);
      await new Promise((resolve) => (transaction.oncomplete = resolve));
    }, workbook);
    await app.page.reload();
    await expect(app.page.getByText('It is back')).toBeVisible();
    await expect.poll(() => readStoredRecords(app.page)).toEqual([expect.not.stringMatching(/slopewise/i)]);
  });

  test('a full storage quota is reported, and a download does not count as saved', async ({ launch }) => {
    const app = await launch(heightPaths, { hasPickers: false });
    await app.page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('', 'QuotaExceededError');
      };
    });
    await writeNotes(app, 'Mine');
    await expect(app.page.getByText(/would not survive a crash.*quota, is full/).first()).toBeVisible();
    await app.expectToast('to your browser’s downloads', () =>
      app.withSaveDialog('work.slopewise', () => app.runCommand('save')),
    );
    await expect(app.page.locator('[data-reading=modified]')).toBeVisible();
    await app.runCommand('close');
    await clickButton(app.page.getByRole('dialog'), 'I have the file');
    await expect.poll(() => app.getTitle()).toBe('Slopewise');
    await expect(app.page.getByText('would not survive')).toHaveCount(0);
  });

  test("a PDF goes through the browser's print dialog, with the report in it", async ({ launch }) => {
    const app = await launch(heightPaths);
    await expectHeightsFit(app);
    await app.page.evaluate(() => {
      window.printed = new Promise((resolve) =>
        document.addEventListener(
          'load',
          ({ target }) =>
            target.contentWindow?.addEventListener('beforeprint', () =>
              resolve(target.contentDocument.body.textContent),
            ),
          true,
        ),
      );
    });
    await app.runCommand('export-pdf');
    expect(await app.page.evaluate(() => window.printed)).toContain('0.07089');
  });
});
