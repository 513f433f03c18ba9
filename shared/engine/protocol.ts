import type { Notice } from '../base/notice';
import type { Progress } from '../base/task-context';
import type * as queries from './queries';

type Queries = typeof queries;
export type QueryName = keyof Queries;
export type QueryRequest<Name extends QueryName> = Parameters<Queries[Name]>[1];
export type QueryResponse<Name extends QueryName> = Awaited<ReturnType<Queries[Name]>>;

export type Reply<Response> =
  | { outcome: 'fulfilled'; response: Response }
  | { outcome: 'rejected'; notice: Notice }
  | { outcome: 'cancelled' };

/** What a page calls on the engine. The caller assigns each `requestId`. */
export interface EngineCalls {
  runQuery(requestId: number, name: QueryName, request: unknown): Promise<Reply<unknown>>;
  cancel(requestId: number): void;
}

/** What the engine calls on a page. */
export interface PageCalls {
  reportProgress(requestId: number, progress: Progress): void;
}
