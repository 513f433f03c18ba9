import { getLink } from '../../families/registry';
import { transformsByName } from '../../formula/transforms';
import type { ModelSpec } from '../../model/model-spec';

/** Returns the map from η to the response scale: the inverse of the response transform, or else of the link. */
export const getResponseInverse = (spec: ModelSpec): ((eta: number) => number) =>
  (spec.responseTransform ? transformsByName[spec.responseTransform] : getLink(spec)).invert;
