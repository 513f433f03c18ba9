/** Whether the page has work left to do. Tests read it as `data-busy` on the root element. */
import { computed, onScopeDispose, shallowReactive, watch } from 'vue';

const sources = shallowReactive(new Set<() => boolean>());

export const isBusy = computed(() => [...sources].some((isPending) => isPending()));

/** Counts the page as busy while the reactive `isPending` returns true, until the current effect scope ends. */
export function useBusy(isPending: () => boolean): void {
  sources.add(isPending);
  onScopeDispose(() => sources.delete(isPending), true);
}

export function setupBusyAttribute(): void {
  watch(isBusy, (busy) => document.documentElement.toggleAttribute('data-busy', busy), { immediate: true });
}
