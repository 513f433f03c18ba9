const pendingChanges = new Set<Promise<unknown>>();

/** Registers an asynchronous workspace change, so that a save waits for it. */
export function trackChange<Result>(change: Promise<Result>): Promise<Result> {
  pendingChanges.add(change);
  return change.finally(() => pendingChanges.delete(change));
}

export async function waitForChanges(): Promise<void> {
  while (pendingChanges.size > 0) await Promise.allSettled(pendingChanges);
}
