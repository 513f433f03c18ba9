import { PiecewisePolynomial } from '../numeric/piecewise-polynomial';
import type { Loss } from './family';

export type RowFunctions = Pick<
  Required<Loss>,
  'computeLoss' | 'computeSlope' | 'computeInformation' | 'computeCurvature'
>;

type RowFunction = (eta: number, y: number) => number;
type TablePair = [failure: PiecewisePolynomial, success: PiecewisePolynomial];

const tabulate = (compute: RowFunction): TablePair => [
  new PiecewisePolynomial((eta) => compute(eta, 0)),
  new PiecewisePolynomial((eta) => compute(eta, 1)),
];

/** target ← w·f(η, y), for an f that is linear in y. */
function evaluateColumn(tables: TablePair, [target, eta, responses, weights]: Float64Array[]): void {
  for (let row = 0; row < target.length; row++) {
    const y = responses[row];
    const outcome = y | 0;
    let value = tables[outcome].evaluate(eta[row]);
    if (outcome !== y) value = (1 - y) * value + y * tables[1].evaluate(eta[row]);
    target[row] = weights[row] * value;
  }
}

/** `Loss.evaluateBlock` for a proportion y, from tables of the loss and its derivatives at y = 0 and y = 1. */
export function createTabulatedKernel(loss: RowFunctions): Loss['evaluateBlock'] {
  let tables: Record<'loss' | 'slope' | 'expected' | 'observed', TablePair> | undefined;
  return (block, { eta, slopes, curvatures, scratch }, curvatureKind) => {
    tables ??= {
      loss: tabulate(loss.computeLoss),
      slope: tabulate(loss.computeSlope),
      expected: tabulate(loss.computeInformation),
      observed: tabulate(loss.computeCurvature),
    };
    const write = (target: number, pair: TablePair): void => {
      block.runtime.fill(target, block.length / 8, 0);
      evaluateColumn(
        pair,
        [target, eta, block.response, block.weights].map((column) => block.view(column)),
      );
    };
    write(scratch, tables.loss);
    write(slopes, tables.slope);
    if (curvatureKind) write(curvatures, tables[curvatureKind]);
    const losses = block.view(scratch);
    let total = 0;
    for (let row = 0; row < losses.length; row++) total += losses[row];
    return total;
  };
}
