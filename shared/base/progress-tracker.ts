import type { Progress } from './task-context';

/** The number of stages is unknown, so each fills this fraction of what remains of the bar. */
const STAGE_FRACTION = 0.85;

/**
 * Turns the checkpoints of one task into a fraction that never decreases. A stage is a label: its own fractions go from
 * 0 to 1, and continue the bar from where it was last read. A stage that starts over, as each pass of an iterative fit
 * does, has no known end, and is indeterminate from then on.
 */
export class ProgressTracker {
  /** The highest fraction of each label; Infinity once it has decreased. */
  private readonly maxFractions = new Map<string, number>();
  private label = '';
  private stageFraction: number | null = null;
  /** The stage that was last read with a fraction, and the bar's fraction at its start and at that read. */
  private lastRead = { label: '', start: 0, fraction: 0 };

  update(label: string, fraction: number | null): void {
    this.label = label;
    this.stageFraction = null;
    if (fraction === null || Number.isNaN(fraction)) return;
    const clamped = Math.min(1, Math.max(0, fraction));
    const hasRestarted = clamped < (this.maxFractions.get(label) ?? 0);
    this.maxFractions.set(label, hasRestarted ? Infinity : clamped);
    if (!hasRestarted) this.stageFraction = clamped;
  }

  read(): Progress {
    const { label, stageFraction, lastRead } = this;
    if (stageFraction === null) return { label, fraction: null };
    const start = label === lastRead.label ? lastRead.start : lastRead.fraction;
    const fraction = start + (1 - start) * STAGE_FRACTION * stageFraction;
    this.lastRead = { label, start, fraction };
    return { label, fraction };
  }
}
