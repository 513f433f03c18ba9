import type { Files } from '../base/files';
import { ResultCache } from './result-cache';

/** Names one kind of result that a session caches. Declare it once, beside the code that computes it. */
export interface CacheKind<Value> {
  capacity: number;
  /** Never set: it carries the type. */
  value?: Value;
}

/**
 * What queries share. Every request carries all that its response depends on, so a session holds
 * only cached results, and a new one can replace one that crashed.
 */
export class Session {
  private readonly caches = new Map<CacheKind<unknown>, ResultCache<unknown>>();
  private sourcesKey = '';

  constructor(readonly files: Files) {}

  getCache<Value>(kind: CacheKind<Value>): ResultCache<Value> {
    if (!this.caches.has(kind)) this.caches.set(kind, new ResultCache(kind.capacity));
    return this.caches.get(kind) as ResultCache<Value>;
  }

  /** Cached results retain their table, so they are evicted when `sources` changes. */
  setSources(sources: unknown): void {
    const key = JSON.stringify(sources);
    if (key !== this.sourcesKey) this.caches.forEach((cache) => cache.clear());
    this.sourcesKey = key;
  }
}
