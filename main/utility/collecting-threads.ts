import { NodeThreads } from '../node/node-threads';

const IDLE_TIMEOUT_MS = 1000;
const COLLECTION_INTERVAL_BYTES = 256 * 2 ** 20;
/** Below this, a collection could free too little memory to justify its pause. */
const MIN_COLLECTED_BYTES = 16 * 2 ** 20;

/**
 * Threads for a long-lived engine. V8 does not count shared memory when it decides to collect garbage,
 * so without explicit collections it would retain every table that was ever opened.
 */
export class CollectingThreads extends NodeThreads {
  private allocatedBytes = 0;
  private collectedAtBytes = 0;
  private idleTimer?: NodeJS.Timeout;

  override allocate(byteLength: number): ArrayBufferLike {
    this.allocatedBytes += byteLength;
    if (this.allocatedBytes - this.collectedAtBytes > COLLECTION_INTERVAL_BYTES) {
      this.collectedAtBytes = this.allocatedBytes;
      this.collectGarbage();
    }
    this.collectWhenIdle();
    return super.allocate(byteLength);
  }

  /** Any request may have dropped a table. */
  collectWhenIdle(): void {
    if (this.allocatedBytes < MIN_COLLECTED_BYTES) return;
    this.idleTimer = this.idleTimer?.refresh() ?? setTimeout(() => this.collectGarbage(), IDLE_TIMEOUT_MS);
  }
}
