import { CancelledError, type TaskContext } from '../base/task-context';

interface Entry<Value> {
  result: Promise<Value>;
  /** Set once `result` has resolved. */
  value?: Value;
  /** The requests that await the result. The computation is cancelled when none is left. */
  subscribers: Map<symbol, { context: TaskContext; reject: (reason: unknown) => void }>;
}

/** An LRU cache of results, in which concurrent requests for one key share a computation. */
export class ResultCache<Value> {
  private readonly entries = new Map<string, Entry<Value>>();

  constructor(private readonly capacity: number) {}

  get(
    request: unknown,
    context: TaskContext,
    compute: (context: TaskContext) => Promise<Value>,
  ): Promise<Value> {
    const key = JSON.stringify(request);
    const entry = this.entries.get(key) ?? this.start(key, context, compute);
    this.entries.delete(key);
    this.entries.set(key, entry);
    if (this.entries.size > this.capacity) this.entries.delete(this.entries.keys().next().value!);

    const subscriberId = Symbol();
    return new Promise<Value>((resolve, reject) => {
      entry.subscribers.set(subscriberId, { context, reject });
      entry.result.then(resolve, reject).finally(() => entry.subscribers.delete(subscriberId));
    });
  }

  /** The result, if it is already complete. It starts no computation. */
  peek(request: unknown): Value | undefined {
    return this.entries.get(JSON.stringify(request))?.value;
  }

  clear(): void {
    this.entries.clear();
  }

  private start(
    key: string,
    { threads }: TaskContext,
    compute: (context: TaskContext) => Promise<Value>,
  ): Entry<Value> {
    const subscribers: Entry<Value>['subscribers'] = new Map();
    const evictEntry = (): void => {
      if (this.entries.get(key)?.subscribers === subscribers) this.entries.delete(key);
    };
    const checkpoint: TaskContext['checkpoint'] = async (label, fraction) => {
      for (const [subscriberId, { context, reject }] of subscribers) {
        try {
          await context.checkpoint(label, fraction);
        } catch (reason) {
          subscribers.delete(subscriberId);
          reject(reason);
        }
      }
      if (subscribers.size > 0) return;
      evictEntry();
      throw new CancelledError();
    };
    const result = Promise.resolve().then(() => compute({ threads, checkpoint }));
    const entry: Entry<Value> = { result, subscribers };
    result.then((value) => (entry.value = value), evictEntry);
    return entry;
  }
}
