/** Finds the submissions among the files that students returned, which may be in a course platform's zip archives. */
import { concatBytes } from '../../base/concat-bytes';
import { type FileRef, type Files, readBytes } from '../../base/files';
import { formatCount } from '../../base/format';
import { InputError } from '../../base/notice';
import { CancelledError, type TaskContext } from '../../base/task-context';
import { ZipArchive } from '../../table/spreadsheets/zip-archive';
import { decodeSubmission } from '../submission/reader';
import { isSubmission, isZipName, SUBMISSION_HEAD_BYTES } from '../submission/signature';
import { MAX_SUBMISSION_BYTES, type Submission } from '../submission/submission';
import type { RejectedFile } from './marked-files';

export interface ReturnedFile {
  /** For display, with forward slashes. */
  path: string;
  file: FileRef;
}

export type ReturnedEntry = { path: string; submission: Submission } | RejectedFile;

/** Reads at least the first `length` bytes, or all of a shorter file. */
type ReadPrefix = (length: number) => Promise<Uint8Array>;

/** By nesting depth: a platform's archive of the class, and a student's own within it. */
const ARCHIVE_LIMITS = [
  { bytes: 1_000_000_000, entries: 20_000 },
  { bytes: 50_000_000, entries: 200 },
];

/** What file managers and archivers add. */
const METADATA_PATH = /(^|[\\/])(__MACOSX[\\/]|\._[^\\/]*$|(\.DS_Store|Thumbs\.db|desktop\.ini)$)/i;

async function readEntryPrefix(entryChunks: AsyncIterable<Uint8Array>, length: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let byteCount = 0;
  for await (const chunk of entryChunks) {
    chunks.push(chunk);
    if ((byteCount += chunk.length) > length) break;
  }
  return concatBytes(chunks);
}

async function* readArchive(
  path: string,
  readPrefix: ReadPrefix,
  size: number,
  depth: number,
  context: TaskContext,
): AsyncGenerator<ReturnedEntry> {
  const limits = ARCHIVE_LIMITS.at(depth);
  if (!limits || size > limits.bytes)
    throw new InputError(
      'archive-limit',
      `It is too ${limits ? 'large' : 'deeply nested'} to open. Unpack it first.`,
    );
  const archive = await ZipArchive.open(await readPrefix(size), path, context);
  const { entries } = archive;
  if (entries.length > limits.entries)
    throw new InputError(
      'archive-limit',
      `It holds over ${formatCount(limits.entries)} files. Unpack it first.`,
    );
  for (const entry of entries)
    yield* readEntries(
      `${path}/${entry.filename}`,
      (length) => readEntryPrefix(archive.readEntry(entry), length),
      entry.uncompressedSize,
      depth + 1,
      context,
    );
}

async function* readEntries(
  path: string,
  readPrefix: ReadPrefix,
  size: number,
  depth: number,
  context: TaskContext,
): AsyncGenerator<ReturnedEntry> {
  await context.checkpoint('Reading the submissions', null);
  if (METADATA_PATH.test(path)) return;
  try {
    if (isZipName(path)) yield* readArchive(path, readPrefix, size, depth, context);
    else if (isSubmission(path, await readPrefix(SUBMISSION_HEAD_BYTES)))
      yield { path, submission: decodeSubmission(await readPrefix(MAX_SUBMISSION_BYTES + 1)) };
    else yield { path, kind: 'stray', message: 'It is not a file that Hand in wrote.' };
  } catch (error) {
    if (error instanceof CancelledError) throw error;
    // `ZipArchive` throws plain errors.
    const message =
      error instanceof InputError ? error.message : 'It is corrupt, or protected by a password.';
    yield { path, kind: 'damaged', message };
  }
}

/** A file that cannot be read is yielded with its cause, and does not affect the others. */
export async function* readReturnedFiles(
  files: Files,
  returnedFiles: ReturnedFile[],
  context: TaskContext,
): AsyncGenerator<ReturnedEntry> {
  for (const { path, file } of returnedFiles)
    yield* readEntries(path, (length) => readBytes(files, file, length), file.size, 0, context);
}
