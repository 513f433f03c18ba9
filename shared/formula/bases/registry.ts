import { bSpline } from './b-spline';
import type { BasisKind } from './basis-kind';
import { intervals } from './intervals';
import { naturalSpline } from './natural-spline';
import { orthogonalPolynomial } from './orthogonal-polynomial';

/** By their names in a formula. */
export const basisKinds = new Map<string, BasisKind>(
  Object.entries({ poly: orthogonalPolynomial, bs: bSpline, ns: naturalSpline, cut: intervals }),
);
