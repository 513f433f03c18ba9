import type { FactorKind } from './factor-kind';
import { indicatorKind } from './indicator';
import { powerKind } from './power';

const factorKinds = [powerKind, indicatorKind];

/** A function of one variable, which it names by index. */
export type Factor = Parameters<(typeof factorKinds)[number]['isValid']>[0];

export const getFactorKind = (factor: Factor): FactorKind<Factor> =>
  factorKinds.find((kind) => kind.isKind(factor))!;
