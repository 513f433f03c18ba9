import type { Files } from '../base/files';
import { InputError } from '../base/notice';
import { ProgressTracker } from '../base/progress-tracker';
import type { Threads } from '../base/threads';
import { CancelledError, type TaskContext } from '../base/task-context';
import { connectRpc, type EnginePort } from './rpc';
import type { EngineCalls, PageCalls, Reply } from './protocol';
import * as queries from './queries';
import { Session } from './session';

export interface EngineHost {
  files: Files;
  threads: Threads;
  /** Resolves after the pending messages have been handled. */
  yieldToEventLoop(): Promise<void>;
}

type Query = (session: Session, request: unknown, context: TaskContext) => Promise<unknown>;

const TIME_SLICE_MS = 6;
const PROGRESS_INTERVAL_MS = 100;

function createErrorReply(error: unknown): Reply<never> {
  if (error instanceof CancelledError) return { outcome: 'cancelled' };
  if (error instanceof InputError) return { outcome: 'rejected', notice: error.notice };
  const message = `Slopewise met an internal error: ${error instanceof Error ? error.message : String(error)}`;
  return { outcome: 'rejected', notice: { code: 'internal-error', severity: 'error', message } };
}

/** Serves a page's queries in time slices, between which cancellations are handled. */
export function serveEngine(host: EngineHost, port: EnginePort): void {
  const session = new Session(host.files);
  const activeRequestIds = new Set<number>();
  let sliceStart = 0;

  function createContext(requestId: number): TaskContext {
    const tracker = new ProgressTracker();
    let reportedAt = performance.now();
    return {
      threads: host.threads,
      async checkpoint(label, fraction) {
        tracker.update(label, fraction);
        const now = performance.now();
        if (now - reportedAt > PROGRESS_INTERVAL_MS) {
          reportedAt = now;
          void page.reportProgress.asEvent(requestId, tracker.read());
        }
        if (now - sliceStart > TIME_SLICE_MS) {
          await host.yieldToEventLoop();
          sliceStart = performance.now();
        }
        if (!activeRequestIds.has(requestId)) throw new CancelledError();
      },
    };
  }

  const calls: EngineCalls = {
    async runQuery(requestId, name, request) {
      if (activeRequestIds.size === 0) sliceStart = performance.now();
      activeRequestIds.add(requestId);
      try {
        const query = (queries as Record<string, unknown>)[name] as Query;
        return { outcome: 'fulfilled', response: await query(session, request, createContext(requestId)) };
      } catch (error) {
        return createErrorReply(error);
      } finally {
        activeRequestIds.delete(requestId);
      }
    },
    cancel: (requestId) => void activeRequestIds.delete(requestId),
  };
  const page = connectRpc<PageCalls, EngineCalls>(calls, port);
}
