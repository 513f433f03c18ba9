import { Block } from '../../design/blocks/block';
import { estimateLoadFlops, type RowPass } from '../../design/blocks/row-pass';
import type { RowSource } from '../../design/blocks/row-source';
import type { Loss } from '../../families/family';
import { getLink, getLoss, type FamilySpec } from '../../families/registry';

interface ScoreInput {
  source: RowSource;
  spec: FamilySpec;
  coefficients: Float64Array;
  /** The probability from which the modelled class is predicted. */
  threshold: number;
}

/** A loss in plain JavaScript costs about as much as this many multiplications. */
const LOSS_FLOP_COUNT = 100;

function addScores(
  totals: Float64Array,
  { computeLoss }: Loss,
  cutoff: number,
  [eta, response, weights]: Float64Array[],
): void {
  for (let row = 0; row < eta.length; row++) {
    const loss = computeLoss(eta[row], response[row]);
    if (Number.isNaN(loss)) continue;
    const isPositive = Number(eta[row] >= cutoff);
    totals[0]++;
    totals[1] += weights[row];
    totals[2] += weights[row] * loss;
    totals[3] += weights[row] * (isPositive * response[row] + (1 - isPositive) * (1 - response[row]));
  }
}

/** The number of rows that have a loss, their weight, their loss, and the weight that is classified correctly. */
export const scorePass: RowPass<ScoreInput> = {
  name: 'score',
  getResultLength: () => 4,
  estimateFlops: ({ source }) => estimateLoadFlops(source) + LOSS_FLOP_COUNT,
  merge: (total, part) => part.forEach((value, index) => (total[index] += value)),
  prepare({ source, spec, coefficients, threshold }) {
    const block = new Block(source);
    const [eta, beta] = [block.allocateColumns(), block.allocate(source.termCount)];
    return (start, end) => {
      const totals = new Float64Array(4);
      block.runtime.write(beta, coefficients);
      block.forEach(start, end, () => {
        block.predict(eta, beta);
        const columns = [eta, block.response, block.weights].map((column) => block.view(column));
        addScores(totals, getLoss(spec), getLink(spec).apply(threshold), columns);
      });
      return totals;
    };
  },
};
