import { computed, shallowReactive } from 'vue';

export const openDialogs = shallowReactive(new Set<HTMLDialogElement>());
export const topDialog = computed(() => [...openDialogs].at(-1));
