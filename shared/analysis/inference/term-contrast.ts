/**
 * Finds the contrast of the linear predictor that one coefficient equals. It is a difference along each of the term's
 * variables, taken where the variables that interact with them are at 0 or at their reference level.
 */
import { type Indicator, isIndicator } from '../../formula/factors/indicator';
import { createTermKey } from '../../formula/terms';
import type { Factor, ModelVariable, Term } from '../../model/model-info';

export interface TermContrast {
  /** A derivative for a number; for a level, its difference from the reference. */
  varied: Factor[];
  /** The levels within which the contrast is taken, where the term's category has no reference. */
  strata: Indicator[];
  /** The ascending indices of the variables that must be at 0 or at their reference level. */
  zeroed: number[];
}

/** Returns the function that finds a term's contrast, or null where another term contributes to it. */
export function createContrastFinder(
  terms: Term[],
  variables: ModelVariable[],
): (term: Term) => TermContrast | null {
  const keys = new Set(terms.map(({ factors }) => createTermKey(factors)));
  const getReference = ({ variable }: Factor): string => variables[variable].levels![0];

  return (term) => {
    const { factors } = term;
    const strata = factors.filter(isIndicator).filter((factor) => {
      const sibling = factors.with(factors.indexOf(factor), { ...factor, level: getReference(factor) });
      return keys.has(createTermKey(sibling));
    });
    const isStratum = (factor: Factor): boolean => strata.includes(factor as Indicator);

    /** Whether the contrast along `own` can be nonzero for a term that has `other` for the same variable. */
    function isAffected(own: Factor, other: Factor | undefined): boolean {
      if (!other) return isStratum(own);
      if (!isIndicator(own)) return !isIndicator(other) && other.power >= own.power;
      const { level } = other as Indicator;
      return level === own.level || (!isStratum(own) && level === getReference(own));
    }

    const zeroed = new Set<number>();
    for (const other of terms) {
      const findOther = (own: Factor): Factor | undefined =>
        other.factors.find(({ variable }) => variable === own.variable);
      if (other === term || !factors.every((own) => isAffected(own, findOther(own)))) continue;
      const extra = other.factors.filter((factor) => {
        const own = factors.find(({ variable }) => variable === factor.variable);
        return !own || (!isIndicator(own) && !isIndicator(factor) && factor.power > own.power);
      });
      if (extra.every((factor) => isIndicator(factor) && factor.level === getReference(factor))) return null;
      for (const { variable } of extra) zeroed.add(variable);
    }
    return {
      varied: factors.filter((factor) => !isStratum(factor)),
      strata,
      zeroed: [...zeroed].sort((a, b) => a - b),
    };
  };
}
