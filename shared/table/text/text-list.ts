import { decodeText } from './encoding';

const BLOCK_TEXTS = 256;

/** Typed arrays lie outside the garbage-collected heap, which many long-lived strings would make grow by far more than their size. */
export const packTexts = (texts: string[]): Uint8Array => new TextEncoder().encode(texts.join('\0'));

export const unpackTexts = (bytes: Uint8Array): string[] => decodeText(bytes).split('\0');

/** A list of texts without NULs, in a fraction of the memory that a string for each would take. */
export class TextList {
  length = 0;
  private readonly blocks: Uint8Array[] = [];
  private pendingTexts: string[] = [];
  private decodedBlock = { block: -1, texts: [] as string[] };

  /** Returns the text's index. */
  add(text: string): number {
    if (this.pendingTexts.push(text) === BLOCK_TEXTS) {
      this.blocks.push(packTexts(this.pendingTexts));
      this.pendingTexts = [];
    }
    return this.length++;
  }

  at(index: number): string {
    const block = Math.floor(index / BLOCK_TEXTS);
    if (block === this.blocks.length) return this.pendingTexts[index % BLOCK_TEXTS];
    if (block !== this.decodedBlock.block)
      this.decodedBlock = { block, texts: unpackTexts(this.blocks[block]) };
    return this.decodedBlock.texts[index % BLOCK_TEXTS];
  }

  /** Above `maxCopiedCount` texts, a read-only proxy that decodes each text on access. */
  toArray(maxCopiedCount: number): string[] {
    if (this.length <= maxCopiedCount)
      return Array.from({ length: this.length }, (_, index) => this.at(index));
    const isIndex = (key: string | symbol): boolean =>
      typeof key === 'string' && /^\d+$/.test(key) && Number(key) < this.length;
    return new Proxy<string[]>([], {
      has: (array, key) => isIndex(key) || key in array,
      get: (array, key) =>
        isIndex(key) ? this.at(Number(key)) : key === 'length' ? this.length : Reflect.get(array, key),
      set: () => false,
    });
  }
}
