/**
 * Where a high polynomial almost separates the rows, the optimum lies at an |η| of 10⁷ or more, and each Newton step
 * overshoots some row whose curvature has underflowed. The search then needs hundreds of damped steps. This bounds
 * their cost in multiplications, not in time, so that the result is the same on any machine.
 */

/** About three seconds, for up to `REFERENCE_ROW_COUNT` rows. With more rows the budget grows in proportion. */
const MAX_FLOP_COUNT = 2.2e10;
const REFERENCE_ROW_COUNT = 20_000;
/** Any search may take this many damped steps, and any number of full ones, whatever they cost. */
const MIN_DAMPED_STEPS = 6;

export class SearchBudget {
  private flopCount = 0;
  private dampedStepCount = 0;
  private isLastStepDamped = false;

  constructor(private readonly rowCount: number) {}

  addFlops(flopCount: number): void {
    this.flopCount += flopCount;
  }

  recordStep(isDamped: boolean): void {
    this.isLastStepDamped = isDamped;
    this.dampedStepCount += Number(isDamped);
  }

  get spentFraction(): number {
    return this.flopCount / MAX_FLOP_COUNT / Math.max(1, this.rowCount / REFERENCE_ROW_COUNT);
  }

  get isExhausted(): boolean {
    return this.isLastStepDamped && this.dampedStepCount >= MIN_DAMPED_STEPS && this.spentFraction > 1;
  }
}
