import { type ByteChunks, type FileRef, type Files, hasWorkbookExtension } from '#shared/base/files';
import { InputError } from '#shared/base/notice';
import { SMALL_FILE_BYTES, createFileAccessError } from '#shared/platform/file-rules';

/** A download may start some time after the click. */
const DOWNLOAD_LINK_MS = 60_000;

const writeFailureCauses: Record<string, string> = {
  QuotaExceededError: 'the disk, or the browser’s storage quota, is full',
  NotAllowedError: 'the browser did not get permission',
  SecurityError: 'the browser did not get permission',
  NotFoundError: 'its folder is no longer there',
  NoModificationAllowedError: 'it is read-only, or another program has it open',
};

interface Entry {
  content?: Blob;
  write?(chunks: ByteChunks): Promise<void>;
  hasChanged?(): Promise<boolean>;
}

async function downloadFile(name: string, chunks: ByteChunks): Promise<void> {
  const blobs: Blob[] = [];
  for await (const chunk of chunks) blobs.push(new Blob([chunk as BlobPart]));
  // With this type the browser keeps the name's extension as it is.
  const href = URL.createObjectURL(new Blob(blobs, { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LINK_MS);
}

/** `version` is the file as it was opened. The browser writes to a swap file, which replaces it on `close`. */
function createHandleEntry(handle: FileSystemFileHandle, version?: File): Entry {
  const readVersion = (): Promise<File | undefined> => handle.getFile().catch(() => undefined);
  return {
    async write(chunks) {
      const stream = await handle.createWritable();
      try {
        for await (const chunk of chunks) await stream.write(chunk as BufferSource);
      } catch (error) {
        await stream.abort();
        throw error;
      }
      await stream.close();
      version = await readVersion();
    },
    async hasChanged() {
      const current = await readVersion();
      return !!current && !!version && current.lastModified !== version.lastModified;
    },
  };
}

/** The engine's `Files` in a browser. */
export class BrowserFiles implements Files {
  private readonly entries = new Map<string, Entry>();
  private fileCount = 0;

  add(name: string, entry: Entry, writeMode?: FileRef['writeMode']): FileRef {
    const id = `file-${this.fileCount++}`;
    this.entries.set(id, entry);
    return { id, name, size: entry.content?.size ?? 0, ...(writeMode && { writeMode }) };
  }

  addTarget(name: string, handle?: FileSystemFileHandle): FileRef {
    if (handle) return this.add(handle.name, createHandleEntry(handle), 'in-place');
    return this.add(name, { write: (chunks) => downloadFile(name, chunks) }, 'download');
  }

  /** Copies the file into the browser's blob storage, so that later changes on disk do not affect it. */
  async open(source: File | FileSystemFileHandle): Promise<FileRef> {
    try {
      const file = source instanceof File ? source : await source.getFile();
      const content = await new Response(file.stream()).blob();
      if (source instanceof File || !hasWorkbookExtension(file.name)) return this.add(file.name, { content });
      return this.add(file.name, { content, ...createHandleEntry(source, file) }, 'in-place');
    } catch {
      const cause = 'it is a folder, is no longer there, or is more than the browser can hold';
      throw new InputError('cannot-read', `Cannot read ${source.name}: ${cause}.`);
    }
  }

  releaseCopy(file: FileRef): void {
    if (file.size > SMALL_FILE_BYTES) this.entries.delete(file.id);
  }

  async hasChanged(file: FileRef): Promise<boolean> {
    return this.entries.get(file.id)?.hasChanged?.() ?? false;
  }

  async read(file: FileRef, position: number, target: Uint8Array): Promise<number> {
    const content = this.entries.get(file.id)?.content;
    if (!content) throw createFileAccessError(file);
    const bytes = new Uint8Array(await content.slice(position, position + target.length).arrayBuffer());
    target.set(bytes);
    return bytes.length;
  }

  async store(name: string, bytes: Uint8Array): Promise<FileRef> {
    return this.add(name, { content: new Blob([bytes as BlobPart]) });
  }

  async write(file: FileRef, chunks: ByteChunks): Promise<void> {
    const write = this.entries.get(file.id)?.write;
    if (!write) throw createFileAccessError(file);
    await write(chunks).catch((error: unknown) => {
      if (!(error instanceof DOMException)) throw error;
      const cause = writeFailureCauses[error.name] ?? error.message.replace(/\.$/, '');
      throw new InputError('cannot-write', `Cannot write ${file.name}: ${cause}.`);
    });
  }
}
