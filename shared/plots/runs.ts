import { formatNumber } from '../base/format';
import type { Run } from '../solvers/run';
import type { RunSettings } from '../solvers/run-settings';
import { solvers } from '../solvers/solvers';
import { getRunLetter } from './palette';

/** A run with its palette slot. The active run has slot 0 and comes first. */
export interface SlottedRun {
  slot: number;
  name: string;
  run: Run;
  /** J* of the cost that this run minimises. */
  lowestCost: number;
}

/** A run's letter, with its solver or its α where that distinguishes it from `allSettings`. */
export function formatRunName(
  slot: number,
  { solver, learningRate }: RunSettings,
  allSettings: readonly RunSettings[],
): string {
  const letter = getRunLetter(slot);
  if (allSettings.some((other) => other.solver !== solver)) return `${letter} ${solvers[solver].shortLabel}`;
  const differs =
    learningRate !== undefined && allSettings.some((other) => other.learningRate !== learningRate);
  return differs ? `${letter} α = ${formatNumber(learningRate, 3)}` : `Run ${letter}`;
}

/** With more than 3 runs, only the cost plot's legend has their full names. */
export const getBriefRunName = ({ slot, name }: Pick<SlottedRun, 'slot' | 'name'>, count: number): string =>
  count > 3 ? getRunLetter(slot) : name;

/**
 * At most about `limit` indices into a trace, ascending: all the first iterations, where values change most,
 * and then the minimum and maximum of each bucket, which preserves spikes and oscillations.
 */
export function downsampleIndices(
  count: number,
  getValue: (index: number) => number,
  limit: number,
): number[] {
  const headCount = count <= limit ? count : Math.ceil(limit / 3);
  const indices = Array.from({ length: headCount }, (_, index) => index);
  for (let start = headCount; start < count;) {
    const stride = Math.max(2, Math.min(Math.ceil((count - headCount) / headCount), Math.ceil(start / 8)));
    const end = Math.min(count, start + stride);
    let [minIndex, maxIndex, min, max] = [start, start, Infinity, -Infinity];
    for (let index = start; index < end; index++) {
      const value = getValue(index);
      if (value < min) [minIndex, min] = [index, value];
      if (value > max) [maxIndex, max] = [index, value];
    }
    indices.push(Math.min(minIndex, maxIndex));
    if (minIndex !== maxIndex) indices.push(Math.max(minIndex, maxIndex));
    start = end;
  }
  if (indices.at(-1) !== count - 1) indices.push(count - 1);
  return indices;
}
