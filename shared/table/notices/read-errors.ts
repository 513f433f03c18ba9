import { InputError, type Fix, type Notice } from '../../base/notice';
import { CancelledError } from '../../base/task-context';
import { formatSourceLocation } from './message-parts';
import type { ImportMetadata } from '../import-metadata';

/** An input error in the source at index `source` of the data spec, and at `line` if that is known. */
export class SourceError extends InputError {
  constructor(
    { code, message, fixes }: Omit<Notice, 'severity'>,
    readonly source: number,
    readonly line?: number,
  ) {
    super(code, message, fixes);
  }
}

/** The message is the location, such as "data.csv, line 7", followed by `detail`. */
export function createLineError(
  metadata: ImportMetadata,
  line: number,
  code: string,
  detail: string,
  fixes?: Fix[],
): InputError {
  return new SourceError(
    { code, message: formatSourceLocation(metadata, line) + detail, fixes },
    metadata.source,
    line,
  );
}

/** V8 and zlib report a failed allocation only in the message of a generic error. */
export const isAllocationFailure = (error: unknown): boolean =>
  error instanceof Error && /allocation|(out of|insufficient) memory|string length/i.test(error.message);

/** Whether an error from a binary decoder is caused by the bytes, and is not yet an error for the user. */
export const isDecodingError = (error: unknown): boolean =>
  !(error instanceof InputError || error instanceof CancelledError || isAllocationFailure(error));
