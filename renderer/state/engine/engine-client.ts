import { type BirpcReturn, createBirpc } from 'birpc';
import { computed, shallowReactive } from 'vue';
import { InputError } from '#shared/base/notice';
import { CancelledError, type Progress } from '#shared/base/task-context';
import type { EnginePort } from '#shared/engine/rpc';
import type {
  QueryResponse,
  EngineCalls,
  PageCalls,
  QueryName,
  Reply,
  QueryRequest,
} from '#shared/engine/protocol';
import { platform } from '../../platform/platform';
import { setupBusyAttribute, useBusy } from '../busy';
import { showToast } from '../notifications';

interface PendingRequest {
  name: QueryName;
  request: unknown;
  /** The number of engine processes that the request was sent to. */
  attemptCount: number;
  isCancelled: boolean;
  isSlow: boolean;
  progress: Progress | null;
  settle(reply: Reply<unknown>): void;
}

/** A request that was pending in this many engine crashes is assumed to cause them, and is rejected. */
const MAX_ATTEMPTS = 3;
const SLOW_THRESHOLD_MS = 250;
const CANCEL_TIMEOUT_MS = 2000;

const pendingRequests = shallowReactive(new Map<number, PendingRequest>());
let engine: BirpcReturn<EngineCalls, PageCalls> | null = null;
let lastRequestId = 0;
let isRestartRequested = false;

export const hasPendingRequest = computed(() => pendingRequests.size > 0);
export const hasSlowRequest = computed(() =>
  [...pendingRequests.values()].some((pendingRequest) => pendingRequest.isSlow),
);
export const currentProgress = computed(
  () => [...pendingRequests.values()].find((pendingRequest) => pendingRequest.progress)?.progress ?? null,
);

function sendRequest(requestId: number, pendingRequest: PendingRequest): void {
  if (!engine) return;
  pendingRequest.attemptCount++;
  void engine.runQuery(requestId, pendingRequest.name, pendingRequest.request).then(pendingRequest.settle);
}

function cancelRequest(requestId: number): void {
  const pendingRequest = pendingRequests.get(requestId);
  if (!pendingRequest) return;
  pendingRequest.isCancelled = true;
  void engine?.cancel(requestId);
}

function onEngineConnect(port: EnginePort): void {
  if (engine && !isRestartRequested) {
    const message =
      'The process that does the calculations stopped, and has been restarted. Your work is intact.';
    showToast({ code: 'engine-restarted', severity: 'warning', message });
  }
  isRestartRequested = false;
  const calls: PageCalls = {
    reportProgress(requestId, report) {
      const pendingRequest = pendingRequests.get(requestId);
      if (pendingRequest) pendingRequest.progress = report;
    },
  };
  engine = createBirpc<EngineCalls, PageCalls>(calls, {
    post: (message) => port.post(message),
    on: (receive) => port.on(receive),
    eventNames: ['cancel'],
    timeout: -1,
  });
  for (const [requestId, pendingRequest] of [...pendingRequests]) {
    if (pendingRequest.isCancelled) pendingRequest.settle({ outcome: 'cancelled' });
    else if (pendingRequest.attemptCount < MAX_ATTEMPTS) sendRequest(requestId, pendingRequest);
    else {
      const message = 'The calculation stopped each time it was tried. The computer may be short of memory.';
      pendingRequest.settle({
        outcome: 'rejected',
        notice: { code: 'engine-died', severity: 'error', message },
      });
    }
  }
}

export function setupEngine(): void {
  platform.connectEngine(onEngineConnect);
  useBusy(() => hasPendingRequest.value);
  setupBusyAttribute();
}

/** Sends one query to the engine. Rejects with `InputError` or `CancelledError`. */
export function runQuery<Name extends QueryName>(
  name: Name,
  request: QueryRequest<Name>,
  signal?: AbortSignal,
): Promise<QueryResponse<Name>> {
  const requestId = ++lastRequestId;
  signal?.addEventListener('abort', () => cancelRequest(requestId));
  return new Promise((resolve, reject) => {
    const settle = (reply: Reply<unknown>): void => {
      pendingRequests.delete(requestId);
      clearTimeout(slowTimer);
      if (reply.outcome === 'fulfilled') resolve(reply.response as QueryResponse<Name>);
      else if (reply.outcome === 'cancelled') reject(new CancelledError());
      else
        reject(
          Object.assign(new InputError(reply.notice.code, reply.notice.message), { notice: reply.notice }),
        );
    };
    const pendingRequest = shallowReactive<PendingRequest>({
      name,
      request,
      attemptCount: 0,
      isCancelled: false,
      isSlow: false,
      progress: null,
      settle,
    });
    const slowTimer = setTimeout(() => (pendingRequest.isSlow = true), SLOW_THRESHOLD_MS);
    pendingRequests.set(requestId, pendingRequest);
    sendRequest(requestId, pendingRequest);
  });
}

/** Cancels every pending request, and restarts an engine that has not replied within `CANCEL_TIMEOUT_MS`. */
export function cancelAllRequests(): void {
  const requestIds = [...pendingRequests.keys()];
  requestIds.forEach(cancelRequest);
  setTimeout(() => {
    if (!requestIds.some((requestId) => pendingRequests.has(requestId))) return;
    isRestartRequested = true;
    platform.restartEngine();
  }, CANCEL_TIMEOUT_MS);
}
