import type { FitScore } from '../nested-test';

/** The fit of some of a model's terms to its rows. A term is named by its index in the term list. */
export interface Subset extends FitScore {
  /** By term. */
  included: boolean[];
  /** For each of `terms` in turn, the score with that term added or dropped. */
  scoreToggles(terms: number[]): Promise<FitScore[]>;
  /**
   * The subset with each of `terms` added or dropped.
   * @param free the only terms that will be toggled in the result or its descendants; by default any.
   */
  toggle(terms: number[], free?: number[]): Promise<Subset>;
  /** At index d, an upper bound on the log-likelihood without any d of `terms`, which must all be included. */
  boundDrops?(terms: number[]): number[];
}

export function toggleFlags(included: boolean[], terms: number[]): boolean[] {
  const flags = included.slice();
  for (const term of terms) flags[term] = !included[term];
  return flags;
}
