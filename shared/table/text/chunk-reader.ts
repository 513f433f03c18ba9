import type { Threads } from '../../base/threads';
import { limits } from '../../base/limits';
import type { TextBytes } from './encoding';
import { findCompleteLinesEnd } from './records';

/** A reusable buffer for one chunk. `cells` overlaps `bytes`. */
interface Slot {
  bytes: Uint8Array;
  cells: Float64Array;
}

/** Complete lines of a file, in shared memory. */
export interface TextChunk {
  slot: Slot;
  start: number;
  end: number;
  /** Where `start` is in the file. */
  position: number;
  isLast: boolean;
}

/** Prefetches several blocks of a file concurrently, and splits them at line breaks. */
export class ChunkReader {
  private readonly reads: Promise<{ slot: Slot; position: number; length: number }>[] = [];
  /** Bytes reserved before each block for an unfinished line, and for an unfinished record before that. */
  private readonly prefixBytes: number;
  private unfinishedLine: Uint8Array = new Uint8Array(0);

  constructor(
    private readonly text: TextBytes,
    private position: number,
    private readonly chunkBytes: number,
    threads: Threads,
    slotCount: number,
  ) {
    const size = text.size - position;
    const length = Math.min(size, chunkBytes);
    this.prefixBytes = size > chunkBytes ? Math.min(size, 2 * limits.lineBytes + 4) : 0;
    const cellsStart = 8 * Math.floor(this.prefixBytes / 8);
    for (let count = 0; count < slotCount && this.position < text.size; count++) {
      const buffer = threads.allocate(cellsStart + 8 + 8 * Math.ceil(length * 0.6));
      this.startRead({
        bytes: new Uint8Array(buffer, 0, this.prefixBytes + length),
        cells: new Float64Array(buffer, cellsStart),
      });
    }
  }

  get hasNext(): boolean {
    return this.reads.length > 0;
  }

  /** A line over `limits.lineBytes` is truncated and ends the input, so that the scanner reports it. */
  async next(): Promise<TextChunk> {
    const { slot, position, length } = await this.reads.shift()!;
    const start = this.prefixBytes - this.unfinishedLine.length;
    slot.bytes.set(this.unfinishedLine, start);
    const bytes = slot.bytes.subarray(start, this.prefixBytes + length);
    const linesEnd = findCompleteLinesEnd(bytes);
    const atEnd = position + length >= this.text.size || length < this.chunkBytes;
    const isLast = atEnd || bytes.length - linesEnd > limits.lineBytes + 1;
    const chunk = { slot, start, position: position - this.unfinishedLine.length, isLast };
    this.unfinishedLine = isLast ? new Uint8Array(0) : bytes.slice(linesEnd);
    return { ...chunk, end: start + (isLast ? bytes.length : linesEnd) };
  }

  /** A chunk that has been scanned, read again from `extra` bytes earlier. */
  async rereadChunk(chunk: TextChunk, extra: number): Promise<TextChunk> {
    const longer = { ...chunk, start: chunk.start - extra, position: chunk.position - extra };
    await this.text.read(longer.position, getChunkBytes(longer));
    return longer;
  }

  /** Reuses a finished chunk's slot for the next read. */
  release({ slot }: TextChunk): void {
    if (this.position < this.text.size) this.startRead(slot);
  }

  private startRead(slot: Slot): void {
    const { position } = this;
    this.position += this.chunkBytes;
    const target = slot.bytes.subarray(this.prefixBytes, this.prefixBytes + this.text.size - position);
    const read = this.text.read(position, target).then((length) => ({ slot, position, length }));
    // The rejection surfaces when `next` awaits this read, unless the scan has ended before.
    read.catch(() => {});
    this.reads.push(read);
  }
}

export const getChunkBytes = ({ slot, start, end }: TextChunk): Uint8Array => slot.bytes.subarray(start, end);
