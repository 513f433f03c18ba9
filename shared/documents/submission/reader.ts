import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../../base/notice';
import { SUBMISSION_FORMAT } from './signature';
import { MAX_SUBMISSION_BYTES, type Submission, SUBMISSION_VERSION, submissionSchema } from './submission';

const createDamagedError = (cause: string): InputError => new InputError('submission-damaged', cause);

function parseJson(bytes: Uint8Array): { format?: unknown; version?: unknown } | null {
  if (bytes.length === 0) throw createDamagedError('It is empty.');
  try {
    return JSON.parse(legacyHookDecode(bytes, 'utf-8'));
  } catch {
    throw createDamagedError('It was cut short or altered after it was saved.');
  }
}

/** Throws an `InputError` whose message gives the cause without the file's name. */
export function decodeSubmission(bytes: Uint8Array): Submission {
  if (bytes.length > MAX_SUBMISSION_BYTES)
    throw createDamagedError(`It is larger than a submission can be, ${MAX_SUBMISSION_BYTES / 1e6} MB.`);
  const json = parseJson(bytes);
  if (json?.format !== SUBMISSION_FORMAT) throw createDamagedError('It does not start as a submission does.');
  if (typeof json.version === 'number' && json.version > SUBMISSION_VERSION) {
    const message = `It needs a newer version of Slopewise: it is in format ${json.version}, and this version reads format ${SUBMISSION_VERSION}.`;
    throw new InputError('submission-newer', message);
  }
  const { data, error } = submissionSchema.safeParse(json);
  if (data && json.version === SUBMISSION_VERSION) return data;
  const path = error?.issues[0].path.join('.').slice(0, 80) ?? 'version';
  throw createDamagedError(`Its field ${path} is missing or invalid.`);
}
