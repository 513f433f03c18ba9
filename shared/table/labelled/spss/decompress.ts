/** The two compressions of an SPSS system file: bytecode, and for .zsav zlib over the bytecode. */
import type { TaskContext } from '../../../base/task-context';
import { checkUnpackedSize } from '../../notices/size-limits';
import { concatBytes } from '../../../base/concat-bytes';
import { type BinaryReader, createView } from '../binary-reader';

export const SYSTEM_MISSING = -Number.MAX_VALUE;
const [PADDING, END, LITERAL, SPACES, MISSING] = [0, 252, 253, 254, 255];
const ZLIB_TRAILER_BYTES = 24;

/** Expands blocks of 8 codes, each followed by its literals, to 8-byte elements. */
export async function* expandBytecode(
  chunks: AsyncIterable<Uint8Array>,
  bias: number,
  isLittleEndian: boolean,
): AsyncGenerator<Uint8Array> {
  // Elements are copied as pairs of 32-bit words, which preserves the bytes of a string.
  const table = new Int32Array(2 * 256);
  const tableView = new DataView(table.buffer);
  for (let code = 0; code < 256; code++)
    tableView.setFloat64(8 * code, code === MISSING ? SYSTEM_MISSING : code - bias, isLittleEndian);
  table.fill(0x20202020, 2 * SPACES, 2 * SPACES + 2);

  let [rest, output]: [Uint8Array, Int32Array] = [new Uint8Array(), new Int32Array()];
  for await (const chunk of chunks) {
    const bytes = concatBytes([rest, chunk]);
    const words = new Int32Array(bytes.buffer, 0, bytes.length >> 2);
    if (output.length < 2 * bytes.length) output = new Int32Array(2 * bytes.length);
    let position = 0;
    let length = 0;
    let isEnded = false;
    while (position + 8 <= bytes.length && !isEnded) {
      let next = position + 8;
      let nextLength = length;
      for (let index = position; index < position + 8 && !isEnded; index++) {
        const code = bytes[index];
        if (code === LITERAL) {
          output[nextLength++] = words[next >> 2];
          output[nextLength++] = words[(next >> 2) + 1];
          next += 8;
        } else if (code === END) isEnded = true;
        else if (code !== PADDING) {
          output[nextLength++] = table[2 * code];
          output[nextLength++] = table[2 * code + 1];
        }
      }
      // The block's literals continue in the next chunk.
      if (next > bytes.length) {
        isEnded = false;
        break;
      }
      position = next;
      length = nextLength;
    }
    yield new Uint8Array(output.buffer, 0, 4 * length);
    if (isEnded) return;
    rest = bytes.subarray(position);
  }
}

/** Reads the index of a .zsav file's zlib blocks, from `reader`'s position. */
export async function openZlibBlocks(
  reader: BinaryReader,
  context: TaskContext,
): Promise<{ byteCount: number; readChunks(): AsyncGenerator<Uint8Array> }> {
  const [, trailerStart, trailerBytes] = await reader.readIntegers(3, 8);
  reader.seek(trailerStart);
  const trailer = await reader.readBytes(trailerBytes);
  const blocks: { start: number; byteCount: number; packedBytes: number }[] = [];
  for (let offset = ZLIB_TRAILER_BYTES; offset < trailer.length; offset += ZLIB_TRAILER_BYTES)
    blocks.push({
      start: reader.decodeUnsigned(trailer, offset + 8, 8),
      byteCount: createView(trailer).getUint32(offset + 16, reader.isLittleEndian),
      packedBytes: createView(trailer).getUint32(offset + 20, reader.isLittleEndian),
    });
  const byteCount = blocks.reduce((sum, block) => sum + block.byteCount, 0);
  checkUnpackedSize(reader.file.name, byteCount);

  async function* readChunks(): AsyncGenerator<Uint8Array> {
    for (const { start, byteCount: expectedCount, packedBytes } of blocks) {
      // A block is yielded once zlib has verified its checksum.
      const parts = [];
      let count = 0;
      for await (const part of context.threads.inflate(
        reader.readChunks(start, start + packedBytes),
        'deflate',
      )) {
        if ((count += part.length) > expectedCount)
          throw new RangeError(`a block exceeds ${expectedCount} bytes`);
        parts.push(part);
      }
      yield* parts;
    }
  }
  return { byteCount, readChunks };
}
