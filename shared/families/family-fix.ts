import type { Fix } from '../base/notice';

/** The fix that selects a family, and resets the options that depend on the family. */
export const createFamilyFix = <Name extends string>(
  family: Name,
  label: string = family,
): Fix<{ model: { family: Name } }> => {
  const defaults = {
    link: undefined,
    estimatesDispersion: undefined,
    firth: false,
    trials: undefined,
    responseTransform: undefined,
  };
  return { label: `Fit a ${label} model`, change: { model: { family, ...defaults } } };
};
