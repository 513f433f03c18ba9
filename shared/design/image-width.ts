import type { DesignInfo } from './design-info';

const MIN_IMAGE_WIDTH = 5;

/** The width of the square whose pixels the predictors could be, each a number with one term; otherwise null. */
export function getImageWidth({
  variables,
  terms,
  derivedVariables,
}: Omit<DesignInfo, 'spec'>): number | null {
  const width = Math.sqrt(variables.length);
  const isLinear = terms.every(
    ({ factors }) => factors.length < 2 && factors.every((factor) => 'power' in factor && factor.power === 1),
  );
  return Number.isInteger(width) && width >= MIN_IMAGE_WIDTH && isLinear && !derivedVariables?.length
    ? width
    : null;
}
