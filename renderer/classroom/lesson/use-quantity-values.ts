import { computed, type Ref } from 'vue';
import { type QuantityValue, getQuantityValues } from '#shared/documents/lesson/goal';
import type { QuantityName } from '#shared/documents/lesson/quantities';
import { useQuery } from '../../state/engine/use-query';
import { runRequest, workspace } from '../../state/workspace/workspace';

/** The current value of every goal quantity. While `pending`, some are stale. */
export function useQuantityValues(): {
  quantityValues: Readonly<Ref<Record<QuantityName, QuantityValue>>>;
  pending: Readonly<Ref<boolean>>;
} {
  const { data, pending } = useQuery('getGoalResults', () => ({
    ...runRequest.value,
    step: workspace.value.plots.step,
  }));
  return { quantityValues: computed(() => getQuantityValues(workspace.value, data.value)), pending };
}
