import type { TaskContext } from '../../base/task-context';
import type { BestFit } from '../../estimators/best-fit';
import type { Design } from '../../model/design';
import { forEachBlock } from '../../design/blocks/row-blocks';

export interface InflationFactor {
  label: string;
  factor: number;
}

/** The conventional threshold for a variance inflation factor. */
export const LARGE_INFLATION_FACTOR = 10;

/**
 * The variance inflation factor 1 / (1 − R²) of each term: its diagonal entry of (XᵀWX)⁻¹ times its centred,
 * weighted sum of squares. Empty without an intercept, two other terms or classical standard errors.
 */
export async function computeInflationFactors(
  design: Design,
  { recipe, standardErrors, dispersion }: BestFit,
  workingWeights: Float64Array,
  context: TaskContext,
): Promise<InflationFactor[]> {
  if (!recipe.spec.intercept || recipe.terms.length < 3 || !standardErrors || !dispersion) return [];
  const { centres, scales } = design.scaling;
  const [sums, squares] = [0, 1].map(() => new Float64Array(recipe.terms.length));
  await forEachBlock(
    design,
    context,
    ({ start, count, terms }) => {
      for (let j = 0; j < terms.length; j++) {
        const [values, centre, inverseScale] = [terms[j], centres[j], 1 / scales[j]];
        let [sum, square] = [0, 0];
        for (let i = 0; i < count; i++) {
          const scaled = (values[i] - centre) * inverseScale;
          sum += workingWeights[start + i] * scaled;
          square += workingWeights[start + i] * scaled * scaled;
        }
        sums[j] += sum;
        squares[j] += square;
      }
    },
    'Measuring collinearity',
  );
  // The intercept's column is all ones, so its sum is the total weight.
  const computeFactor = (j: number): number =>
    ((standardErrors[j] * scales[j]) ** 2 / dispersion) * (squares[j] - sums[j] ** 2 / sums[0]);
  return recipe.terms.map(({ label }, j) => ({ label, factor: computeFactor(j) })).slice(1);
}
