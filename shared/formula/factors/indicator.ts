import { DoubleDouble } from '../../numeric/double-double';
import type { FactorKind } from './factor-kind';

export interface Indicator {
  variable: number;
  level: string;
}

export const isIndicator = (factor: object): factor is Indicator => 'level' in factor;

export const indicatorKind: FactorKind<Indicator> = {
  isKind: isIndicator,
  isValid: ({ level }, levels = []) => levels.includes(level),
  formatSuffixes: ({ level }) => ({ name: `=${level}`, label: `=${level}` }),
  formatScript: ({ level }, operations) => operations.indicate(level),
  split: (base) => ({ base, rest: [] }),
  planBlock: ({ level }, operations) => operations.indicate(level),
  expandShifted: (factor) => [{ factors: [factor], coefficient: new DoubleDouble().set(1) }],
};
