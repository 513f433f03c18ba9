import { formatQuantity } from '../base/format';
import type { Notice } from '../base/notice';
import type { TaskContext } from '../base/task-context';
import { getFamily, getLink, getLoss } from '../families/registry';
import { countMonomials, listDegreeFixes } from '../formula/polynomial';
import type { Design } from '../model/design';
import type { ModelChange } from '../model/model-spec';
import { isStartRestricted } from '../objective/default-start';
import { createRidgeFix } from '../penalties/ridge';
import { ClassMargins } from './multiclass/class-margins';
import { countRowsAboveMargin } from './separation/separation';

/** Beyond this margin a fitted probability is within 10⁻¹³ of the response, for every link that may be separated. */
const SATURATED_MARGIN = 30;

/** The rows that the fit predicts with certainty: with several classes, those that rule out another class. */
async function countSaturatedRows(
  design: Design,
  coefficients: Float64Array,
  context: TaskContext,
): Promise<number> {
  if (!design.recipe.classLevels)
    return countRowsAboveMargin(design, coefficients, SATURATED_MARGIN, context);
  const classMargins = new ClassMargins(design, context);
  const margins = await classMargins.evaluate(coefficients);
  let [count, lastRow] = [0, -1];
  margins.forEach((margin, index) => {
    const row = Math.floor(index / classMargins.width);
    if (margin > SATURATED_MARGIN && row > lastRow) [count, lastRow] = [count + 1, row];
  });
  return count;
}

/** Names why the search ended at `coefficients`, short of an optimum. */
export async function createNotConvergedNotice(
  design: Design,
  coefficients: Float64Array,
  context: TaskContext,
): Promise<Notice<ModelChange>> {
  const { spec, variables, classes, classLevels } = design.recipe;
  const numericCount = variables.filter(({ levels }) => !levels).length;
  const categoryTermCount = design.source.termCount - countMonomials(numericCount, spec.degree);
  const halfDegreeTermCount = countMonomials(numericCount, Math.min(4, spec.degree >> 1));
  const degreeFixes = spec.terms
    ? []
    : listDegreeFixes(variables, spec, halfDegreeTermCount + Math.max(0, categoryTermCount));
  const createNotice = (cause: string, fixes: Notice<ModelChange>['fixes'] = []): Notice<ModelChange> => ({
    code: 'not-converged',
    severity: 'warning',
    message: `No best fit was reached, so there are no standard errors. ${cause}`,
    fixes: [...degreeFixes, ...fixes],
  });

  // The optimum of such a loss can lie on the edge of the link's domain, or at infinity.
  if (isStartRestricted(getLoss(spec)))
    return createNotice(
      `With the ${getLink(spec).name} link, the fit may go on improving as some rows’ means run to 0 or to infinity, where the link has no value.`,
      getFamily(spec)
        .losses.filter(({ link }) => link !== getLink(spec))
        .map(({ link: { name } }) => ({ label: `Use the ${name} link`, change: { model: { link: name } } })),
    );
  const count = getLoss(spec).hasUnits ? 0 : await countSaturatedRows(design, coefficients, context);
  const rows = formatQuantity(count, 'row');
  const finding = classLevels
    ? `The classes are separated, or all but: in ${rows} some class has a fitted probability of 0`
    : classes
      ? `The classes are separated, or all but: in ${rows} the fitted probability is 0 or 1`
      : `The zeros are separated, or all but: in ${rows} the fitted mean is 0`;
  const dependence =
    design.sums.amplification > 1 / Number.EPSILON ? ' The terms are also all but dependent.' : '';
  return createNotice(
    count > 0
      ? `${finding}, to 13 decimal places, and each step improves the fit only slightly.${dependence}`
      : 'The terms are all but dependent in the rows that decide the fit.',
    [createRidgeFix(Math.max(1, 10 * spec.ridge))],
  );
}
