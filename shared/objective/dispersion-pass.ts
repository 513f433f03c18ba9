import { Block } from '../design/blocks/block';
import { estimateLoadFlops, type RowPass } from '../design/blocks/row-pass';
import { getLoss } from '../families/registry';
import { LOSS_FLOP_COUNT, type LikelihoodInput } from './likelihood-pass';

/** Pearson's χ², and then the total of the observed curvatures where the loss has them. */
export const dispersionPass: RowPass<Pick<LikelihoodInput, 'source' | 'spec' | 'coefficients'>> = {
  name: 'dispersion',
  getResultLength: () => 2,
  estimateFlops: ({ source }) => estimateLoadFlops(source) + LOSS_FLOP_COUNT,
  merge: (total, part) => part.forEach((value, index) => (total[index] += value)),
  prepare({ source, spec, coefficients }) {
    const loss = getLoss(spec);
    const block = new Block(source);
    const [eta, scratch, slopes, curvatures] = [0, 1, 2, 3].map(() => block.allocateColumns());
    const columns = { eta, scratch, slopes, curvatures };
    const beta = block.allocate(source.termCount);
    return (start, end) => {
      const totals = new Float64Array(2);
      block.runtime.write(beta, coefficients);
      block.forEach(start, end, () => {
        block.predict(eta, beta);
        loss.evaluateBlock(block, columns, 'expected');
        const [etas, ys, gradients, information] = [eta, block.response, slopes, curvatures].map((column) =>
          block.view(column),
        );
        for (let row = 0; row < etas.length; row++) {
          if (gradients[row] !== 0) totals[0] += gradients[row] * (gradients[row] / information[row]);
          if (loss.computeCurvature) totals[1] += loss.computeCurvature(etas[row], ys[row]);
        }
      });
      return totals;
    };
  },
};
