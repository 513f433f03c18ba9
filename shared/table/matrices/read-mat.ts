import type { FileRef, Files } from '../../base/files';
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { isDecodingError } from '../notices/read-errors';
import type { ImportMetadata } from '../import-metadata';
import { checkUnpackedSize } from '../notices/size-limits';
import type { TablePart } from '../table';
import { decodeText } from '../text/encoding';
import { readFileChunks } from '../byte-stream';
import { type ArrayHeader, ElementReader } from './mat-elements';
import { parseVersion4Header, VERSION_4_HEADER_BYTES } from './mat-version-4';
import { readVariables, splitColumns, type StoredVariable } from './variables';

const HEADER_BYTES = 128;
const MATRIX = 14;
const COMPRESSED = 15;

const createDamagedError = (file: FileRef, cause: string): InputError =>
  new InputError('damaged-file', `${file.name} is damaged: ${cause}. Copy or save it again.`);

/** Runs `read` on a stream, closes the stream, and reports malformed bytes as damage to `file`. */
async function decodeElements<Result>(
  file: FileRef,
  reader: ElementReader,
  read: (reader: ElementReader) => Promise<Result>,
): Promise<Result> {
  try {
    return await read(reader);
  } catch (error) {
    if (!isDecodingError(error)) throw error;
    const cause =
      error instanceof RangeError ? 'a variable is malformed' : 'its compressed data does not unpack';
    throw createDamagedError(file, cause);
  } finally {
    await reader.close();
  }
}

/** Reads only each variable's name and shape. Its values are read when it is selected. */
async function listVariables(
  files: Files,
  file: FileRef,
  isLittleEndian: boolean,
  context: TaskContext,
): Promise<StoredVariable[]> {
  const label = `Reading ${file.name}`;
  const variables: StoredVariable[] = [];
  for (let next = HEADER_BYTES; next < file.size;) {
    const start = next;
    const tagReader = new ElementReader(readFileChunks(files, file, start, start + 8), isLittleEndian);
    const { type, length } = await decodeElements(file, tagReader, (reader) => reader.readTag());
    const end = start + 8 + length;
    if (end > file.size || length === 0) throw createDamagedError(file, 'it is cut short');
    const isCompressed = type === COMPRESSED;
    const openReader = (): ElementReader =>
      new ElementReader(
        isCompressed
          ? context.threads.inflate(readFileChunks(files, file, start + 8, end), 'deflate')
          : readFileChunks(files, file, start, end),
        isLittleEndian,
      );
    const header = await decodeElements(file, openReader(), async (reader) => {
      const tag = await reader.readTag();
      return tag.type === MATRIX && tag.length > 0 ? reader.readHeader() : null;
    });
    const load = (): Promise<Float64Array[]> =>
      decodeElements(file, openReader(), async (reader) => {
        const tag = await reader.readTag();
        if (isCompressed) checkUnpackedSize(file.name, tag.length);
        const matrix = (await reader.readHeader()) as ArrayHeader;
        const values = await reader.readMatrix(matrix, label, context);
        await reader.finish();
        return splitColumns(values, matrix.rows);
      });
    if (header?.name) variables.push({ ...header, load });
    next = isCompressed ? end : end + (-length & 7);
    await context.checkpoint(label, null);
  }
  return variables;
}

async function listVersion4Variables(
  files: Files,
  file: FileRef,
  context: TaskContext,
): Promise<StoredVariable[]> {
  const label = `Reading ${file.name}`;
  const variables: StoredVariable[] = [];
  const bytes = new Uint8Array(HEADER_BYTES);
  for (let start = 0; start < file.size;) {
    const header = parseVersion4Header(bytes.subarray(0, await files.read(file, start, bytes)));
    if (!header) throw createDamagedError(file, 'a variable is malformed');
    const { rows, columns, nameBytes, dataType, dataBytes, isLittleEndian, unsupportedType } = header;
    const name = decodeText(bytes.subarray(VERSION_4_HEADER_BYTES, VERSION_4_HEADER_BYTES + nameBytes - 1));
    const dataStart = start + VERSION_4_HEADER_BYTES + nameBytes;
    start = dataStart + dataBytes;
    if (start > file.size) throw createDamagedError(file, 'it is cut short');
    const load = (): Promise<Float64Array[]> =>
      decodeElements(
        file,
        new ElementReader(readFileChunks(files, file, dataStart, dataStart + dataBytes), isLittleEndian),
        async (reader) =>
          splitColumns(await reader.readValues(dataType, rows * columns, label, context), rows),
      );
    variables.push(unsupportedType ? { name, type: unsupportedType } : { name, rows, columns, load });
    await context.checkpoint(label, null);
  }
  return variables;
}

export async function readMat(
  files: Files,
  metadata: ImportMetadata,
  head: Uint8Array,
  context: TaskContext,
): Promise<TablePart> {
  const { name } = metadata.file;
  if (parseVersion4Header(head))
    return readVariables(await listVersion4Variables(files, metadata.file, context), metadata, context);
  if (decodeText(head).startsWith('MATLAB 7.3')) {
    const message = `${name} is a version 7.3 MAT-file (HDF5), which Slopewise does not read. In MATLAB, load it and save it again with save('data.mat', 'X', 'y', '-v7').`;
    throw new InputError('mat-version', message);
  }
  const order = decodeText(head.subarray(HEADER_BYTES - 2, HEADER_BYTES));
  if (order !== 'IM' && order !== 'MI')
    throw new InputError('damaged-file', `${name} is damaged: its header is incomplete.`);
  return readVariables(await listVariables(files, metadata.file, order === 'IM', context), metadata, context);
}
