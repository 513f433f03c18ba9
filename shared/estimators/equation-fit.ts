import type { Design } from '../model/design';
import type { BestFit } from './best-fit';
import { computeNormsInDataUnits } from '../design/basis';

/** Building an equation's design already searched for its minimum. */
export function describeEquationFit({ recipe, frame, sums, rowCount, equation, notices }: Design): BestFit {
  const { best, isConverged, isRegular } = equation!;
  const size = best.theta.length;
  const isKnown = recipe.spec.weightsAreSigma === true;
  const whitening =
    isConverged && isRegular && (rowCount > size || isKnown) ? sums.factor.getInverseRows() : null;
  const dispersion = whitening && (isKnown ? 1 : best.squares / (rowCount - size));
  return {
    recipe,
    theta: recipe.parameterValues!.slice(0, size).map(({ value }) => value),
    basis: {
      ...frame,
      coefficients: Array<number>(size).fill(0),
      whitening: whitening && whitening.map(({ high }) => Array.from(high, (value) => value + 0)),
    },
    dispersion,
    residualDegreesOfFreedom: rowCount - size,
    status: isConverged ? 'converged' : 'iteration-limit',
    iterations: best.iterations,
    cost: best.squares / (2 * rowCount),
    deviance: best.squares,
    nullDeviance: sums.response.centred,
    standardErrors:
      whitening &&
      computeNormsInDataUnits(recipe.terms, frame, whitening).map((norm) => norm * Math.sqrt(dispersion!)),
    notices,
  };
}
