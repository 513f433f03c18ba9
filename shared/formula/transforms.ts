export const transformNames = ['log', 'sqrt'] as const;

export type TransformName = (typeof transformNames)[number];

export interface Transform {
  noun: string;
  apply(value: number): number;
  invert(value: number): number;
  /** The logarithm of its derivative, which is a row's part of the log-Jacobian. */
  computeLogDerivative(value: number): number;
  isInDomain(value: number): boolean;
  /** The domain, as text for an error message. */
  domain: string;
}

export const transformsByName: Record<TransformName, Transform> = {
  log: {
    noun: 'logarithm',
    apply: Math.log,
    invert: Math.exp,
    computeLogDerivative: (x) => -Math.log(x),
    isInDomain: (x) => x > 0,
    domain: 'above zero',
  },
  sqrt: {
    noun: 'square root',
    apply: Math.sqrt,
    invert: (root) => Math.max(0, root) ** 2,
    computeLogDerivative: (x) => -Math.log(4 * x) / 2,
    isInDomain: (x) => x >= 0,
    domain: 'of zero or more',
  },
};

/** "log(area)", or "area" with no transform. */
export const formatTransformedName = (column: string, transform?: TransformName): string =>
  transform ? `${transform}(${column})` : column;
