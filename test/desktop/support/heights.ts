import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { resolveExampleFile, expect } from './fixture';

export const heightPaths = [resolveExampleFile('heightx.dat'), resolveExampleFile('heighty.dat')];

/** Copies of the pair that a test may change. */
export const copyHeightFiles = (directory) =>
  ['heightx.dat', 'heighty.dat'].map((name) => {
    copyFileSync(resolveExampleFile(name), join(directory, name));
    return join(directory, name);
  });

/** The slope is R's, from `lm`. */
export const expectHeightsFit = (app) => expect(app.page.getByRole('main')).toContainText('0.07089');

/** The slope of small-linear.dat is 0.86. */
export const expectSmallFit = (app) => expect(app.page.getByRole('main')).toContainText(/0\.860* ?· ?x/);

export const locateNotes = (app) => app.page.getByRole('textbox', { name: /notes/i });

/** Makes work that is not saved. */
export async function writeNotes(app, text) {
  await app.runCommand('notes');
  await locateNotes(app).fill(text);
  await expect.poll(() => app.getTitle()).toMatch(/^• /);
}
