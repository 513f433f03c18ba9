import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { InputError } from '#shared/base/notice';
import { createPageKey, findPageKey } from '#shared/documents/hand-out/workbook-slot';
import { writeAtomically } from '../../node/atomic-write';
import { printText } from '../terminal/output';
import { sanitiseLine } from '../terminal/sanitise';

const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' };

const readPage = (path: string): Promise<string | null> => readFile(path, 'utf8').catch(() => null);

/** `page` with a key of its own: that of the copy that it replaces, whose unsaved work then stays recoverable. */
const replaceKey = (page: string, existing: string | null): string =>
  page.replace(findPageKey(page)!, findPageKey(existing ?? '') ?? createPageKey());

/** Another page under the default name may embed a teacher's workbook, so it is not overwritten. */
async function findFreeName(page: string): Promise<string> {
  for (let copyNumber = 1; ; copyNumber++) {
    const name = copyNumber === 1 ? 'slopewise.html' : `slopewise-${copyNumber}.html`;
    const existing = await readPage(name);
    if (existing === null || existing === replaceKey(page, existing)) return name;
  }
}

/** Returns whether the system's opener could be spawned. */
async function openInBrowser(path: string): Promise<boolean> {
  const opener = spawn(openers[process.platform] ?? 'xdg-open', [path], { detached: true, stdio: 'ignore' });
  return once(opener, 'spawn').then(
    () => true,
    () => false,
  );
}

export async function runWebCommand(file: string | undefined, { open }: { open: boolean }): Promise<void> {
  if (file !== undefined && !/\.html?$/i.test(file)) {
    throw new InputError(
      'not-html',
      `Cannot write the app to ${file}: the name must end in .html. Data is opened from inside the app.`,
    );
  }
  const page = await readFile(join(__dirname, '../web/slopewise.html'), 'utf8').catch(() => {
    throw new InputError('no-web-edition', 'The web edition has not been built. Run `npm run build` first.');
  });
  const path = resolve(file ?? (await findFreeName(page)));
  await writeAtomically(path, [Buffer.from(replaceKey(page, await readPage(path)))]);
  const advice =
    open && (await openInBrowser(path))
      ? 'If no browser opens, open that file in one.'
      : 'Open it in a browser.';
  await printText(`Wrote the whole app to ${sanitiseLine(path)}. ${advice}\n`);
}
