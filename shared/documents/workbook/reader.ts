import { crc32 } from '@exodus/bytes/crc.js';
import { utf8toString } from '@exodus/bytes/utf8.js';
import { type FileRef, type Files, readBytes } from '../../base/files';
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import type { Source } from '../../table/data-spec';
import { migrateVersion1Workbook, renameVersion1Fields } from '../migrations/workbook-version-1/migrate';
import {
  CHECKSUM_BYTES,
  checkWorkbookLimits,
  checkSchemaLimits,
  headerSchema,
  WORKBOOK_CHUNK_BYTES,
  countChunks,
  getSourceSizes,
  type StoredWorkspace,
  storedWorkspaceSchema,
  WORKBOOK_VERSION,
} from './format';
import { isWorkbook, WORKBOOK_SIGNATURE } from './signature';
import type { Workspace } from '../workspace/workspace';
import { listAllSources } from '../workspace/sources';
import { sumValues } from '../../numeric/vectors';

const MAX_HEADER_BYTES = 1024;
const LINE_FEED = 10;

const createDamagedWorkbookError = ({ name }: FileRef, cause: string): InputError =>
  new InputError('workbook-damaged', `${name} is damaged: ${cause}. Try another copy of it.`);
const createTruncatedError = (file: FileRef): InputError =>
  createDamagedWorkbookError(file, 'it ends too soon, as a copy or download that did not finish would');

function parseJson(file: FileRef, bytes: Uint8Array, part: string): unknown {
  try {
    return JSON.parse(utf8toString(bytes));
  } catch {
    throw createDamagedWorkbookError(file, `its ${part} cannot be read`);
  }
}

async function readExactly(
  files: Files,
  file: FileRef,
  position: number,
  target: Uint8Array,
): Promise<Uint8Array> {
  if ((await files.read(file, position, target)) < target.length) throw createTruncatedError(file);
  return target;
}

/** The path of a field of `stored` that the schema stripped from `parsed`. Saving again would lose that field. */
function findDroppedField(stored: unknown, parsed: unknown): string[] | null {
  if (typeof stored !== 'object' || stored === null) return null;
  for (const [key, value] of Object.entries(stored)) {
    if (!Object.hasOwn(parsed as object, key)) return [key];
    const nestedPath = findDroppedField(value, (parsed as Record<string, unknown>)[key]);
    if (nestedPath) return [key, ...nestedPath];
  }
  return null;
}

/** The checksum is already verified, so a schema error indicates another writer rather than corruption. */
function checkSchema(file: FileRef, json: unknown): StoredWorkspace {
  const parsed = storedWorkspaceSchema.safeParse(json);
  const path = parsed.success ? findDroppedField(json, parsed.data) : parsed.error.issues[0].path;
  if (parsed.success && !path) return parsed.data;
  if (parsed.error) checkSchemaLimits(file.name, parsed.error);
  const setting = path!.join('.').slice(0, 80) || 'workspace';
  const message = `${file.name} holds a setting that this version cannot use (${setting}). It was saved by a newer version of Slopewise, or by another program.`;
  throw new InputError('workbook-newer', message);
}

async function readStoredWorkspace(
  files: Files,
  file: FileRef,
): Promise<{ stored: StoredWorkspace; version: number; end: number }> {
  const head = await readBytes(files, file, MAX_HEADER_BYTES);
  const start = head.indexOf(LINE_FEED, WORKBOOK_SIGNATURE.length) + 1;
  const json = parseJson(file, head.subarray(WORKBOOK_SIGNATURE.length, start), 'header');
  const version = (json as { version?: unknown } | null)?.version;
  if (typeof version === 'number' && version > WORKBOOK_VERSION) {
    const message = `${file.name} needs a newer version of Slopewise: it is in format ${version}, and this version reads format ${WORKBOOK_VERSION}.`;
    throw new InputError('workbook-newer', message);
  }
  const header = headerSchema.safeParse(json).data;
  if (!header) throw createDamagedWorkbookError(file, 'its header cannot be read');

  const end = start + header.workspaceBytes;
  if (end > file.size) throw createTruncatedError(file);
  checkWorkbookLimits(file.name, header.workspaceBytes, 0);
  const bytes = await readExactly(files, file, start, new Uint8Array(header.workspaceBytes));
  if (crc32(bytes) !== header.workspaceChecksum)
    throw createDamagedWorkbookError(file, 'its settings are not as they were saved');
  const settings = parseJson(file, bytes, 'settings');
  const stored = checkSchema(file, header.version === 1 ? renameVersion1Fields(settings) : settings);
  return { stored, version: header.version, end };
}

/** Validates the workbook and copies its sources to the host's memory, so that `file` is no longer needed. */
export async function readWorkbook(files: Files, file: FileRef, context: TaskContext): Promise<Workspace> {
  if (!(await isWorkbook(files, file)))
    throw createDamagedWorkbookError(file, 'it does not start as a workbook does');
  const { stored, version, end } = await readStoredWorkspace(files, file);
  const sizes = getSourceSizes(stored);
  const chunkCount = countChunks(sizes);
  const dataEnd = end + sumValues(sizes);
  const excessBytes = file.size - dataEnd - CHECKSUM_BYTES * chunkCount;
  if (excessBytes !== 0)
    throw excessBytes < 0
      ? createTruncatedError(file)
      : createDamagedWorkbookError(file, 'it is longer than when it was saved');
  checkWorkbookLimits(file.name, 0, sumValues(sizes));
  const checksums = new DataView(new ArrayBuffer(CHECKSUM_BYTES * chunkCount));
  await readExactly(files, file, dataEnd, new Uint8Array(checksums.buffer));

  const sources: Source[] = [];
  let position = end;
  let chunkIndex = 0;
  for (const source of listAllSources(stored)) {
    const { name, size } = source.file;
    const bytes = new Uint8Array(size);
    for (let start = 0; start < size; start += WORKBOOK_CHUNK_BYTES) {
      await context.checkpoint(`Opening ${file.name}`, chunkIndex / chunkCount);
      const chunk = await readExactly(
        files,
        file,
        position + start,
        bytes.subarray(start, start + WORKBOOK_CHUNK_BYTES),
      );
      if (crc32(chunk) !== checksums.getUint32(CHECKSUM_BYTES * chunkIndex++, true))
        throw createDamagedWorkbookError(file, `its copy of ${name} is not as it was saved`);
    }
    position += size;
    sources.push({ ...source, file: await files.store(name, bytes) });
  }
  const testSources = stored.testSources && sources.splice(stored.data.sources.length);
  const workspace = { ...stored, data: { ...stored.data, sources }, testSources };
  return version === 1 ? migrateVersion1Workbook(files, workspace, context) : workspace;
}
