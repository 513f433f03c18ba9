import { createStore, del, get, keys, set } from 'idb-keyval';
import type { ByteChunks } from '#shared/base/files';
import { InputError } from '#shared/base/notice';
import { type Cipher, createCipher } from '../cipher';

/**
 * Each tab stores its unsaved work in a record on which it holds a lock, so an unlocked record was left by a tab
 * that has closed. All pages opened from disk share the database: records are encrypted, and named by the cipher's id.
 */
export class BrowserRecovery {
  private readonly store = createStore('slopewise', 'unsaved-work');
  /** Null where the browser has no locks or no cryptography, as on a page served without HTTPS. */
  private readonly tab: Promise<{ cipher: Cipher; record: string } | null>;
  private offeredRecord?: string;

  constructor(pageKey: string) {
    this.tab = createCipher(pageKey, location.pathname)
      .then(async (cipher) => {
        const record = `${cipher.id} ${Date.now()} ${Math.random()}`;
        await new Promise<void>((resolve, reject) => {
          navigator.locks.request(record, () => new Promise(() => resolve())).catch(reject);
        });
        return { cipher, record };
      })
      .catch(() => null);
  }

  async write(chunks: ByteChunks): Promise<void> {
    const tab = await this.tab;
    if (!tab) throw new InputError('cannot-write', 'The browser gives this page no storage.');
    const encrypted: Blob[] = [];
    for await (const chunk of chunks) encrypted.push(await tab.cipher.encrypt(chunk));
    await set(tab.record, encrypted, this.store);
  }

  async discard(): Promise<void> {
    await this.deleteRecord((await this.tab)?.record);
  }

  /** The newest workbook that this page left behind. A chunk that fails authentication is omitted, so it reads as damaged. */
  async readAbandoned(): Promise<Blob | null> {
    const tab = await this.tab;
    if (!tab) return null;
    const records = await this.listRecords().catch(() => []);
    const { held = [] } = await navigator.locks.query();
    const findAbandoned = (prefix: string): string | undefined =>
      records.findLast(
        (record) => record.replace(/ \d+ \S+$/, '') === prefix && !held.some(({ name }) => name === record),
      );
    // The first release stored one plain blob, under the page's path.
    this.offeredRecord = findAbandoned(tab.cipher.id) ?? findAbandoned(location.pathname);
    const stored = this.offeredRecord && (await get<Blob | Blob[]>(this.offeredRecord, this.store));
    if (!stored) return null;
    if (stored instanceof Blob) return new Blob([await stored.arrayBuffer()]);
    const chunks: Blob[] = [];
    for (const chunk of stored) chunks.push(await tab.cipher.decrypt(chunk).catch(() => new Blob()));
    return new Blob(chunks);
  }

  discardAbandoned(): Promise<void> {
    return this.deleteRecord(this.offeredRecord);
  }

  private async listRecords(): Promise<string[]> {
    return (await keys(this.store)).map(String);
  }

  private async deleteRecord(record?: string): Promise<void> {
    try {
      if (record) await del(record, this.store);
    } catch {
      // Storage is denied, so the record was never written.
    }
  }
}
