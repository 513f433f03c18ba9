/** Restricts a submitted state to the changes that its goal is about, so that no other change can meet the goal. */
import { isDeepEqual } from '../../base/deep-equal';
import type { ModelSpec } from '../../model/model-spec';
import type { Edit } from '../../table/data-spec';
import { applySetup } from '../lesson/changes';
import type { LessonStep, StepSetup } from '../lesson/lesson';
import type { QuantityName } from '../lesson/quantities';
import { mapModelColumns } from '../workspace/column-references';
import { listModelColumns } from '../../model/model-columns';
import type { Workspace } from '../workspace/workspace';

export const RUN_QUANTITIES: QuantityName[] = ['cost', 'steps', 'outcome'];
const BEST_FIT_QUANTITIES: QuantityName[] = ['bestFit', 'bestCost', 'rSquared', 'zeroCoefficients'];

/** Besides exclusions. Each costs a pass over the rows or over the model. */
const MAX_COLUMN_EDITS = 200;

/** Pairs of model fields and the quantities that permit a change to them. Any field that is not listed is fixed. */
const MODEL_RULES: [(keyof ModelSpec)[], QuantityName[]][] = [
  [['family', 'link'], ['family']],
  [
    ['predictors', 'degree', 'terms', 'offset'],
    [
      ...BEST_FIT_QUANTITIES,
      'predictors',
      'interactions',
      'degree',
      'offset',
      'computedColumns',
      'selection',
    ],
  ],
  [
    ['ridge', 'lasso', 'firth'],
    [...BEST_FIT_QUANTITIES, 'ridge', 'lasso', 'firth', 'family'],
  ],
];
/** These leave the cost as it is, or follow the run's scaling. */
const FREE_FIELDS = ['estimatesDispersion', 'swapClasses', 'referenceClass', 'ridgeOnScaled'] as const;

export const hasQuantity = ({ goal }: LessonStep, names: QuantityName[]): boolean =>
  goal.some(({ quantity }) => names.includes(quantity));

/** Whether a goal tests a result of the fit, which other data or another model could make trivial. */
export const dependsOnFit = (step: LessonStep): boolean =>
  hasQuantity(step, [...RUN_QUANTITIES, ...BEST_FIT_QUANTITIES]);

function restrictModel(step: LessonStep, model: ModelSpec, submitted: ModelSpec): ModelSpec {
  if (model.equation) {
    // Bounds and fixed values change the best fit, whereas a start changes only the run.
    const parameters = (submitted.equation?.parameters ?? []).map((parameter) => {
      const original = model.equation!.parameters.find(({ name }) => name === parameter.name);
      if (hasQuantity(step, BEST_FIT_QUANTITIES)) return parameter;
      return original?.fixed ? original : { ...original, name: parameter.name, start: parameter.start };
    });
    const omitted = model.equation.parameters.filter(
      ({ name }) => !parameters.some((other) => other.name === name),
    );
    const retained = hasQuantity(step, BEST_FIT_QUANTITIES) ? [] : omitted;
    const equation = { ...model.equation, parameters: [...parameters, ...retained] };
    return { ...model, ridgeOnScaled: submitted.ridgeOnScaled, equation };
  }
  const fields = MODEL_RULES.flatMap(([fields, quantities]) => (hasQuantity(step, quantities) ? fields : []));
  return { ...model, ...Object.fromEntries([...FREE_FIELDS, ...fields].map((key) => [key, submitted[key]])) };
}

export interface RestrictedState {
  workspace: Workspace;
  /** The step's model, under the submitted names of the columns. */
  stepModel: ModelSpec;
  ignoredChanges: ('data' | 'model')[];
}

/** `stepWorkspace` is at `step`, and `columnNames` are those of its table. */
export function restrictState(
  stepWorkspace: Workspace,
  step: LessonStep,
  columnNames: string[],
  submitted: StepSetup,
): RestrictedState {
  const { data } = stepWorkspace;
  // On an empty canvas, placing points is the task.
  if (step.allowsAnyChange || data.sources.length === 0 || !dependsOnFit(step))
    return {
      workspace: applySetup(stepWorkspace, submitted),
      stepModel: submitted.model,
      ignoredChanges: [],
    };

  let { model } = stepWorkspace;
  const names = new Set(columnNames);
  const addedNames = new Set<string>();
  let columnEditCount = 0;
  /** Returns whether `edit` is permitted, and if so records its effect on the names. */
  function acceptEdit(edit: Edit): boolean {
    if (edit.kind === 'exclude') return hasQuantity(step, ['excludedRows']);
    if (edit.kind === 'filter') return hasQuantity(step, ['filter']);
    if (!('column' in edit) || ++columnEditCount > MAX_COLUMN_EDITS) return false;
    const { column } = edit;
    if (edit.kind === 'compute' && !names.has(column)) [names, addedNames].forEach((set) => set.add(column));
    if (edit.kind === 'levels')
      return (
        hasQuantity(step, MODEL_RULES[1][1]) &&
        !listModelColumns({ ...model, predictors: [] }).includes(column)
      );
    if (edit.kind === 'remove-column') return addedNames.delete(column) && names.delete(column);
    if (edit.kind !== 'rename') return addedNames.has(column);
    if (!names.has(column) || names.has(edit.name) || edit.name.trim() === '') return false;
    for (const set of [names, addedNames]) if (set.delete(column)) set.add(edit.name);
    ({ model } = mapModelColumns({ model }, (name) => (name === column ? edit.name : name)));
    return true;
  }
  const firstChange = submitted.edits.findIndex((edit, index) => !isDeepEqual(edit, data.edits[index]));
  const addedEdits = firstChange < 0 ? [] : submitted.edits.slice(firstChange);
  const edits = [...data.edits, ...addedEdits.filter(acceptEdit)];
  const { importOptions } = step.setup;
  const restricted = {
    ...submitted,
    importOptions,
    edits,
    model: restrictModel(step, model, submitted.model),
  };
  const isIgnored = {
    data: !isDeepEqual([importOptions, edits], [submitted.importOptions, submitted.edits]),
    model: !isDeepEqual(restricted.model, submitted.model),
  };
  return {
    workspace: applySetup(stepWorkspace, restricted),
    stepModel: model,
    ignoredChanges: (['data', 'model'] as const).filter((part) => isIgnored[part]),
  };
}
