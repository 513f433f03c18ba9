import { formatSuperscript } from '../../base/format';
import { DoubleDouble } from '../../numeric/double-double';
import type { FactorKind } from './factor-kind';

export interface Power {
  variable: number;
  power: number;
}

export const isPower = (factor: object): factor is Power => 'power' in factor;

const createPower = (variable: number, power: number): Power[] => (power > 0 ? [{ variable, power }] : []);

export const powerKind: FactorKind<Power> = {
  isKind: isPower,
  isValid: (_factor, levels) => !levels,
  formatSuffixes: ({ power }) =>
    power > 1 ? { name: `^${power}`, label: formatSuperscript(power) } : { name: '', label: '' },
  formatScript: ({ power }, operations) => operations.applyFormula(power > 1 ? `A .^ ${power}` : 'A'),
  split: ({ variable, power }) => ({ base: { variable, power: 1 }, rest: createPower(variable, power - 1) }),
  planBlock: (_base, operations) => operations.loadNumbers(),
  // The binomial theorem.
  expandShifted({ variable, power }, shift) {
    const parts = [{ factors: createPower(variable, power), coefficient: new DoubleDouble().set(1) }];
    for (let k = power; k > 0 && shift !== 0; k--) {
      const { high, low } = parts.at(-1)!.coefficient;
      const coefficient = new DoubleDouble().set(high, low).multiply(shift).multiply(k);
      parts.push({ factors: createPower(variable, k - 1), coefficient: coefficient.divide(power - k + 1) });
    }
    return parts;
  },
};
