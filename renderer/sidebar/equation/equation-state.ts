import { computed } from 'vue';
import { applyModelChange } from '#shared/documents/workspace/changes';
import type { EquationSpec } from '#shared/equation/equation-spec';
import { equationPresets, formatPreset } from '#shared/equation/presets';
import { createEquationChange } from '#shared/model/equation-model';
import { updateWorkspace } from '../../state/workspace/workspace';
import { candidateColumns, columns, model } from '../model-selection';

/** The column that a preset takes as x. */
const presetPredictor = computed(() => {
  const numeric = candidateColumns.value.filter(({ kind }) => kind === 'number' || kind === 'date');
  return (
    numeric.find(({ name }) => model.value.predictors.some(({ column }) => column === name)) ?? numeric.at(0)
  )?.name;
});

export const canFitEquation = computed(
  () =>
    presetPredictor.value !== undefined &&
    columns.value.some(({ name, kind }) => name === model.value.response && kind === 'number'),
);

/** Throws an `InputError` for an equation that cannot be read. Coming from another model, the run takes the usual solver. */
export function setEquation(equation: EquationSpec): void {
  const change = createEquationChange(
    equation,
    columns.value.map(({ name, kind, levels }) => ({ name, levels: kind === 'label' ? [name] : levels })),
  );
  updateWorkspace((current) => {
    const next = applyModelChange(current, change);
    return current.model.equation
      ? next
      : { ...next, run: { solver: 'levenberg-marquardt', scale: next.run.scale }, pinned: [] };
  });
}

export const presetItems = computed(() =>
  equationPresets.map(({ label, curve }) => ({
    label,
    disabled: !canFitEquation.value,
    run: () => {
      const names = columns.value.map(({ name }) => name);
      setEquation({
        text: formatPreset(curve, model.value.response, presetPredictor.value!, names),
        parameters: [],
      });
    },
  })),
);
