import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { readBytes, type Files } from '../../base/files';
import { InputError } from '../../base/notice';
import { quoteExcerpt } from '../notices/message-parts';
import type { ImportMetadata } from '../import-metadata';

/** UTF-8 without a byte-order mark, which is what the scanner reads. */
export interface TextBytes {
  size: number;
  /** What the file itself is written in. */
  encoding: string;
  read(position: number, target: Uint8Array): Promise<number>;
}

let decoder: InstanceType<typeof TextDecoder> | undefined;

export const decodeText = (bytes: Uint8Array): string => (decoder ??= new TextDecoder()).decode(bytes);

export function createMemoryText(bytes: Uint8Array, encoding = 'utf-8'): TextBytes {
  return {
    size: bytes.length,
    encoding,
    async read(position, target) {
      const part = bytes.subarray(position, position + target.length);
      target.set(part);
      return part.length;
    },
  };
}

export async function readRange(text: TextBytes, start: number, length: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(Math.max(0, Math.min(length, text.size - start)));
  return bytes.subarray(0, await text.read(start, bytes));
}

function parseEncoding(name: string): string {
  const encoding = normalizeEncoding(name);
  if (encoding && encoding !== 'replacement') return encoding;
  throw new InputError(
    'unknown-encoding',
    `${quoteExcerpt(name)} is not an encoding. Try utf-8, windows-1252 or utf-16le.`,
  );
}

/** For the strings of a binary file. `encoding` is the canonical form of `name`. */
export async function createDecoder(
  name: string,
): Promise<{ encoding: string; decode(bytes: Uint8Array): string }> {
  const encoding = parseEncoding(name);
  if (encoding === 'utf-8') return { encoding, decode: decodeText };
  const textDecoder = new (await import('@exodus/bytes/encoding.js')).TextDecoder(encoding);
  return { encoding, decode: (bytes) => textDecoder.decode(bytes) };
}

/** UTF-8, unless a byte-order mark in `head` or the user's setting says otherwise. */
export async function openText(
  files: Files,
  { file, options, plan }: ImportMetadata,
  head: Uint8Array,
): Promise<TextBytes> {
  const bomEncoding = getBOMEncoding(head);
  const encoding = bomEncoding ?? parseEncoding(plan?.text?.encoding ?? options.encoding ?? 'utf-8');
  if (encoding === 'utf-8') {
    const start = bomEncoding ? 3 : 0;
    return {
      size: file.size - start,
      encoding,
      read: (position, target) => files.read(file, start + position, target),
    };
  }
  // The full build has the East Asian tables, and is slow to load.
  const { legacyHookDecode } = await import('@exodus/bytes/encoding.js');
  return createMemoryText(
    new TextEncoder().encode(legacyHookDecode(await readBytes(files, file), encoding)),
    encoding,
  );
}
