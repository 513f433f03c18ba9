import type { DesignInfo } from '../design/design-info';
import type { ModelSpec } from './model-spec';

export type { Basis, RedundantTerm } from '../design/design-info';
export type { Factor } from '../formula/factors/registry';
export type { Term, ModelVariable } from '../formula/term-spec';

/** A design's description, with the family, link and penalty that are fitted to it. */
export interface ModelInfo extends DesignInfo {
  spec: ModelSpec;
}
