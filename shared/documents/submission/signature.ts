import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

export const SUBMISSION_FORMAT = 'slopewise-submission';
export const SUBMISSION_EXTENSION = 'submission';
/** The number of leading bytes that `isSubmission` needs. */
export const SUBMISSION_HEAD_BYTES = 256;

/** Tests the file's name and its leading bytes, so that a renamed or a corrupt submission is still recognised. */
export const isSubmission = (name: string, bytes: Uint8Array): boolean =>
  name.toLowerCase().endsWith(`.${SUBMISSION_EXTENSION}`) ||
  new RegExp(`^\\s*\\{\\s*"format":\\s*"${SUBMISSION_FORMAT}"`).test(
    legacyHookDecode(bytes.subarray(0, SUBMISSION_HEAD_BYTES), 'utf-8'),
  );

/** By name, since a spreadsheet or a word processor's document is a zip archive too. */
export const isZipName = (name: string): boolean => /\.zip$/i.test(name);
