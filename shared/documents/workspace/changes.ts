import { changeModel } from '../../model/change-model';
import { findInapplicableOptions } from '../../model/check-model';
import type { ModelSpec } from '../../model/model-spec';
import { hasL1Penalty } from '../../penalties/registry';
import { getCostProperties } from '../../solvers/requirements';
import type { RunSettings } from '../../solvers/run-settings';
import { selectApplicableSolver, solvers } from '../../solvers/solvers';
import type { DataSpec, Edit } from '../../table/data-spec';
import { createLabelMapper } from '../../table/levels/recode';
import { type LevelMapper, mapModelColumns } from './column-references';
import type { TableState, Workspace } from './workspace';

/** A new workspace has one run of gradient descent, with scaling and automatic settings. */
export function createWorkspace(data: DataSpec, model: ModelSpec): Workspace {
  const run: RunSettings = { solver: 'gradient', scale: true };
  return { data, model, run, pinned: [], view: 'overview', plots: {}, statistics: {}, notes: '' };
}

/** A key of the model fields that define the parameters θ. */
const getParameterKey = ({
  family,
  link,
  response,
  responseTransform,
  predictors,
  degree,
  terms,
  intercept,
  equation,
}: ModelSpec): string =>
  JSON.stringify([family, link, response, responseTransform, predictors, degree, terms, intercept, equation]);

/** Applies `change` to the model. If the parameters change, resets the settings that depend on θ. */
export function applyModelChange(workspace: Workspace, change: Partial<ModelSpec>): Workspace {
  const model = changeModel(workspace.model, change);
  Object.assign(model, findInapplicableOptions(model));
  const adaptRun = (run: RunSettings): RunSettings => {
    // Removing the lasso undoes the change of solver that adding it made.
    const { variantOf, handlesL1Penalty } = solvers[run.solver];
    const isRestored = handlesL1Penalty && hasL1Penalty(workspace.model) && !hasL1Penalty(model);
    const solver = selectApplicableSolver((isRestored && variantOf) || run.solver, getCostProperties(model));
    return solver === run.solver ? run : { ...run, solver };
  };
  const pinned = workspace.pinned.map((pin) => ({ ...pin, run: adaptRun(pin.run) }));
  const changed = { ...workspace, model, run: adaptRun(workspace.run), pinned };
  return getParameterKey(model) === getParameterKey(workspace.model)
    ? changed
    : resetParameterSettings(changed);
}

function resetParameterSettings(workspace: Workspace): Workspace {
  const { model } = workspace;
  const adaptRun = (run: RunSettings): RunSettings => ({
    ...run,
    start: undefined,
    solver: selectApplicableSolver(run.solver, getCostProperties(model)),
  });
  return {
    ...workspace,
    run: adaptRun(workspace.run),
    pinned: workspace.pinned.map((pin) => ({ ...pin, run: adaptRun(pin.run) })),
    plots: { ...workspace.plots, step: undefined, range: undefined },
  };
}

/** Applies `change` to the run. Ridge and the lasso penalise θ in the solver's coordinates, so `ridgeOnScaled` follows `scale`. */
export function applyRunChange(workspace: Workspace, change: Partial<RunSettings>): Workspace {
  const run = { ...workspace.run, ...change };
  if (run.scale === workspace.run.scale) return { ...workspace, run };
  const model = { ...workspace.model, ridgeOnScaled: run.scale };
  return { ...workspace, run, model, plots: { ...workspace.plots, range: undefined } };
}

/** Whether `edit` overwrites every cell of `earlier`, as successive edits of a drag do. */
function isSupersedingEdit(edit: Edit, earlier: Edit | undefined): boolean {
  if (edit.kind !== 'set' || earlier?.kind !== 'set' || edit.record !== earlier.record) return false;
  return earlier.cells.every((old) => edit.cells.some((cell) => cell.column === old.column));
}

export function appendEdit(workspace: Workspace, edit: Edit): Workspace {
  const { edits } = workspace.data;
  const retained = isSupersedingEdit(edit, edits.at(-1)) ? edits.slice(0, -1) : edits;
  const data = { ...workspace.data, edits: [...retained, edit] };
  if (edit.kind === 'levels') {
    const getLabel = createLabelMapper(edit.levels);
    const mapLevel: LevelMapper = (column, level) => (column === edit.column ? getLabel(level) : level);
    return resetParameterSettings({
      ...workspace,
      ...mapModelColumns(workspace, (name) => name, mapLevel),
      data,
    });
  }
  const renamed =
    edit.kind === 'rename' && mapModelColumns(workspace, (name) => (name === edit.column ? edit.name : name));
  return { ...workspace, ...renamed, data };
}

/** Replaces the data and the model after a change of import options. */
export function applyTableState(workspace: Workspace, { model, ...state }: TableState): Workspace {
  const cleared = {
    link: undefined,
    responseTransform: undefined,
    weights: undefined,
    trials: undefined,
    swapClasses: undefined,
    terms: undefined,
    offset: undefined,
    expressionRoles: undefined,
    equation: undefined,
    weightsAreSigma: undefined,
  };
  return { ...applyModelChange(workspace, { ...cleared, ...model }), ...state };
}
