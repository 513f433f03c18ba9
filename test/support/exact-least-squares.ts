/** Least squares in exact integer arithmetic, on the doubles as given. It shares no code with the product. */

/** A column as integers over one power of two. */
export function toExactColumn(values) {
  const scaledValues = Array.from(values, (value) => {
    let shift = 0;
    for (; !Number.isInteger(value); shift += 8) value *= 256;
    return [BigInt(value), shift];
  });
  const shift = scaledValues.reduce((max, scaledValue) => Math.max(max, scaledValue[1]), 0);
  return {
    integers: scaledValues.map(([integer, valueShift]) => integer << BigInt(shift - valueShift)),
    shift,
  };
}

export const multiplyExactColumns = (a, b) => ({
  integers: a.integers.map((integer, row) => integer * b.integers[row]),
  shift: a.shift + b.shift,
});

/** (numerator / denominator · 2^shift)^(1/root), as a double. */
function toNumber(numerator, denominator, shift, root = 1) {
  if (numerator === 0n) return 0;
  const countBits = (integer) => integer.toString(2).length;
  let extraBits = 80 + countBits(denominator) - countBits(numerator);
  extraBits += Math.abs(shift - extraBits) % 2;
  const quotient = Number((numerator << BigInt(extraBits + 4096)) / (denominator << 4096n));
  return (root === 2 ? Math.sqrt(quotient) : quotient) * 2 ** ((shift - extraBits) / root);
}

/** Fraction-free Gauss–Jordan elimination (Bareiss): the left block becomes its determinant times I. */
function eliminateRows(rows) {
  let previous = 1n;
  rows.forEach((_, k) => {
    const pivot = rows[k];
    rows.forEach((row, i) => {
      if (i !== k) rows[i] = row.map((entry, j) => (pivot[k] * entry - row[k] * pivot[j]) / previous);
    });
    previous = pivot[k];
  });
  return previous;
}

export function solveExactLeastSquares(terms, response, weights) {
  const size = terms.length;
  const computeInnerProduct = (a, b) =>
    a.integers.reduce((sum, integer, row) => sum + integer * b.integers[row], 0n);
  const applyWeights = (column) => (weights ? multiplyExactColumns(column, weights) : column);
  const weighted = terms.map(applyWeights);
  const moments = weighted.map((term) => computeInnerProduct(term, response));
  const rows = weighted.map((a, i) => [
    ...terms.map((b) => computeInnerProduct(a, b)),
    moments[i],
    ...terms.map((_, j) => BigInt(i === j)),
  ]);
  const determinant = eliminateRows(rows);
  const residual = rows.reduce(
    (remainder, row, i) => remainder - row[size] * moments[i],
    computeInnerProduct(applyWeights(response), response) * determinant,
  );
  const degreesOfFreedom = BigInt(response.integers.length - size);
  return {
    theta: rows.map((row, i) => toNumber(row[size], determinant, terms[i].shift - response.shift)),
    standardErrors: rows.map((row, i) =>
      toNumber(
        residual * row[size + 1 + i],
        determinant ** 2n * degreesOfFreedom,
        2 * (terms[i].shift - response.shift),
        2,
      ),
    ),
  };
}
