import { formatQuantity, formatNumber } from '../base/format';
import type { Notice } from '../base/notice';
import { formatTransformedName } from '../formula/transforms';
import type { Design } from '../model/design';
import type { ModelChange } from '../model/model-spec';
import { toDoubleDoubleArray, type DoubleDoubleArray } from '../numeric/double-double';
import { addQuadraticPenalty } from '../objective/likelihood';
import { getPenalty } from '../penalties/registry';
import type { BestFit } from './best-fit';
import type { TaskContext } from '../base/task-context';
import { createRidgeFix } from '../penalties/ridge';
import { minimiseLasso } from './lasso/lasso-fit';
import { getFamily } from '../families/registry';

/** A family's best fit, in the basis. */
export interface BasisSolution extends Pick<
  BestFit,
  'status' | 'iterations' | 'cost' | 'deviance' | 'nullDeviance' | 'dispersion' | 'divergence' | 'notices'
> {
  coefficients: DoubleDoubleArray;
  whitening: DoubleDoubleArray[] | null;
}

const notConvergedNotice: Notice<ModelChange> = {
  code: 'not-converged',
  severity: 'warning',
  message:
    'The best fit could not be found to full precision: the terms are all but dependent, and λ is too small to choose among them.',
  fixes: [createRidgeFix()],
};

/** Residuals below this fraction of y are rounding error. */
const EXACT_FIT_TOLERANCE = 1e-15;

function describeExactness({ recipe, sums, rowCount }: Design, deviance: number): Notice<ModelChange> | null {
  const { spec, terms } = recipe;
  const { minimum, maximum, squares } = sums.response;
  const response = formatTransformedName(spec.response, spec.responseTransform);
  if (minimum === maximum && recipe.offset === undefined) {
    const message = `${response} is constant (${formatNumber(minimum, 6)} in every row used), so there is no variation for the predictors to explain. Check that it is the response you meant.`;
    return { code: 'constant-response', severity: 'warning', message };
  }
  if (getPenalty(spec)) return null;
  if (rowCount === terms.length) {
    const message = `With ${formatQuantity(rowCount, 'row')} and as many terms, the fit passes through every point, whatever they are. Standard errors need at least one more row.`;
    return { code: 'no-residual-freedom', severity: 'warning', message };
  }
  if (deviance > EXACT_FIT_TOLERANCE ** 2 * squares) return null;
  const message = `The fit is exact: the predictors determine ${response} up to rounding, so the standard errors and tests measure only rounding.`;
  return { code: 'exact-fit', severity: 'info', message };
}

/** Building the design already solved the least-squares problem. */
export function fitLeastSquares(design: Design): BasisSolution {
  const { recipe, sums, rowCount } = design;
  const { factor, penalties, response } = sums;
  const { coefficients, sumOfSquares } = sums.leastSquares!;
  const { spec, terms } = recipe;
  const isConstant =
    recipe.offset === undefined &&
    response.minimum === response.maximum &&
    (spec.intercept || response.minimum === 0);
  const isSaturated = !getPenalty(spec) && rowCount === terms.length;
  const deviance =
    isConstant || isSaturated
      ? 0
      : Math.max(0, sumOfSquares - 2 * addQuadraticPenalty(penalties, coefficients.high));
  const isKnown = getFamily(spec).dispersion === 'fixed';
  const hasErrors =
    (getPenalty(spec)?.allowsStandardErrors ?? true) && (isKnown || (!isConstant && !isSaturated));
  const notice = isKnown ? null : describeExactness(design, deviance);
  return {
    status: 'converged',
    iterations: 1,
    coefficients,
    whitening: hasErrors ? factor.getInverseRows() : null,
    cost: (getPenalty(spec) ? sumOfSquares : deviance) / (2 * rowCount),
    deviance,
    nullDeviance: isConstant ? 0 : spec.intercept ? response.centred : response.squares,
    dispersion: hasErrors ? (isKnown ? 1 : deviance / (rowCount - terms.length)) : null,
    notices: notice ? [notice] : [],
  };
}

/** Least squares with an L1 penalty, which has no closed form. */
export async function fitLassoLeastSquares(design: Design, context: TaskContext): Promise<BasisSolution> {
  const { recipe, sums, rowCount } = design;
  const start = new Float64Array(recipe.terms.length).fill(
    recipe.spec.intercept ? sums.response.mean : 0,
    0,
    1,
  );
  const { status, iterations, point, notices } = await minimiseLasso(design, start, context);
  const closedForm = fitLeastSquares(design);
  return {
    ...{ ...closedForm, status, iterations },
    coefficients: toDoubleDoubleArray(point.coefficients),
    cost: point.loss / rowCount,
    deviance: 2 * point.unpenalisedLoss,
    notices: [...closedForm.notices, ...(status === 'converged' ? notices : [notConvergedNotice])],
  };
}
