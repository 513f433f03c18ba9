import { CholeskyDecomposition, inverse, Matrix } from 'ml-matrix';
import { expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { factoriseInBlocks } from '#shared/numeric/blocked-cholesky';
import { toDoubleDoubleArray } from '#shared/numeric/double-double';
import { createSampler } from '../../support/test-table';

function createGram(size) {
  const { column } = createSampler(size);
  const data = new Matrix(column(2 * size + 3, () => column(size)));
  return data.transpose().mmul(data);
}

const factorise = (gram) =>
  factoriseInBlocks(toDoubleDoubleArray(gram.to1DArray()), gram.rows, () => 1e-9, noopContext);

test.for([1, 7, 32, 101, 136])(
  'the factor and its inverse are those of ml-matrix, at size %d',
  async (size) => {
    const gram = createGram(size);
    const factor = await factorise(gram);
    const lower = new CholeskyDecomposition(gram).lowerTriangularMatrix;
    const computeError = ({ high }, expected) =>
      Matrix.from1DArray(size, size, high).sub(expected).abs().max();
    expect(computeError(factor.lower, lower)).toBeLessThan(1e-13);
    expect(computeError(factor.inverse, inverse(lower).transpose())).toBeLessThan(1e-14);
  },
);

test('a dependent column gives null', async () => {
  const indices = [...Array(50).keys(), 3];
  expect(await factorise(createGram(50).selection(indices, indices))).toBeNull();
});
