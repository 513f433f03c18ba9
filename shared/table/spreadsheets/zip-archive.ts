import { TextDecoder } from '@exodus/bytes/encoding-lite.js';
import {
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  type FileEntry,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import type { TaskContext } from '../../base/task-context';
import { checkUnpackedSize } from '../notices/size-limits';

/** Small enough that even a decompression bomb inflates to only some megabytes at a time. Tests vary it. */
export const inflateTuning = { chunkBytes: 65_536 };

const DEFLATED = 8;
const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0xff);

async function* splitIntoChunks(...parts: Uint8Array[]): AsyncGenerator<Uint8Array> {
  const { chunkBytes } = inflateTuning;
  for (const part of parts)
    for (let start = 0; start < part.length; start += chunkBytes)
      yield part.subarray(start, start + chunkBytes);
}

/** A zip archive of XML parts, subject to `limits.unpackedBytes`. Anything malformed throws an Error. */
export class ZipArchive {
  private readonly entriesByPath: Map<string, FileEntry>;

  private constructor(
    /** Names may repeat. */
    readonly entries: FileEntry[],
    private readonly name: string,
    private readonly context: TaskContext,
  ) {
    this.entriesByPath = new Map(entries.map((entry) => [entry.filename.toLowerCase(), entry]));
  }

  static async open(packed: Uint8Array, name: string, context: TaskContext): Promise<ZipArchive> {
    // Some writers' headers disagree in ways that spreadsheets ignore. The checksums still have to match.
    const options = { useWebWorkers: false, strictness: 'tolerant' } as const;
    const listed = await new ZipReader(new Uint8ArrayReader(packed), options).getEntries();
    checkUnpackedSize(
      name,
      listed.reduce((sum, entry) => sum + entry.uncompressedSize, 0),
    );
    return new ZipArchive(
      listed.flatMap((entry) => (entry.directory ? [] : entry)),
      name,
      context,
    );
  }

  /** Part names are case-insensitive. */
  has(path: string): boolean {
    return this.entriesByPath.has(path.toLowerCase());
  }

  /** A part, in chunks with arbitrary boundaries. Yields nothing if it is absent. */
  async *readByteChunks(path: string): AsyncGenerator<Uint8Array> {
    const entry = this.entriesByPath.get(path.toLowerCase());
    if (entry) yield* this.readEntry(entry);
  }

  async *readEntry(entry: FileEntry): AsyncGenerator<Uint8Array> {
    const { compressionMethod, crc32 = 0, uncompressedSize: size } = entry;
    // Framed as gzip, a part is unpacked and checked by the host's zlib, five times as fast as by zip.js.
    const isDeflated = compressionMethod === DEFLATED;
    const data = await entry.getData(new Uint8ArrayWriter(), {
      passThrough: isDeflated,
      checkCrc32: !isDeflated,
    });
    const trailer = new Uint8Array(Uint32Array.of(crc32, size).buffer);
    const chunks = isDeflated
      ? this.context.threads.inflate(splitIntoChunks(GZIP_HEADER, data, trailer), 'gzip')
      : splitIntoChunks(data);
    let count = 0;
    for await (const chunk of chunks) {
      if ((count += chunk.length) > size)
        throw new RangeError(`${entry.filename} exceeds its declared size of ${size} bytes`);
      yield chunk;
      await this.context.checkpoint(`Reading ${this.name}`, count / size);
    }
  }

  /** '' if the part is absent. */
  async readText(path: string): Promise<string> {
    let text = '';
    for await (const chunk of this.readElementChunks(path, '')) text += chunk;
    return text;
  }

  /** A part's text, in chunks that each end where an element named `element` does. */
  async *readElementChunks(path: string, element: string): AsyncGenerator<string> {
    const decoder = new TextDecoder();
    let text = '';
    for await (const chunk of this.readByteChunks(path)) {
      const decoded = decoder.decode(chunk, { stream: true });
      const closing = Math.max(decoded.lastIndexOf(`</${element}>`), decoded.lastIndexOf(`</x:${element}>`));
      if (closing >= 0) {
        const end = decoded.indexOf('>', closing) + 1;
        yield text + decoded.slice(0, end);
        text = decoded.slice(end);
      } else text += decoded;
    }
    yield text;
  }
}
