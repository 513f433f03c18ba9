import { watchDebounced } from '@vueuse/core';
import { computed, shallowRef } from 'vue';
import type { QueryRequest } from '#shared/engine/protocol';
import type { SlottedRunSummary } from '../../../run/use-runs';
import { hasPendingRequest } from '../../../state/engine/engine-client';
import { type QueryStatus, useQuery } from '../../../state/engine/use-query';
import { modelRequest, workspace } from '../../../state/workspace/workspace';

/** The debounce delay, long enough for a drag to end. */
const IDLE_DELAY_MS = 400;

/**
 * Returns a getter for a run's duration in milliseconds. The first measurement is used until the run has been
 * timed again on an idle engine.
 */
export function useRunTimes(runs: QueryStatus): (run: SlottedRunSummary) => number {
  const currentRequest = computed(() => ({
    ...modelRequest.value,
    pinned: [{ slot: 0, run: workspace.value.run }, ...workspace.value.pinned],
  }));
  const sentRequest = shallowRef<QueryRequest<'measureRunTimes'> | null>(null);
  watchDebounced(
    [hasPendingRequest, currentRequest],
    () => {
      // Runs that the user cancelled must not be started again from here.
      if (!hasPendingRequest.value && !runs.error.value) sentRequest.value = currentRequest.value;
    },
    { debounce: IDLE_DELAY_MS, immediate: true },
  );
  const { data, dataRequest } = useQuery('measureRunTimes', () => sentRequest.value);
  const isCurrent = computed(
    () => JSON.stringify(dataRequest.value) === JSON.stringify(currentRequest.value),
  );
  return (run) => (isCurrent.value ? data.value![run.slot] : undefined) ?? run.milliseconds;
}
