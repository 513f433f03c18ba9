import { forEachSlice } from '../../base/for-each-slice';
import { limits } from '../../base/limits';
import type { TaskContext } from '../../base/task-context';
import type { RandomIntegers } from '../../numeric/random';
import type { Table } from '../../table/table';
import type { ValidationSettings } from '../statistics-settings';

/** Rows that take no part in the fit, in a table that has the model's columns under their own names. */
export interface TestSet {
  /** Such as "Xval and yval in ex5data1.mat". */
  name: string;
  table: Table;
  rows: Int32Array;
  /** Says which rows cannot be scored. */
  notes: string[];
}

/** `testSet` is present for the method that scores it. */
export type ValidationPlan = Required<ValidationSettings> & { testSet?: TestSet };

export const defaultValidation: ValidationPlan = { method: 'k-fold', folds: 5, heldOutShare: 0.25, seed: 1 };

/** The table row indices to split, ascending. */
export interface SplitPopulation {
  rows: Int32Array;
  /** By table row: the index of its class. Null for a model without classes. */
  strata: Uint8Array | null;
}

export interface TrainingSplit {
  training: Int32Array;
  heldOut: Int32Array;
  /** The table that `heldOut` indexes, where it is not the training rows' own. */
  heldOutTable?: Table;
}

/** An assignment of rows to groups. */
interface RowPartition {
  /** The rows, ascending, of the groups that satisfy `predicate`. Written to the start of `buffer`, if given. */
  selectRows(predicate: (group: number) => boolean, buffer?: Int32Array): Promise<Int32Array>;
}

const PROGRESS_LABEL = 'Shuffling the rows';

/**
 * Partitions rows at random, stratified by class, into groups with the given `cumulativeSizes`. Uses selection
 * sampling (Knuth's Algorithm S), which takes one pass and preserves row order.
 */
export async function partitionRows(
  { rows, strata }: SplitPopulation,
  cumulativeSizes: number[],
  random: RandomIntegers,
  context: TaskContext,
): Promise<RowPartition> {
  const getGroupSizes = (totals: number[]): number[] =>
    totals.map((total, i) => total - (totals[i - 1] ?? 0));
  const unassignedCounts = strata ? Array<number>(limits.classes).fill(0) : [rows.length];
  if (strata) for (const row of rows) unassignedCounts[strata[row]]++;
  // Each stratum in turn takes its fraction of what is left of every group.
  const remainingByStratum: number[][] = [];
  for (let stratum = unassignedCounts.length - 1, left = cumulativeSizes; stratum >= 0; stratum--) {
    const taken = left.map((end) => Math.round((end * unassignedCounts[stratum]) / left.at(-1)!) || 0);
    remainingByStratum[stratum] = getGroupSizes(taken);
    left = left.map((end, i) => end - taken[i]);
  }

  const groups = new (cumulativeSizes.length > 256 ? Int32Array : Uint8Array)(rows.length);
  await forEachSlice(rows.length, context, PROGRESS_LABEL, (start, end) => {
    for (let i = start; i < end; i++) {
      const stratum = strata ? strata[rows[i]] : 0;
      const remaining = remainingByStratum[stratum];
      let group = 0;
      for (let draw = random(unassignedCounts[stratum]--); draw >= remaining[group]; group++)
        draw -= remaining[group];
      remaining[group]--;
      groups[i] = group;
    }
  });

  return {
    async selectRows(predicate, buffer) {
      const isSelected = Uint8Array.from(cumulativeSizes, (_, group) => Number(predicate(group)));
      const total = getGroupSizes(cumulativeSizes).reduce(
        (sum, size, group) => sum + size * isSelected[group],
        0,
      );
      const selectedRows = buffer?.subarray(0, total) ?? new Int32Array(total);
      let count = 0;
      await forEachSlice(rows.length, context, PROGRESS_LABEL, (start, end) => {
        // Branchless: an unselected row is overwritten by the next, which avoids branch mispredictions.
        let writeIndex = count;
        for (let i = start; i < end && writeIndex < total; i++) {
          selectedRows[writeIndex] = rows[i];
          writeIndex += isSelected[groups[i]];
        }
        count = writeIndex;
      });
      return selectedRows;
    },
  };
}

/** The cumulative group sizes, and the number of splits. Split i holds out group i. */
export function getSplitLayout(
  plan: ValidationPlan,
  rowCount: number,
): { cumulativeSizes: number[]; splitCount: number } {
  if (plan.testSet) return { cumulativeSizes: [0, rowCount], splitCount: 1 };
  if (plan.method === 'hold-out') {
    const heldOut = Math.min(rowCount - 1, Math.max(1, Math.round(plan.heldOutShare * rowCount)));
    return { cumulativeSizes: [heldOut, rowCount], splitCount: 1 };
  }
  const splitCount = plan.method === 'leave-one-out' ? rowCount : Math.min(plan.folds, rowCount);
  return {
    cumulativeSizes: Array.from({ length: splitCount }, (_, fold) =>
      Math.round(((fold + 1) * rowCount) / splitCount),
    ),
    splitCount,
  };
}

/**
 * Yields the splits lazily, so that one training set is in memory rather than k.
 * @param buffer as long as `pool.rows`. Each split overwrites the previous one in it.
 */
export async function* generateSplits(
  population: SplitPopulation,
  plan: ValidationPlan,
  random: RandomIntegers,
  context: TaskContext,
  buffer?: Int32Array,
): AsyncGenerator<TrainingSplit> {
  if (plan.testSet)
    return yield { training: population.rows, heldOut: plan.testSet.rows, heldOutTable: plan.testSet.table };
  const { cumulativeSizes, splitCount } = getSplitLayout(plan, population.rows.length);
  const partition = await partitionRows(population, cumulativeSizes, random, context);
  for (let splitIndex = 0; splitIndex < splitCount; splitIndex++) {
    const training = await partition.selectRows((group) => group !== splitIndex, buffer);
    yield {
      training,
      heldOut: await partition.selectRows((group) => group === splitIndex, buffer?.subarray(training.length)),
    };
  }
}

/** Up to this many folds, a curve refits every one of them at each of its points. */
export const MAX_CURVE_FOLDS = 50;
export const REDUCED_CURVE_FOLDS = 10;

export const createCurvePlan = (plan: ValidationPlan, rowCount: number): ValidationPlan =>
  getSplitLayout(plan, rowCount).splitCount > MAX_CURVE_FOLDS
    ? { ...plan, method: 'k-fold', folds: REDUCED_CURVE_FOLDS }
    : plan;
