import type { InjectionKey } from 'vue';

/**
 * Injects the function that applies a notice's fix. The default changes the open workspace; a component that
 * displays other data provides its own.
 */
export const applyFixKey: InjectionKey<(change: unknown) => void> = Symbol('applyCure');
