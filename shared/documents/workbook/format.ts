/**
 * A workbook consists of the signature, a header line, the workspace as JSON, the original bytes of each source, and
 * a checksum per chunk of those bytes. Nothing is compressed, so the decoded size is bounded by the file size.
 * docs/formats.md specifies the format and the rules for changing it.
 */
import * as z from 'zod';
import { formatCount } from '../../base/format';
import { limits } from '../../base/limits';
import { InputError } from '../../base/notice';
import { dataSpecSchema, sourceSchema } from '../../table/data-spec';
import { MAX_LESSON_TEXT_LENGTH } from '../lesson/limits';
import { listAllSources } from '../workspace/sources';
import { workspaceSchema } from '../workspace/workspace';
import { sumValues } from '../../numeric/vectors';

export const WORKBOOK_VERSION = 2;
export const WORKBOOK_CHUNK_BYTES = 2 ** 20;
export const CHECKSUM_BYTES = 4;
const MAX_WORKSPACE_BYTES = 20_000_000;

export const headerSchema = z.object({
  version: z.int().min(1).max(WORKBOOK_VERSION),
  workspaceBytes: z.int().min(0),
  workspaceChecksum: z.int().min(0),
});

/** A file's `path` and `id` are specific to the author's machine, and are not stored. */
const storedSourceSchema = sourceSchema.extend({
  file: sourceSchema.shape.file.pick({ name: true, size: true }),
  plans: z.array(sourceSchema.shape.plans.unwrap().element.omit({ notices: true })).optional(),
});

export const storedWorkspaceSchema = workspaceSchema.extend({
  data: dataSpecSchema.extend({ sources: z.array(storedSourceSchema).max(2) }),
  testSources: z.array(storedSourceSchema).min(1).max(2).optional(),
  notes: z.string().max(MAX_LESSON_TEXT_LENGTH),
});

export type StoredWorkspace = z.infer<typeof storedWorkspaceSchema>;

export const getSourceSizes = (stored: StoredWorkspace): number[] =>
  listAllSources(stored).map(({ file }) => file.size);
export const countChunks = (sizes: number[]): number =>
  sumValues(sizes.map((size) => Math.ceil(size / WORKBOOK_CHUNK_BYTES)));

/** The writer and the reader enforce the same limits, so every saved workbook can be opened. */
export function checkWorkbookLimits(name: string, workspaceBytes: number, dataBytes: number): void {
  const parts = [
    ['settings, edits and notes', workspaceBytes, MAX_WORKSPACE_BYTES],
    ['data', dataBytes, limits.unpackedBytes],
  ] as const;
  const formatMegabytes = (bytes: number): string => `${formatCount(Math.ceil(bytes / 1e6))} MB`;
  for (const [part, bytes, limit] of parts) {
    if (bytes <= limit) continue;
    const message = `${name} would hold ${formatMegabytes(bytes)} of ${part}, and a workbook's limit is ${formatMegabytes(limit)}.`;
    throw new InputError('workbook-too-large', message);
  }
}

/** Throws an `InputError` if `issues` reports that a string, array or number in workbook `name` exceeds its maximum. */
export function checkSchemaLimits(name: string, { issues }: z.ZodError): void {
  const issue = issues.find((candidate) => candidate.code === 'too_big');
  if (!issue) return;
  const unit = { string: ' characters', array: ' entries' }[issue.origin as string] ?? '';
  const message = `${name}: ${issue.path.join('.').slice(0, 80)} is past the limit of ${formatCount(Number(issue.maximum))}${unit}.`;
  throw new InputError('workbook-too-large', message);
}
