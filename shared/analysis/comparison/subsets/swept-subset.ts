/** Subsets of a least-squares fit by the sweep operator (Goodnight, 1979), which needs no pass over the rows. */
import type { TaskContext } from '../../../base/task-context';
import type { BestFit } from '../../../estimators/best-fit';
import { convertCovariance } from '../../../estimators/covariance-factor';
import { dot } from '../../../numeric/vectors';
import type { FitScore } from '../nested-test';
import { type Subset, toggleFlags } from './subset';

/** The limit on the amplification of rounding errors, at which a sum of squares keeps about 10 digits. */
const MAX_AMPLIFICATION = 1e6;

/** Entries that are swept between checkpoints. */
const CHECKPOINT_ENTRY_COUNT = 2e5;

/** Adds or drops the variable at `pivot` of a symmetric matrix, in place. */
function sweepMatrix(matrix: number[], order: number, pivot: number): void {
  const start = pivot * order;
  const value = matrix[start + pivot];
  for (let row = 0; row < order; row++) {
    if (row === pivot) continue;
    const factor = matrix[start + row] / value;
    for (let column = 0; column < order; column++)
      matrix[row * order + column] -= factor * matrix[start + column];
  }
  for (let index = 0; index < order; index++)
    matrix[index * order + pivot] = matrix[start + index] /= Math.abs(value);
  matrix[start + pivot] = -1 / value;
}

/** The variables of the toggleable terms, and then the response. Each term's are adjacent, from its offset. */
interface SweptMatrix {
  /** A search makes millions of these, and an array is allocated far sooner than a typed one. */
  entries: number[];
  order: number;
  /** By term. */
  offsets: number[];
}

/** A copy with only the variables of `terms`, in that order. */
function selectTerms(
  { entries, order, offsets }: SweptMatrix,
  terms: number[],
  sizes: number[],
): SweptMatrix {
  const [indices, nextOffsets] = [[] as number[], offsets.slice()];
  for (const term of terms) {
    nextOffsets[term] = indices.length;
    for (let k = 0; k < sizes[term]; k++) indices.push(offsets[term] + k);
  }
  const count = indices.push(order - 1);
  const part = new Array<number>(count * count);
  for (let row = 0; row < count; row++)
    for (let column = 0; column < count; column++)
      part[row * count + column] = entries[indices[row] * order + indices[column]];
  return { entries: part, order: count, offsets: nextOffsets };
}

/** The last diagonal entry that sweeping `term` would give, from its submatrix alone. */
function previewSweep(matrix: SweptMatrix, term: number, sizes: number[]): number {
  const { entries, order } = matrix;
  const pivot = matrix.offsets[term];
  if (sizes[term] === 1)
    return entries[order * order - 1] - entries[(pivot + 1) * order - 1] ** 2 / entries[pivot * (order + 1)];
  const part = selectTerms(matrix, [term], sizes);
  for (let index = 0; index < sizes[term]; index++) sweepMatrix(part.entries, part.order, index);
  return part.entries.at(-1)!;
}

/**
 * For each of `terms`, ascending, a lower bound on its part of the rise in RSS from dropping any set that contains it.
 * The rise is θᵀV⁻¹θ over the dropped variables, which is at least 2zᵀθ − zᵀVz for any z. With Gershgorin's bound on
 * zᵀVz, that is Σ θⱼ² / (Vⱼⱼ·rⱼ), where rⱼ sums the correlations |ρᵢⱼ| that have the sign of θᵢθⱼ.
 */
function boundRises({ entries, order, offsets }: SweptMatrix, terms: number[], sizes: number[]): number[] {
  const scales: number[] = [];
  for (let i = 0; i < order - 1; i++) scales.push(0);
  for (const term of terms)
    for (let i = offsets[term]; i < offsets[term] + sizes[term]; i++)
      scales[i] = (entries[(i + 1) * order - 1] < 0 ? -1 : 1) / Math.sqrt(-entries[i * (order + 1)]);
  const rises = terms.map((term) => {
    let rise = 0;
    for (let j = offsets[term]; j < offsets[term] + sizes[term]; j++) {
      const sign = entries[(j + 1) * order - 1] < 0 ? 1 : -1;
      let sum = 0;
      for (let i = 0; i < order - 1; i++) {
        const product = sign * entries[j * order + i] * scales[i];
        sum += (product + Math.abs(product)) / 2;
      }
      rise += (entries[(j + 1) * order - 1] ** 2 * Math.abs(scales[j])) / sum;
    }
    return rise * (1 - 1e-8);
  });
  return rises.sort((a, b) => a - b);
}

/** [−V θ; θᵀ RSS] for the parameters at `indices`, scaled so that V, which is (XᵀWX)⁻¹, has a unit diagonal. */
async function createSweptMatrix(fit: BestFit, indices: number[], context: TaskContext): Promise<number[]> {
  const factor = convertCovariance(fit, fit.basis.whitening!);
  const norms = indices.map((index) => fit.standardErrors![index] / Math.sqrt(fit.dispersion!));
  const columns = indices.map((index, i) => Float64Array.from(factor, (vector) => vector[index] / norms[i]));
  const order = indices.length + 1;
  const matrix = new Array<number>(order * order).fill(fit.deviance);
  for (const [i, column] of columns.entries()) {
    for (let j = 0; j <= i; j++) matrix[i * order + j] = matrix[j * order + i] = -dot(column, columns[j]);
    matrix[(i + 1) * order - 1] = matrix[(order - 1) * order + i] = fit.theta[indices[i]] / norms[i];
    await context.checkpoint('Comparing the terms', null);
  }
  return matrix;
}

/**
 * The subset of all terms. Null where the terms are too close to dependent, or the fit to exact, for double precision.
 * @param fit an unpenalised least-squares fit with standard errors and no redundant terms.
 */
export async function createSweptSubset(
  fit: BestFit,
  termCount: number,
  computeLogLikelihood: (deviance: number) => number,
  context: TaskContext,
): Promise<Subset | null> {
  const { terms } = fit.recipe;
  const indicesByTerm = Array.from({ length: termCount }, (_, term) =>
    [...terms.keys()].filter((index) => terms[index].group === term),
  );
  const indices = indicesByTerm.flat();
  const sizes = indicesByTerm.map(({ length }) => length);
  const order = indices.length + 1;
  const full = await createSweptMatrix(fit, indices, context);

  const unswept = full.slice();
  for (const pivot of indices.keys()) {
    const pivotSize = -unswept[pivot * (order + 1)];
    if (!(MAX_AMPLIFICATION * pivotSize > fit.nullDeviance / fit.deviance)) return null;
    sweepMatrix(unswept, order, pivot);
    await context.checkpoint('Comparing the terms', null);
  }

  const createScore = (deviance: number, size: number): FitScore => ({
    deviance,
    size,
    logLikelihood: computeLogLikelihood(deviance),
  });
  let sweptEntryCount = 0;
  function createSubset(matrix: SweptMatrix, included: boolean[], size: number): Subset {
    const getSizeChange = (term: number): number => (included[term] ? -sizes[term] : sizes[term]);
    const deviance = matrix.entries[matrix.entries.length - 1];
    return {
      deviance,
      size,
      logLikelihood: computeLogLikelihood(deviance),
      included,
      scoreToggles: async (toggled) =>
        toggled.map((term) => createScore(previewSweep(matrix, term, sizes), size + getSizeChange(term))),
      boundDrops(dropped) {
        let total = deviance;
        return [0, ...boundRises(matrix, dropped, sizes)].map((rise) =>
          computeLogLikelihood((total += rise)),
        );
      },
      async toggle(toggled, free) {
        if (toggled.length === 0) return this;
        const next = free
          ? selectTerms(matrix, toggled.concat(free), sizes)
          : { ...matrix, entries: matrix.entries.slice() };
        let nextSize = size;
        for (const term of toggled) {
          for (let k = 0; k < sizes[term]; k++) {
            sweepMatrix(next.entries, next.order, next.offsets[term] + k);
            if ((sweptEntryCount += 200 + next.entries.length) < CHECKPOINT_ENTRY_COUNT) continue;
            sweptEntryCount = 0;
            await context.checkpoint('Comparing the terms', null);
          }
          nextSize += getSizeChange(term);
        }
        return createSubset(next, toggleFlags(included, toggled), nextSize);
      },
    };
  }
  const offsets = indicesByTerm.map(([first]) => indices.indexOf(first));
  return createSubset(
    { entries: full, order, offsets },
    Array<boolean>(termCount).fill(true),
    fit.theta.length,
  );
}
