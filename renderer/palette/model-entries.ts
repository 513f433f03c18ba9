/** The entries of the registries of families, links, penalties, curves and solvers. Each changes the model or the run. */
import { capitaliseText } from '#shared/base/format';
import { InputError } from '#shared/base/notice';
import { equationPresets } from '#shared/equation/presets';
import { familyNames, getFamily, linkNames, listLinkNames } from '#shared/families/registry';
import { familyUses } from '#shared/families/suggestions';
import { checkModel } from '#shared/model/check-model';
import type { ModelSpec } from '#shared/model/model-spec';
import type { Penalty } from '#shared/penalties/penalty';
import { getPenalty, penalties } from '#shared/penalties/registry';
import { getCostProperties } from '#shared/solvers/requirements';
import { findViolatedRequirement, listSolverNames, solvers } from '#shared/solvers/solvers';
import { selectSolver } from '../run/controls/select-solver';
import { canFitEquation, presetItems } from '../sidebar/equation/equation-state';
import { model } from '../sidebar/model-selection';
import { showRunControls } from '../state/overview-layout';
import { selectLassoByValidation } from '../state/workspace/lasso';
import { setModel } from '../state/workspace/workspace';
import { type PaletteEntry, requireWorkspace } from './palette-entry';

/** Why the model cannot take `change`. */
function findModelProblem(change: Partial<ModelSpec>): string | undefined {
  try {
    checkModel({ ...model.value, ...change });
  } catch (error) {
    if (error instanceof InputError) return capitaliseText(error.message);
    throw error;
  }
}

/** Replaces the active penalty with `penalty`. A λ that is not set yet is 1. */
function createPenaltyChange({ removal }: Penalty): Partial<ModelSpec> {
  const settings = { ridge: model.value.ridge || 1, lasso: model.value.lasso || 1, firth: true };
  const ownSettings = Object.entries(settings).filter(([key]) => key in removal);
  return { ...getPenalty(model.value)?.removal, ...Object.fromEntries(ownSettings) };
}

async function selectPenalty(penalty: Penalty): Promise<void> {
  const change = createPenaltyChange(penalty);
  if (!change.lasso || model.value.lasso) return setModel(change);
  // The lasso's λ has the response's units, so no constant suits all data.
  if (change.ridge !== undefined && change.ridge !== model.value.ridge)
    setModel({ ...change, lasso: undefined });
  await selectLassoByValidation();
}

export const listModelEntries = (): PaletteEntry[] =>
  [
    ...familyNames.map((family): PaletteEntry => ({
      id: `family:${family}`,
      label: `${getFamily({ family }).labels.title} regression`,
      group: 'Family',
      keywords: `${family}, ${familyUses[family].use}`,
      run: () => setModel({ family, link: undefined, estimatesDispersion: undefined }),
    })),
    ...linkNames.map((link): PaletteEntry => ({
      id: `link:${link}`,
      label: `${capitaliseText(link)} link`,
      group: 'Link',
      keywords: `${link}, ${link} regression, link function`,
      getUnavailableReason: () => findModelProblem({ link }),
      run: () => setModel({ link: link === listLinkNames(model.value)[0] ? undefined : link }),
    })),
    ...penalties.map((penalty): PaletteEntry => ({
      id: `penalty:${Object.keys(penalty.removal).sort().reverse().join('+')}`,
      label: capitaliseText(penalty.label.replace(/^the /, '')),
      group: 'Penalty',
      keywords: `${penalty.label} regression`,
      getUnavailableReason: () => findModelProblem(createPenaltyChange(penalty)),
      run: () => selectPenalty(penalty),
    })),
    ...equationPresets.map(({ label }, index): PaletteEntry => ({
      id: `curve:${label}`,
      label,
      group: 'Curve',
      keywords: 'fit, equation',
      getUnavailableReason: () =>
        !canFitEquation.value && 'A curve needs a numeric response and a numeric predictor.',
      run: () => presetItems.value[index].run(),
    })),
    ...listSolverNames().map((solver): PaletteEntry => ({
      id: `solver:${solver}`,
      label: solvers[solver].label,
      group: 'Solver',
      keywords: 'method, algorithm',
      getUnavailableReason: () =>
        findViolatedRequirement(solver, getCostProperties(model.value))?.explainViolation(
          solvers[solver].label,
        ),
      run: () => (selectSolver(solver), showRunControls()),
    })),
  ].map(requireWorkspace);
