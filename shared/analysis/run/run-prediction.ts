import type { ModelSpec } from '../../model/model-spec';
import { getResponseInverse } from '../prediction/response-scale';

/** The prediction of `theta` on the response scale, for a case with these `termValues`. */
export function predictWithTheta(spec: ModelSpec, theta: number[], termValues: number[]): number {
  const sum = termValues.reduce((total, value, j) => total + theta[j] * value, 0);
  return getResponseInverse(spec)(sum);
}
