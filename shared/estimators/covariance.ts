import type { TaskContext } from '../base/task-context';
import { readCrossProducts } from '../design/blocks/cross-products';
import type { Design } from '../model/design';
import { reweightedPass } from '../design/blocks/evaluation-pass';
import { createCholesky } from '../design/gram/factorise';
import { sumOverRows } from '../design/blocks/row-pass';
import { dotSlices } from '../numeric/vectors';
import type { FittedModel } from './best-fit';

/**
 * Vectors v whose Σ vvᵀ is (UᵀWU)⁻¹ UᵀΩU (UᵀWU)⁻¹, the robust covariance in the basis. The basis must have its whitening.
 * @param rowWeights Ω: one for each row of the design, none negative, in memory from `Threads.allocate`.
 */
export async function computeSandwichFactor(
  model: FittedModel,
  { source, sums }: Design,
  rowWeights: Float64Array,
  context: TaskContext,
): Promise<Float64Array[]> {
  const { slices } = sums;
  const size = source.termCount;
  const totals = await sumOverRows(
    reweightedPass,
    { source, rowWeights, slices },
    context,
    'Computing robust errors',
  );
  const meatFactor = createCholesky(readCrossProducts(totals, 0, size), size, slices);
  const whitening = model.basis.whitening!.map((row) => Float64Array.from(row));
  const rows: Float64Array[] = [];
  for (let term = 0; term < size; term++) {
    await context.checkpoint('Computing robust errors', term / size / 2);
    const projection = meatFactor.project(term);
    if (projection.residual.high > 0) meatFactor.keep(projection);
    rows.push(
      Float64Array.from([...projection.coordinates.high, Math.sqrt(Math.max(0, projection.residual.high))]),
    );
  }
  // With XᵀΩX = LLᵀ, the sandwich is the sum of vvᵀ over the columns v of FᵀF·L.
  const vectors: Float64Array[] = [];
  for (let index = 0; index < meatFactor.kept.length; index++) {
    await context.checkpoint('Computing robust errors', 0.5 + index / size / 2);
    const column = Float64Array.from(rows, (row) => row[index] ?? 0);
    const vector = new Float64Array(size);
    for (const row of whitening) {
      const projection = dotSlices(row, 0, column, 0, row.length);
      for (let term = 0; term < row.length; term++) vector[term] += projection * row[term];
    }
    vectors.push(vector);
  }
  return vectors;
}
