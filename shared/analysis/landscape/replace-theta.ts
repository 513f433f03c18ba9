import type { FittedModel } from '../../estimators/best-fit';
import { createIdentityFrame } from '../../design/blocks/row-source';
import { relinearise } from '../../model/equation-solution';

/** The model with θ replaced by `values`, in the data's units. It has no covariance, so it predicts no intervals. */
export function replaceTheta(model: FittedModel, values: ArrayLike<number>): FittedModel {
  const theta = Array.from(values);
  const { recipe } = model;
  if (recipe.parameterValues) {
    return {
      ...model,
      recipe: relinearise(recipe, theta),
      theta,
      basis: { ...model.basis, whitening: null },
      dispersion: null,
    };
  }
  const basis = { ...createIdentityFrame(model.recipe), coefficients: theta, whitening: null };
  return { ...model, theta, basis, dispersion: null };
}
