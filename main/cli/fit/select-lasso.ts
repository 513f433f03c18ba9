import { defaultValidation } from '#shared/analysis/validation/splits';
import { formatNumber } from '#shared/base/format';
import type { Notice } from '#shared/base/notice';
import { selectLassoStrength } from '#shared/engine/queries/statistics/penalty';
import type { ModelRequest } from '#shared/engine/requests';
import { context, session } from '../engine';
import type { FitFlags } from '../options/fit';
import { createFoldSettings } from '../options/statistics';

/** The λ of `--lasso auto` or `--lasso 1se`, and the notice that reports it. */
export async function selectLasso(
  request: ModelRequest,
  flags: FitFlags,
): Promise<{ lasso: number; notice: Notice }> {
  const rule = flags.lasso === '1se' ? 'oneError' : 'minimum';
  const validation = createFoldSettings({ folds: defaultValidation.folds, ...flags });
  const lasso = await selectLassoStrength(session, { ...request, validation, rule }, context);
  const criterion =
    rule === 'minimum'
      ? 'has the least held-out cost'
      : 'is the largest whose held-out cost is within one standard error of the least';
  const message = `Validation chose λ = ${formatNumber(lasso)} for the lasso, which ${criterion}.`;
  return { lasso, notice: { code: 'lasso-selected', severity: 'info', message } };
}
