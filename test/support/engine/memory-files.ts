import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { Session } from '#shared/engine/session';

/** The engine's `Files`, held in memory. */
export class MemoryFiles {
  contents = new Map();

  add(name, content = '') {
    const bytes = Buffer.from(content);
    const file = { id: String(this.contents.size), name, size: bytes.length };
    this.contents.set(file.id, bytes);
    return file;
  }

  async store(name, bytes) {
    return this.add(name, bytes);
  }

  async read(file, position, target) {
    const chunk = this.contents.get(file.id).subarray(position, position + target.length);
    target.set(chunk);
    return chunk.length;
  }

  async write(file, chunks) {
    const buffers = [];
    for await (const chunk of chunks) buffers.push(Buffer.from(chunk));
    this.contents.set(file.id, Buffer.concat(buffers));
  }
}

/** A session and the DataSpec for `{ name: content }`. */
export function openContents(contents, options = {}) {
  const files = new MemoryFiles();
  const sources = Object.entries(contents).map(([name, content]) => ({
    file: files.add(name, content),
    options,
  }));
  return { files, session: new Session(files), data: { sources, edits: [] } };
}

export const openPaths = (paths, options = {}) =>
  openContents(Object.fromEntries(paths.map((path) => [basename(path), readFileSync(path)])), options);
