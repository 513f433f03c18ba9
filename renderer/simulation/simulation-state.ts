import { computed, shallowRef } from 'vue';
import { isHandOut } from '#shared/documents/lesson/assignment';
import { completeCoefficients } from '#shared/simulation/coefficients';
import { simulationTemplates } from '#shared/simulation/templates';
import type { Simulation } from '#shared/table/generated-data';
import { openWorkspace } from '../state/workspace/workspace';

/** The dialog's page; null while it is closed. */
export const simulationPage = shallowRef<'sample' | 'redraws' | null>(null);

/** It outlives the dialog, and keeps the values of names that the equation no longer has. */
export const draftSimulation = shallowRef<Simulation>(simulationTemplates['A line']);

/** The draft, with exactly the coefficients of its equation. */
export const simulation = computed(() => completeCoefficients(draftSimulation.value));

export function updateSimulation(change: Partial<Simulation>): void {
  draftSimulation.value = { ...draftSimulation.value, ...change };
}

/** The simulation of the open data. That of a hand-out is not shown, since it holds the true coefficients. */
export const openSimulation = computed(() => {
  const workspace = openWorkspace.value;
  const source = workspace?.data.sources[0];
  return (workspace?.lesson && isHandOut(workspace.lesson)) || source?.draw ? undefined : source?.simulation;
});

export function showSimulateDialog(page: 'sample' | 'redraws'): void {
  draftSimulation.value = openSimulation.value ?? draftSimulation.value;
  simulationPage.value = page;
}
