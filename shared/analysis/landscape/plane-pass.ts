import { Block } from '../../design/blocks/block';
import { estimateLoadFlops, type RowPass } from '../../design/blocks/row-pass';
import { isWeighted, type RowSource } from '../../design/blocks/row-source';
import type { ClassKernel } from '../../families/multiclass/class-loss';
import { evaluateGap } from '../../families/multiclass/ordinal';
import { getFamily, getLoss, type FamilySpec } from '../../families/registry';
import type { Address } from '../../numeric/kernels';
import { UNBOUNDED_MARGIN } from '../../objective/multiclass/threshold-totals';

export interface PlaneInput {
  source: RowSource;
  spec: FamilySpec;
  /** For each linear predictor, the basis coefficients of the plane's anchor and of its two directions. */
  predictors: Float64Array[][];
  /** The points, as offsets from the anchor. */
  dxs: Float64Array;
  dys: Float64Array;
}

/** Σ w·loss of the loaded block at one point. */
type PointLoss = (dx: number, dy: number) => number;

/** The multiplications for one row at one point. A weighted row may take a logarithm of its own. */
export const estimatePointFlops = (source: RowSource, predictorCount: number): number =>
  (isWeighted(source) ? 60 : 20) * predictorCount;

function createLossKernel(block: Block, spec: FamilySpec): ClassKernel['evaluate'] {
  const loss = getLoss(spec);
  const [curvatures, scratch] = [block.allocateColumns(), block.allocateColumns()];
  return (eta, slopes) => loss.evaluateBlock(block, { eta, slopes, curvatures, scratch });
}

/** Returns the function that writes target ← anchor + dx·u + dy·v, from three adjacent columns. */
function prepareCombination(block: Block): (target: Address, plane: Address, dx: number, dy: number) => void {
  const coefficients = block.allocate(3);
  return (target, plane, dx, dy) => {
    const { doubles } = block.runtime;
    doubles[coefficients / 8] = 1;
    doubles[coefficients / 8 + 1] = dx;
    doubles[coefficients / 8 + 2] = dy;
    block.kernels.combine(target, plane, block.stride, coefficients, 3, block.length);
  };
}

/** `planes` has three columns for each linear predictor. The result is called once for each loaded block. */
function prepareKernelLoss(block: Block, planes: Address, { spec, predictors }: PlaneInput): () => PointLoss {
  const { stride } = block;
  const count = predictors.length;
  const evaluate =
    getFamily(spec).classLoss?.createKernel!(block, count).evaluate ?? createLossKernel(block, spec);
  const [eta, slopes] = [block.allocateColumns(count), block.allocateColumns(count)];
  const combine = prepareCombination(block);
  return () => (dx, dy) => {
    for (let k = 0; k < count; k++) combine(eta + k * stride, planes + 3 * k * stride, dx, dy);
    return evaluate(eta, slopes);
  };
}

/** An ordinal row has a logistic loss at the thresholds below and above its class, and its class has one for their gap. */
function prepareOrdinalLoss(
  block: Block,
  planes: Address,
  { source, predictors }: PlaneInput,
): () => PointLoss {
  const { runtime, kernels, stride } = block;
  const count = predictors.length;
  const [margins, eta, decays, zeros] = [6, 1, 1, 1].map((columnCount) => block.allocateColumns(columnCount));
  const combine = prepareCombination(block);
  return () => {
    const [classes, weights] = [block.view(block.response), block.view(block.weights)];
    const classWeights = new Float64Array(count + 1);
    classes.forEach((y, row) => (classWeights[y] += weights[row]));
    runtime.fill(zeros, stride / 8, 0);
    runtime.fill(margins, (6 * stride) / 8, 0);
    for (let column = 0; column < 6; column++) {
      const [side, direction] = [Math.floor(column / 3), column % 3];
      const target = block.view(margins + column * stride);
      classes.forEach((y, row) => {
        const k = y + side - 1;
        if (k < 0 || k >= count) target[row] = direction === 0 ? -UNBOUNDED_MARGIN : 0;
        else
          target[row] = (1 - 2 * side) * runtime.doubles[(planes + (3 * k + direction) * stride) / 8 + row];
      });
    }
    return (dx, dy) => {
      let total = 0;
      for (const side of [0, 1]) {
        combine(eta, margins + 3 * side * stride, dx, dy);
        total += kernels.logisticLoss(decays, eta, zeros, block.weights, isWeighted(source), block.length);
      }
      const thresholds = predictors.map(([anchor, u, v]) => anchor[0] + dx * u[0] + dy * v[0]);
      for (let k = 1; k < count; k++)
        if (classWeights[k] > 0)
          total += classWeights[k] * evaluateGap(thresholds[k] - thresholds[k - 1]).loss;
      return total;
    };
  };
}

/** Σ w·loss at points of a plane. The terms are reduced to three columns for each linear predictor, once for all points. */
export const planePass: RowPass<PlaneInput> = {
  name: 'plane-losses',
  getResultLength: ({ dxs }) => dxs.length,
  estimateFlops: ({ source, predictors, dxs }) =>
    estimateLoadFlops(source) + dxs.length * estimatePointFlops(source, predictors.length),
  merge: (total, part) => part.forEach((value, index) => (total[index] += value)),
  prepare(input) {
    const { source, spec, predictors, dxs, dys } = input;
    const block = new Block(source);
    const [planes, beta] = [block.allocateColumns(3 * predictors.length), block.allocate(source.termCount)];
    const prepareLoss =
      getFamily(spec).classLoss?.coding === 'cumulative' ? prepareOrdinalLoss : prepareKernelLoss;
    const createPointLoss = prepareLoss(block, planes, input);
    return (start, end) => {
      const totals = new Float64Array(dxs.length);
      block.forEach(start, end, () => {
        predictors.flat().forEach((coefficients, column) => {
          block.runtime.write(beta, coefficients);
          // Only the anchor includes the offset.
          if (column % 3 === 0) block.predict(planes + column * block.stride, beta);
          else block.combine(planes + column * block.stride, beta);
        });
        const computeLoss = createPointLoss();
        for (let point = 0; point < totals.length; point++)
          totals[point] += computeLoss(dxs[point], dys[point]);
      });
      return totals;
    };
  },
};
