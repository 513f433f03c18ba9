/**
 * Keeps the work that a student has not handed in, in case the window closes. All pages opened from disk share the
 * database, so a draft is encrypted and named by a key that needs both the hand-out and the student's ID.
 */
import { createStore, del, get, set } from 'idb-keyval';
import type { Lesson } from '#shared/documents/lesson/lesson';
import { normaliseStudentId } from '#shared/documents/submission/student-id';
import { createCipher } from '../../platform/cipher';
import type { LessonProgress } from './lesson-progress';

/** Each method rejects where the page has no storage or no cryptography. */
export interface DraftStore {
  read(): Promise<LessonProgress | undefined>;
  /** Null deletes the draft. Writes complete in the order of the calls. */
  write(progress: LessonProgress | null): Promise<void>;
}

export function createDraftStore({ id, title }: Lesson, studentId: string): DraftStore {
  const store = createStore('slopewise-drafts', 'drafts');
  const pendingCipher = createCipher(id ?? title, normaliseStudentId(studentId));
  let writeQueue: Promise<unknown> = Promise.resolve();

  async function writeDraft(progress: LessonProgress | null): Promise<void> {
    const cipher = await pendingCipher;
    if (!progress) return del(cipher.id, store);
    await set(cipher.id, await cipher.encrypt(new TextEncoder().encode(JSON.stringify(progress))), store);
  }
  return {
    async read() {
      const cipher = await pendingCipher;
      const encrypted = await get<Blob>(cipher.id, store);
      return encrypted && JSON.parse(await (await cipher.decrypt(encrypted)).text());
    },
    write(progress) {
      const result = writeQueue.then(() => writeDraft(progress));
      writeQueue = result.catch(() => {});
      return result;
    },
  };
}
