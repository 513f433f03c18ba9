import { computeNorms, createUnitConverter } from '../../design/basis';
import type { Design } from '../../model/design';
import { convertEachPredictor, createParameterLayout } from '../../model/parameter-layout';
import { toDoubleDoubleArray } from '../../numeric/double-double';

type Basis = Pick<Design, 'recipe' | 'frame'>;

/** Returns the function that turns parameters of the basis into θ. Missing trailing parameters are 0. */
export function createParameterConverter({
  recipe,
  frame,
}: Basis): (coefficients: ArrayLike<number>) => Float64Array {
  const layout = createParameterLayout(recipe);
  const convert = createUnitConverter(recipe.terms, frame);
  return (coefficients) => {
    const padded = new Float64Array(layout.size);
    padded.set(coefficients);
    return convertEachPredictor(layout, padded, (vector) => convert(toDoubleDoubleArray(vector)).high);
  };
}

/** The standard error of each element of θ, from the rows of the information's inverse Cholesky factor. */
export function computeParameterErrors(basis: Basis, whitening: { high: Float64Array }[]): number[] {
  const convert = createParameterConverter(basis);
  return computeNorms(
    whitening.map(({ high }) => convert(high)),
    createParameterLayout(basis.recipe).size,
  );
}
