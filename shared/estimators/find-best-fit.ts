import type { TaskContext } from '../base/task-context';
import { computeNormsInDataUnits, createUnitConverter } from '../design/basis';
import { isLeastSquares } from '../families/registry';
import type { Design } from '../model/design';
import { createOutOfRangeError } from '../design/gram/factorise-design';
import { createParameterLayout } from '../model/parameter-layout';
import type { DoubleDoubleArray } from '../numeric/double-double';
import { hasL1Penalty } from '../penalties/registry';
import type { BestFit } from './best-fit';
import { fitLassoLeastSquares, fitLeastSquares } from './least-squares-fit';
import { fitLikelihood } from './likelihood-fit';
import { fitClasses } from './multiclass/class-fit';
import { describeEquationFit } from './equation-fit';
import { addFittedShape } from './shape';

/** Rounds to doubles and replaces −0, which JSON does not preserve, with 0. */
const toJsonNumbers = ({ high }: DoubleDoubleArray): number[] => Array.from(high, (value) => value + 0);

/** Its notices include the design's. */
export async function findBestFit(design: Design, context: TaskContext): Promise<BestFit> {
  if (design.equation) return describeEquationFit(design);
  design = await addFittedShape(design, context);
  const { recipe, frame, rowCount } = design;
  if (recipe.classLevels) return fitClasses(design, context);
  const { coefficients, whitening, notices, ...solution } = isLeastSquares(recipe.spec)
    ? await (hasL1Penalty(recipe.spec) ? fitLassoLeastSquares(design, context) : fitLeastSquares(design))
    : await fitLikelihood(design, context);
  const theta = toJsonNumbers(createUnitConverter(recipe.terms, frame)(coefficients));
  const overflowed = recipe.terms.find((_, term) => !Number.isFinite(theta[term]));
  if (overflowed) throw createOutOfRangeError(overflowed.label);

  const basis = {
    ...frame,
    coefficients: toJsonNumbers(coefficients),
    whitening: whitening?.map(toJsonNumbers) ?? null,
  };
  const { dispersion } = solution;
  return {
    ...solution,
    ...(design.shapeError !== undefined && { shapeError: design.shapeError }),
    recipe,
    theta,
    basis,
    residualDegreesOfFreedom: Math.max(0, rowCount - createParameterLayout(recipe).size),
    standardErrors:
      dispersion === null
        ? null
        : computeNormsInDataUnits(recipe.terms, frame, whitening!).map(
            (error) => error * Math.sqrt(dispersion),
          ),
    notices: [...notices, ...design.notices],
  };
}
