import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { type FileRef, type Files, readBytes } from '../../base/files';

const HEAD_BYTES = 256;

export const readModelText = async (files: Files, file: FileRef, length?: number): Promise<string> =>
  legacyHookDecode(await readBytes(files, file, length), 'utf-8');

/** Tests only for the start of a JSON object, which no table has, so that a corrupt model is still recognised. */
export async function isModelFile(files: Files, file: FileRef): Promise<boolean> {
  return /^\s*\{\s*"/.test(await readModelText(files, file, HEAD_BYTES));
}
