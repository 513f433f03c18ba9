/**
 * Maximum likelihood by Fisher scoring in BigInt fixed point, on the doubles as given. Rounding is 2⁻⁵¹², so the result
 * is exact to a double's last bit. It shares no code with the product.
 */
const FRACTION_BITS = 512n;
const ONE = 1n << FRACTION_BITS;
/** Of the squared Newton decrement. */
const TOLERANCE = ONE >> 140n;
const MAX_ITERATIONS = 100;

const multiply = (a, b) => (a * b) >> FRACTION_BITS;
const divide = (a, b) => (a << FRACTION_BITS) / b;
const sumValues = (values) => values.reduce((sum, value) => sum + value, 0n);
const computeDot = (a, b) => sumValues(a.map((value, index) => multiply(value, b[index])));
const toFixedPoint = (value) => BigInt(value * 2 ** Number(FRACTION_BITS));
const toNumber = (value) => Number(value) / 2 ** Number(FRACTION_BITS);

/** exp(x / 2¹⁶) by its Taylor series, squared 16 times. */
function computeExp(x) {
  let result = ONE;
  for (let k = 1n, term = ONE; term !== 0n; k++) result += term = multiply(term, x) / (k << 16n);
  for (let count = 0; count < 16; count++) result = multiply(result, result);
  return result;
}

/** In doubles, since they only give the starting intercept. */
const links = {
  identity: (mean) => mean,
  sqrt: Math.sqrt,
  log: Math.log,
  inverse: (mean) => 1 / mean,
  logit: (mean) => Math.log(mean / (1 - mean)),
  cloglog: (mean) => Math.log(-Math.log1p(-mean)),
};

/** By link, a function from η to [μ, dμ/dη]. */
const inverseLinks = {
  identity: (eta) => [eta, ONE],
  sqrt: (eta) => [multiply(eta, eta), 2n * eta],
  log: (eta) => Array(2).fill(computeExp(eta)),
  inverse: (eta) => [divide(ONE, eta), -divide(ONE, multiply(eta, eta))],
  logit(eta) {
    const mean = divide(ONE, ONE + computeExp(-eta));
    return [mean, multiply(mean, ONE - mean)];
  },
  cloglog(eta) {
    const hazard = computeExp(eta);
    const survival = computeExp(-hazard);
    return [ONE - survival, multiply(hazard, survival)];
  },
};

const families = {
  logistic: { computeVariance: (mean) => multiply(mean, ONE - mean) },
  poisson: { computeVariance: (mean) => mean },
  gamma: { computeVariance: (mean) => multiply(mean, mean), hasDispersion: true },
  'inverse-gaussian': {
    computeVariance: (mean) => multiply(mean, multiply(mean, mean)),
    hasDispersion: true,
  },
};

/** Gauss–Jordan elimination of a positive definite matrix. */
function invertMatrix(matrix) {
  let rows = matrix.map((row, i) => [...row, ...row.map((_, j) => (i === j ? ONE : 0n))]);
  matrix.forEach((_, k) => {
    const pivot = rows[k].map((entry) => divide(entry, rows[k][k]));
    rows = rows.map((row, i) =>
      i === k ? pivot : row.map((entry, j) => entry - multiply(row[k], pivot[j])),
    );
  });
  return rows.map((row) => row.slice(matrix.length));
}

/**
 * Returns θ, and its standard errors as R defines them.
 * @param terms for each term, the columns whose product it is. The first is the intercept.
 */
export function solveExactLikelihood({ family, link }, terms, response) {
  const { computeVariance, hasDispersion } = families[family];
  const design = response.map((_, row) =>
    terms.map((factors) => factors.map((column) => toFixedPoint(column[row])).reduce(multiply, ONE)),
  );
  const responseMean = response.reduce((sum, value) => sum + value) / response.length;
  let theta = terms.map((_, j) => (j === 0 ? toFixedPoint(links[link](responseMean)) : 0n));
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const rows = design.map((x, row) => {
      const [mean, derivative] = inverseLinks[link](computeDot(x, theta));
      const weight = divide(multiply(derivative, derivative), computeVariance(mean));
      const workingResidual = divide(toFixedPoint(response[row]) - mean, derivative);
      return { x, weight, weightedX: x.map((value) => multiply(weight, value)), workingResidual };
    });
    const sumRows = (getValue) => sumValues(rows.map(getValue));
    const score = theta.map((_, j) => sumRows((row) => multiply(row.weightedX[j], row.workingResidual)));
    const covariance = invertMatrix(
      theta.map((_, j) => theta.map((_, k) => sumRows((row) => multiply(row.weightedX[j], row.x[k])))),
    );
    const step = covariance.map((row) => computeDot(row, score));
    theta = theta.map((value, j) => value + step[j]);
    if (computeDot(step, score) > TOLERANCE) continue;

    const pearson = sumRows((row) =>
      multiply(row.weight, multiply(row.workingResidual, row.workingResidual)),
    );
    const dispersion = hasDispersion ? pearson / BigInt(rows.length - theta.length) : ONE;
    return {
      theta: theta.map(toNumber),
      standardErrors: covariance.map((row, j) => Math.sqrt(toNumber(multiply(dispersion, row[j])))),
    };
  }
  throw new Error(`Fisher scoring did not converge in ${MAX_ITERATIONS} iterations.`);
}
