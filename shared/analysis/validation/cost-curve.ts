import type { TaskContext } from '../../base/task-context';
import type { RandomIntegers } from '../../numeric/random';
import type { ModelScorer } from './model-scorer';
import {
  generateSplits,
  getSplitLayout,
  partitionRows,
  type SplitPopulation,
  type TrainingSplit,
  type ValidationPlan,
} from './splits';

/** The curve's independent variable: the number of training rows, the degree, or λ. */
export type CurveVariable = 'rows' | 'degree' | 'ridge';

export interface CurvePoint {
  value: number;
  /** Costs without the penalty; NaN where some split had no best fit. */
  training: number;
  heldOut: number;
  /** Of `heldOut`, from its spread over the folds. */
  standardError?: number;
  isSeparated: boolean;
}

export interface CostCurve {
  points: CurvePoint[];
  /** Where the data is too large for every fold, the number of rows in the one split that was used. */
  sampleSize: number | null;
  /** Why there are no points. */
  emptyReason?: string;
}

/** The budget of multiplications for one point of a curve. */
const FLOP_BUDGET = 3e7;
/** The minimum sample size per term, regardless of the budget. A small sample is biased towards low degrees. */
const MIN_ROWS_PER_TERM: Record<CurveVariable, number> = { rows: 20, degree: 200, ridge: 20 };

/** Within the budget, all the splits; else the first split only, of a row sample if even that exceeds the budget. */
export async function createSplitsWithinBudget(
  population: SplitPopulation,
  plan: ValidationPlan,
  variable: CurveVariable,
  termCount: number,
  random: RandomIntegers,
  context: TaskContext,
): Promise<{ splits: TrainingSplit[]; sampleSize: number | null }> {
  const rowCount = population.rows.length;
  // A binomial fit takes several passes over its rows.
  const flopBudget = population.strata ? FLOP_BUDGET / 3 : FLOP_BUDGET;
  const maxRowCount = Math.max(
    MIN_ROWS_PER_TERM[variable] * termCount,
    Math.floor(flopBudget / (termCount ** 2 + 200)),
  );
  const usesAllSplits = rowCount * getSplitLayout(plan, rowCount).splitCount <= Math.max(maxRowCount, 20_000);
  const drawSample = async (): Promise<Int32Array> =>
    (await partitionRows(population, [maxRowCount, rowCount], random, context)).selectRows(
      (group) => group === 0,
    );
  const rows = usesAllSplits || rowCount <= maxRowCount ? population.rows : await drawSample();
  const splits: TrainingSplit[] = [];
  for await (const split of generateSplits({ ...population, rows }, plan, random, context)) {
    splits.push(split);
    if (!usesAllSplits) break;
  }
  return { splits, sampleSize: usesAllSplits ? null : rows.length };
}

export const createCurvePoint = (
  value: number,
  { isScored, failure, training, heldOut }: ModelScorer,
): CurvePoint => ({
  value,
  training: isScored ? training.cost : NaN,
  heldOut: isScored ? heldOut.cost : NaN,
  isSeparated: failure?.code === 'separated',
});
