import { createFileName } from '../../base/file-name';
import { formatCount } from '../../base/format';
import { InputError } from '../../base/notice';
import { checkSchemaLimits } from '../workbook/format';
import { SUBMISSION_EXTENSION, SUBMISSION_FORMAT } from './signature';
import { MAX_SUBMISSION_BYTES, type Submission, SUBMISSION_VERSION, submissionSchema } from './submission';

/** The suggested file name, such as "AB123 - Homework 1.submission". */
export const getSubmissionName = ({ studentId, assignment }: Submission): string =>
  createFileName([studentId, assignment.title].filter(Boolean).join(' - '), SUBMISSION_EXTENSION);

/** Enforces the reader's limits, so that every file that is handed in can be marked. */
export function encodeSubmission(submission: Submission): Uint8Array {
  const { data, error } = submissionSchema.safeParse(submission);
  if (error) {
    checkSchemaLimits('Your submission', error);
    throw error;
  }
  const bytes = new TextEncoder().encode(
    `${JSON.stringify({ format: SUBMISSION_FORMAT, version: SUBMISSION_VERSION, ...data })}\n`,
  );
  if (bytes.length <= MAX_SUBMISSION_BYTES) return bytes;
  const message = `Your submission would take ${formatCount(Math.ceil(bytes.length / 1e6))} MB, and the limit is ${MAX_SUBMISSION_BYTES / 1e6} MB. Shorten your notes, or meet the goals with fewer edits to the data.`;
  throw new InputError('submission-too-large', message);
}
