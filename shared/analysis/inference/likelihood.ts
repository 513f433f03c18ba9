import { forEachSlice } from '../../base/for-each-slice';
import type { TaskContext } from '../../base/task-context';
import { createResponseSource } from '../../design/blocks/row-source';
import { getFamily } from '../../families/registry';
import { transformsByName } from '../../formula/transforms';
import type { Design } from '../../model/design';

/** The parts of the log-likelihood that do not depend on θ. */
export interface LikelihoodConstants {
  constant: number;
  totalWeight: number;
  /** The log-Jacobian of the response transform, summed over the rows. 0 without a transform. */
  logJacobian: number;
}

export async function computeLikelihoodConstants(
  { recipe, table, rows, rowCount, sums }: Design,
  context: TaskContext,
): Promise<LikelihoodConstants> {
  const { values, weights, trials, transform } = createResponseSource(recipe, table);
  const { computeLogLikelihoodConstant, meanRange } = getFamily(recipe.spec);
  async function sumOverRows(computeTerm: (row: number) => number): Promise<number> {
    let sum = 0;
    await forEachSlice(rowCount, context, 'Finding the likelihood', (start, end) => {
      for (let i = start; i < end; i++) sum += computeTerm(rows ? rows[i] : i);
    });
    return sum;
  }
  const isZero =
    recipe.classLevels || recipe.responseKind === 'binary' || (meanRange[0] === -Infinity && !weights);
  return {
    totalWeight: sums.totalWeight,
    constant: isZero
      ? 0
      : await sumOverRows((row) =>
          computeLogLikelihoodConstant(values[row], weights?.[row] ?? 1, trials?.[row]),
        ),
    logJacobian: transform
      ? await sumOverRows((row) => transformsByName[transform].computeLogDerivative(values[row]))
      : 0,
  };
}
