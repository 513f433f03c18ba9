import type { TaskContext } from '../../base/task-context';
import { Block } from '../../design/blocks/block';
import { reweightedPass } from '../../design/blocks/evaluation-pass';
import { sumOverRows } from '../../design/blocks/row-pass';
import { selectSourceRows } from '../../design/blocks/row-source';
import { getFamily } from '../../families/registry';
import type { Design } from '../../model/design';
import { CholeskyStack } from '../../numeric/cholesky-stack';
import { addScaled } from '../../numeric/vectors';

/** A row with less than this multiple of a class's mean curvature is not summed into its block. */
const MIN_RELATIVE_CURVATURE = 1.5;

/**
 * An approximate inverse Hessian with one block for each class: UᵀWU and the penalty, where W is the class's own
 * curvature h(1 − h). The block of a reference class serves the direction in which all the others move together.
 */
export class ClassPreconditioner {
  private readonly factors: CholeskyStack;
  private readonly hasReference: boolean;

  constructor(private readonly design: Design) {
    const { recipe, source } = design;
    this.factors = new CholeskyStack(source.termCount, recipe.classLevels!.length);
    this.hasReference = getFamily(recipe.spec).classLoss!.coding === 'reference';
  }

  async update(coefficients: Float64Array, context: TaskContext): Promise<void> {
    const { source, sums, rowCount } = this.design;
    const size = source.termCount;
    const { means: columns, weights } = await this.computeMeans(coefficients, context);
    for (const [k, probabilities] of columns.entries()) {
      const curvatures = probabilities.map((mean, row) => weights[row] * mean * (1 - mean));
      const minCurvature = (MIN_RELATIVE_CURVATURE * curvatures.reduce((a, b) => a + b)) / rowCount;
      const kept = Int32Array.from(curvatures.keys()).filter((row) => curvatures[row] > minCurvature);
      const rowWeights = new Float64Array(context.threads.allocate(8 * kept.length));
      kept.forEach((row, index) => (rowWeights[index] = curvatures[row]));
      const input = { source: selectSourceRows(source, kept), rowWeights, slices: 1 as const };
      const totals = kept.length > 0 ? await sumOverRows(reweightedPass, input, context, 'Fitting') : null;
      // The other rows are taken to be typical ones.
      const omitted = curvatures.reduce((sum, value) => (value > minCurvature ? sum : sum + value), 1e-12);
      const penaltyCount = k === 0 && this.hasReference ? columns.length - 1 : 1;
      this.factors.factorise(
        k,
        (i, j) =>
          (totals ? totals[2 * (i * size + j)] : 0) +
          (omitted / sums.totalWeight) * sums.products[j * size + i] +
          (i === j ? penaltyCount * sums.penalties[i] : 0),
      );
      await context.checkpoint('Fitting', null);
    }
  }

  /** h for each class in each row, and the rows' weights. */
  private async computeMeans(
    coefficients: Float64Array,
    context: TaskContext,
  ): Promise<{ means: Float64Array[]; weights: Float64Array }> {
    const { recipe, source, rowCount } = this.design;
    const { classLoss, losses } = getFamily(recipe.spec);
    const count = coefficients.length / source.termCount;
    const block = new Block(source);
    const [beta, etas] = [block.allocate(coefficients.length), block.allocateColumns(count)];
    const [weights, ...means] = [null, ...recipe.classLevels!].map(() => new Float64Array(rowCount));
    const [eta, probabilities] = [new Float64Array(count), new Float64Array(means.length)];
    let index = 0;
    await block.visitAll(context, 'Fitting', () => {
      block.runtime.write(beta, coefficients);
      block.kernels.combineMany(etas, count, block.terms, block.stride, beta, source.termCount, block.length);
      weights.set(block.view(block.weights), index);
      for (let row = 0; row < block.count; row++, index++) {
        for (let k = 0; k < count; k++) eta[k] = block.runtime.doubles[(etas + k * block.stride) / 8 + row];
        if (this.hasReference) classLoss!.computeProbabilities(eta, probabilities);
        means.forEach(
          (column, k) =>
            (column[index] = this.hasReference ? probabilities[k] : losses[0].link.invert(eta[k])),
        );
      }
    });
    return { means, weights };
  }

  solve(gradient: Float64Array): Float64Array {
    const size = this.design.source.termCount;
    const parts = Array.from({ length: gradient.length / size }, (_, k) =>
      gradient.subarray(k * size, (k + 1) * size),
    );
    const common =
      this.hasReference &&
      this.factors.solve(
        0,
        parts.reduce((sum, part) => addScaled(sum, 1, part)),
      );
    const step = new Float64Array(gradient.length);
    parts.forEach((part, k) => {
      const own = this.factors.solve(k + Number(this.hasReference), part);
      step.set(common ? addScaled(own, 1, common) : own, k * size);
    });
    return step;
  }
}
