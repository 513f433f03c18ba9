import { concatBytes } from '../../base/concat-bytes';
import type { Threads } from '../../base/threads';

/** Reusable memory that collects bytes for another thread. */
export class TextBuffer {
  private length = 0;
  private bytes: Uint8Array = new Uint8Array(0);
  private sharedBytes: Uint8Array = new Uint8Array(0);

  constructor(private readonly threads: Threads) {}

  append(part: Uint8Array): void {
    const end = this.length + part.length;
    if (end > this.bytes.length) this.bytes = concatBytes([this.bytes, new Uint8Array(end)]);
    this.bytes.set(part, this.length);
    this.length = end;
  }

  /** Moves the contents to shared memory, in one aligned copy: V8 makes any other byte by byte. */
  flush(): Uint8Array {
    const { bytes, length } = this;
    if (length > this.sharedBytes.length)
      this.sharedBytes = new Uint8Array(this.threads.allocate(bytes.length));
    this.sharedBytes.set(bytes.subarray(0, length));
    this.length = 0;
    return this.sharedBytes.subarray(0, length);
  }
}
