import { formatNumber } from '#shared/base/format';
import { runQuery } from '../engine/engine-client';
import { announceMessage, runUserAction } from '../notifications';
import { setModel, workspace } from './workspace';
import { validationRequest } from '../../views/statistics/validation-state';

export function applyLassoStrength(lasso: number): void {
  setModel({ lasso, firth: false });
  announceMessage(`The model now uses the lasso with λ = ${formatNumber(lasso)}.`);
}

/** Sets the lasso's λ by validation, unless the data or the model changes meanwhile. */
export async function selectLassoByValidation(): Promise<void> {
  const request = validationRequest.value;
  const lasso = await runUserAction(() => runQuery('selectLassoStrength', { ...request, rule: 'minimum' }));
  const { data, model } = workspace.value;
  if (lasso && data === request.data && model === request.model) applyLassoStrength(lasso);
}
