import { computed, type Ref, shallowRef, watch, type WritableComputedRef } from 'vue';
import { InputError, type Notice } from '#shared/base/notice';
import { trackChange } from '../state/workspace/pending-changes';

export interface Draft {
  /** The draft, or else the committed text. */
  text: WritableComputedRef<string>;
  isCommitted: Readonly<Ref<boolean>>;
  /** Why the draft was rejected. */
  error: Ref<Notice | null>;
  commit(): Promise<void>;
  discard(): void;
}

/**
 * Holds typed text until `apply` accepts it. A change of the committed text discards the draft.
 * @param apply throws an `InputError` to reject the text. It must change nothing once `isCurrent` returns false.
 */
export function useDraft(
  getCommitted: () => string,
  apply: (text: string, isCurrent: () => boolean) => Promise<void>,
): Draft {
  const draft = shallowRef<string | null>(null);
  const error = shallowRef<Notice | null>(null);
  let submitted: string | null = null;

  function setDraft(text: string | null): void {
    draft.value = text === getCommitted() ? null : text;
    error.value = submitted = null;
  }

  async function commit(): Promise<void> {
    const text = draft.value;
    if (text === null || text === submitted) return;
    submitted = text;
    const isCurrent = (): boolean => draft.value === text;
    try {
      await trackChange(apply(text, isCurrent));
      if (isCurrent()) setDraft(null);
    } catch (reason) {
      submitted = null;
      if (!(reason instanceof InputError)) throw reason;
      if (isCurrent()) error.value = reason.notice;
    }
  }

  const discard = (): void => setDraft(null);
  watch(getCommitted, discard);
  return {
    text: computed({ get: () => draft.value ?? getCommitted(), set: setDraft }),
    isCommitted: computed(() => draft.value === null),
    error,
    commit,
    discard,
  };
}
