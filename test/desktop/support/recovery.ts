import { globSync } from 'node:fs';
import { join } from 'node:path';

/** The browser's stored work as any local page can read it: each record's name and its bytes as text. */
export const readStoredRecords = (page) =>
  page.evaluate(async () => {
    const waitForRequest = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const store = (await waitForRequest(indexedDB.open('slopewise')))
      .transaction('unsaved-work')
      .objectStore('unsaved-work');
    const [names, values] = await Promise.all([
      waitForRequest(store.getAllKeys()),
      waitForRequest(store.getAll()),
    ]);
    const readStart = (value) => new Blob([value].flat()).slice(0, 100_000).text();
    return Promise.all(names.map(async (name, index) => `${name} ${await readStart(values[index])}`));
  });

export async function countRecoveryCopies({ edition, page, directory }) {
  if (edition === 'web') return (await readStoredRecords(page)).length;
  return globSync(join(directory, 'user-data/recovery/*.slopewise')).length;
}
