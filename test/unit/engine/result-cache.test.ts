import { setImmediate } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { CancelledError, noopContext } from '#shared/base/task-context';
import { ResultCache } from '#shared/engine/result-cache';

function createCancellableContext() {
  const context = {
    ...noopContext,
    isCancelled: false,
    async checkpoint() {
      if (context.cancelled) throw new CancelledError();
    },
  };
  return context;
}

function createCounter(limit) {
  const counter = { count: 0 };
  counter.compute = async (context) => {
    for (let step = 0; step < limit; step++, counter.count++) {
      await setImmediate();
      await context.checkpoint('Counting', step / limit);
    }
    return limit;
  };
  return counter;
}

test('a result that two requests share is computed once, and survives the cancellation of one', async () => {
  const [cache, counter, cancelledContext] = [
    new ResultCache(1),
    createCounter(10),
    createCancellableContext(),
  ];
  const cancelledResult = cache.get('key', cancelledContext, counter.compute);
  const remainingResult = cache.get('key', noopContext, counter.compute);
  cancelledContext.cancelled = true;
  await expect(cancelledResult).rejects.toBeInstanceOf(CancelledError);
  expect([await remainingResult, counter.count]).toEqual([10, 10]);
});

test('a computation stops when every request is cancelled, and restarts for the next request', async () => {
  const [cache, counter, cancelledContext] = [
    new ResultCache(1),
    createCounter(10),
    createCancellableContext(),
  ];
  cancelledContext.cancelled = true;
  await expect(cache.get('key', cancelledContext, counter.compute)).rejects.toBeInstanceOf(CancelledError);
  for (let turn = 0; turn < 5; turn++) await setImmediate();
  expect(counter.count).toBe(0);
  expect(await cache.get('key', noopContext, counter.compute)).toBe(10);
});

test('a failure is not cached', async () => {
  const cache = new ResultCache(1);
  await expect(cache.get('key', noopContext, () => Promise.reject(new Error('disk')))).rejects.toThrow(
    'disk',
  );
  expect(await cache.get('key', noopContext, async () => 'read')).toBe('read');
});

test('the least recently used result is evicted', async () => {
  const [cache, computed] = [new ResultCache(2), vi.fn()];
  for (const key of 'abacab') await cache.get(key, noopContext, async () => computed(key));
  expect(computed.mock.calls.join('')).toBe('abcb');
});
