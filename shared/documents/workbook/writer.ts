import { crc32 } from '@exodus/bytes/crc.js';
import type { Files } from '../../base/files';
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import {
  CHECKSUM_BYTES,
  checkWorkbookLimits,
  checkSchemaLimits,
  WORKBOOK_CHUNK_BYTES,
  countChunks,
  getSourceSizes,
  storedWorkspaceSchema,
  WORKBOOK_VERSION,
} from './format';
import { WORKBOOK_SIGNATURE } from './signature';
import type { Workspace } from '../workspace/workspace';
import { listAllSources } from '../workspace/sources';
import { sumValues } from '../../numeric/vectors';

const encodeText = (text: string): Uint8Array => new TextEncoder().encode(text);

/** Yields the workbook `name` in chunks, so that large sources are not duplicated in memory. */
export async function* writeWorkbook(
  files: Files,
  workspace: Workspace,
  name: string,
  context: TaskContext,
): AsyncGenerator<Uint8Array> {
  const { data: stored, error } = storedWorkspaceSchema.safeParse(workspace);
  if (error) {
    checkSchemaLimits(name, error);
    throw error;
  }
  const json = encodeText(`${JSON.stringify(stored)}\n`);
  const sizes = getSourceSizes(stored);
  checkWorkbookLimits(name, json.length, sumValues(sizes));
  const header = { version: WORKBOOK_VERSION, workspaceBytes: json.length, workspaceChecksum: crc32(json) };
  yield encodeText(`${WORKBOOK_SIGNATURE}${JSON.stringify(header)}\n`);
  yield json;

  const chunkCount = countChunks(sizes);
  const checksums = new DataView(new ArrayBuffer(CHECKSUM_BYTES * chunkCount));
  let chunkIndex = 0;
  for (const { file } of listAllSources(workspace)) {
    for (let position = 0; position < file.size; position += WORKBOOK_CHUNK_BYTES) {
      await context.checkpoint(`Saving ${name}`, chunkIndex / chunkCount);
      const chunk = new Uint8Array(Math.min(WORKBOOK_CHUNK_BYTES, file.size - position));
      if ((await files.read(file, position, chunk)) < chunk.length) {
        const message = `${name} was not saved, because ${file.name} has changed on disk since it was opened.`;
        throw new InputError('source-changed', message);
      }
      checksums.setUint32(CHECKSUM_BYTES * chunkIndex++, crc32(chunk), true);
      yield chunk;
    }
  }
  yield new Uint8Array(checksums.buffer);
}
