import { computed, onScopeDispose, type Ref, shallowRef, watch } from 'vue';
import { type Notice, InputError } from '#shared/base/notice';
import { CancelledError } from '#shared/base/task-context';
import type { QueryResponse, QueryName, QueryRequest } from '#shared/engine/protocol';
import { runQuery } from './engine-client';
import { documentId } from '../workspace/workspace';

export interface QueryStatus {
  /** The error of the latest request, or null. */
  error: Readonly<Ref<Notice | null>>;
  /** True until the latest request has a reply; `data` may be stale meanwhile. */
  pending: Readonly<Ref<boolean>>;
}

export interface Query<Name extends QueryName> extends QueryStatus {
  data: Readonly<Ref<QueryResponse<Name> | null>>;
  /** The request that produced `data`. */
  dataRequest: Readonly<Ref<QueryRequest<Name> | null>>;
}

/** A superseded request younger than this may finish, so that a drag with slow queries still renders frames. */
const ABORT_GRACE_MS = 120;

const cancelledNotice: Notice = {
  code: 'cancelled',
  severity: 'info',
  message: 'The calculation was cancelled.',
};
const resumeCount = shallowRef(0);

/** Re-sends every query that the user cancelled. */
export function resumeQueries(): void {
  resumeCount.value++;
}

/**
 * Runs query `name` whenever the reactive request changes; a null request sends nothing. At most one request
 * is in flight, and only the latest of those made meanwhile is sent next.
 * @param isLong whether a request is known to be too long to be worth finishing once it is superseded.
 */
export function useQuery<Name extends QueryName>(
  name: Name,
  request: () => QueryRequest<Name> | null,
  isLong?: (request: QueryRequest<Name>) => boolean,
): Query<Name> {
  const result = shallowRef<{ request: QueryRequest<Name>; data: QueryResponse<Name> } | null>(null);
  const errorNotice = shallowRef<Notice | null>(null);
  const pending = shallowRef(false);
  let latest: { json: string; documentId: number } | null = null;
  let inFlight: { controller: AbortController; abortTime: number } | null = null;

  async function sendLatestRequest(): Promise<void> {
    const sent = latest!;
    // Parsing the JSON strips Vue proxies, which structured cloning rejects.
    const rawRequest = JSON.parse(sent.json) as QueryRequest<Name>;
    inFlight = {
      controller: new AbortController(),
      abortTime: performance.now() + (isLong?.(rawRequest) ? 0 : ABORT_GRACE_MS),
    };
    try {
      const data = await runQuery(name, rawRequest, inFlight.controller.signal);
      if (latest?.documentId !== sent.documentId) return;
      result.value = { request: rawRequest, data };
      errorNotice.value = null;
    } catch (error) {
      if (!(error instanceof InputError || error instanceof CancelledError)) throw error;
      if (latest !== sent) return;
      result.value = null;
      errorNotice.value = error instanceof InputError ? error.notice : cancelledNotice;
    } finally {
      inFlight = null;
      if (latest && latest !== sent) void sendLatestRequest();
      else pending.value = false;
    }
  }

  function setRequest(json: string | null): void {
    const document = documentId.value;
    if (json === null || latest?.documentId !== document) result.value = errorNotice.value = null;
    latest = json === null ? null : { json, documentId: document };
    pending.value = latest !== null;
    if (inFlight) {
      const { controller, abortTime } = inFlight;
      setTimeout(() => controller.abort(), latest ? abortTime - performance.now() : 0);
    } else if (latest) void sendLatestRequest();
  }

  const json = computed(() => {
    const current = request();
    return current === null ? null : JSON.stringify(current);
  });
  watch([json, documentId], () => setRequest(json.value), { immediate: true });
  watch(resumeCount, () => errorNotice.value === cancelledNotice && setRequest(json.value));
  onScopeDispose(() => setRequest(null));

  return {
    data: computed(() => result.value?.data ?? null),
    dataRequest: computed(() => result.value?.request ?? null),
    error: errorNotice,
    pending,
  };
}
