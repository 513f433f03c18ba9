import { shallowRef } from 'vue';
import { useBusy } from '../state/busy';

const pendingCount = shallowRef(0);
useBusy(() => pendingCount.value > 0);

/** Counts the page as busy until `call`, a request to its host, has settled. */
export async function trackHostCall<Result>(call: Promise<Result>): Promise<Result> {
  // Deferred, so that an effect that makes the call does not depend on the count.
  queueMicrotask(() => pendingCount.value++);
  try {
    return await call;
  } finally {
    pendingCount.value--;
  }
}
