/** Rules about the user's files that the desktop app, the web edition and the command line share. */
import { type FileRef, WORKBOOK_EXTENSION } from '../base/files';
import { InputError } from '../base/notice';

/** The copy of a file up to this size is kept until the program ends. That of a larger one is released with its document. */
export const SMALL_FILE_BYTES = 32 * 2 ** 20;

export const RECOVERED_NAME = `Recovered work${WORKBOOK_EXTENSION}`;

export const createFileAccessError = ({ name }: FileRef): InputError =>
  new InputError('file-not-chosen', `Slopewise has not been given ${name}. Choose it in the file dialog.`);

/** fooy.dat for foox.dat, or the reverse, in the same case. */
export function getCompanionName(name: string): string | null {
  const swapped = { x: 'y', y: 'x', X: 'Y', Y: 'X' };
  const companion = name.replace(/[xy](?=\.[^.]+$)/i, (letter) => swapped[letter as keyof typeof swapped]);
  return companion === name ? null : companion;
}
