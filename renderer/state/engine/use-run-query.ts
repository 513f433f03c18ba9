import { computed, shallowRef, watch } from 'vue';
import type { ViewName } from '#shared/documents/workspace/workspace';
import type { QueryName, QueryRequest, QueryResponse } from '#shared/engine/protocol';
import { useBusy } from '../busy';
import { isGestureActive, isGestureActiveNow } from '../workspace/gesture';
import { hasPendingRequest } from './engine-client';
import { workspace } from '../workspace/workspace';
import { type Query, useQuery } from './use-query';

/** How long a run may take before its first steps are shown. */
const TIME_LIMITS_MS = { duringGesture: 4, otherwise: 400 };

/** The sidebar of the other views needs only a run's settings, so there a long run is left unfinished. */
const VIEWS_OF_RUNS: ViewName[] = ['overview', 'optimiser'];

/**
 * `useQuery` for a query about runs. A run that exceeds its time limit is answered with its first steps, and is
 * finished once no gesture is active and no other request is pending.
 * `pending` is false meanwhile, since `data` is up to date.
 */
export function useRunQuery<Name extends QueryName>(
  name: Name,
  getRequest: () => QueryRequest<Name> | null,
  isUnfinished: (response: QueryResponse<Name>) => boolean,
): Query<Name> {
  const json = computed(() => JSON.stringify(getRequest()));
  const limitedRequest = computed(() => {
    const request = JSON.parse(json.value) as QueryRequest<Name> | null;
    const maxMilliseconds = TIME_LIMITS_MS[isGestureActiveNow() ? 'duringGesture' : 'otherwise'];
    return request && { ...request, maxMilliseconds };
  });
  const finishedRequest = shallowRef<unknown>();
  const isFinishing = computed(() => finishedRequest.value === limitedRequest.value);
  const query = useQuery(
    name,
    () => (isFinishing.value ? JSON.parse(json.value) : limitedRequest.value),
    (request) => !('maxMilliseconds' in request),
  );

  const needsFinishing = (): boolean =>
    !query.pending.value &&
    !isFinishing.value &&
    query.data.value !== null &&
    isUnfinished(query.data.value) &&
    VIEWS_OF_RUNS.includes(workspace.value.view);
  useBusy(needsFinishing);
  watch(
    () => needsFinishing() && !isGestureActive.value && !hasPendingRequest.value,
    (canFinish) => canFinish && (finishedRequest.value = limitedRequest.value),
  );
  return { ...query, pending: computed(() => query.pending.value && !isFinishing.value) };
}
