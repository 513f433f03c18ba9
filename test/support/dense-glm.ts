/** A dense generalised linear model by IRLS and the pseudo-inverse. It shares no code with the engine. */
import erfc from '@stdlib/math-base-special-erfc';
import { Matrix, SingularValueDecomposition } from 'ml-matrix';

export const computeDenseDot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);
const multiplyByLog = (y, ratio) => (y === 0 ? 0 : y * Math.log(ratio));
const binomial = {
  variance: (mean) => mean * (1 - mean),
  loss: (mean, y) => -multiplyByLog(y, mean) - multiplyByLog(1 - y, 1 - mean),
};

/** By link. `loss` is one row's part of m·J. */
export const denseFamilies = {
  identity: {
    mean: (eta) => eta,
    derivative: () => 1,
    variance: () => 1,
    loss: (mean, y) => (mean - y) ** 2 / 2,
  },
  logit: {
    ...binomial,
    mean: (eta) => 1 / (1 + Math.exp(-eta)),
    derivative: (eta) => 1 / (2 + 2 * Math.cosh(eta)),
  },
  probit: {
    ...binomial,
    mean: (eta) => erfc(-eta / Math.SQRT2) / 2,
    derivative: (eta) => Math.exp((-eta * eta) / 2) / Math.sqrt(2 * Math.PI),
  },
  log: {
    mean: Math.exp,
    derivative: Math.exp,
    variance: (mean) => mean,
    loss: (mean, y) => mean - y - multiplyByLog(y, mean / y),
  },
};

/** The value in `row` of a name such as `x`, `log(x)^2*z`, `I(x^2):z`, `group=b` or `intercept`. */
export function evaluateTerm(name, row) {
  if (name === 'intercept') return 1;
  return name
    .replace(/I\((.*?\^\d)\)/g, '$1')
    .split(/[*:]/)
    .reduce((product, factor) => {
      const [, transform, column, power = 1, level] =
        /^(?:(log|sqrt)\()?(\w+)\)?(?:\^(\d+))?(?:=(\w+))?$/.exec(factor);
      if (level) return product * Number(row[column] === level);
      return product * (transform ? Math[transform](row[column]) : row[column]) ** power;
    }, 1);
}

/**
 * The θ of minimum norm. It agrees with a fit that drops redundant terms on the estimable contrasts alone.
 * @param penalties ridge's λ for each term.
 */
export function fitDense(family, design, response, weights, penalties = design[0].map(() => 0)) {
  let theta = design[0].map(() => 0);
  for (let iteration = 0, change = Infinity; iteration < 60 && change > 1e-9; iteration++) {
    const rows = design.map((terms, index) => {
      const eta = computeDenseDot(terms, theta);
      const [mean, derivative] = [family.mean(eta), family.derivative(eta)];
      const root = Math.sqrt(weights[index] / Math.max(1e-300, family.variance(mean)));
      return [...terms.map((term) => root * derivative * term), root * (response[index] - mean)];
    });
    const penaltyRows = penalties.map((penalty, j) =>
      [...theta.map((_, k) => Number(j === k)), -theta[j]].map((value) => Math.sqrt(penalty) * value),
    );
    const system = new Matrix([...rows, ...penaltyRows]);
    const target = system.getColumn(theta.length);
    const { diagonal, leftSingularVectors, rightSingularVectors } = new SingularValueDecomposition(
      system.removeColumn(theta.length),
    );
    const coordinates = diagonal.map((value, k) =>
      value > 1e-11 * diagonal[0] ? computeDenseDot(leftSingularVectors.getColumn(k), target) / value : 0,
    );
    const step = theta.map((_, j) => computeDenseDot(rightSingularVectors.getRow(j), coordinates));
    change = Math.max(...design.map((terms) => Math.abs(computeDenseDot(terms, step))));
    const damping = family === denseFamilies.identity ? 1 : Math.min(1, 2 / change);
    theta = theta.map((value, j) => value + damping * step[j]);
  }
  return theta;
}
