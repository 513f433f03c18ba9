import { formatCount } from '../../base/format';
import type { Plot } from '../plot';

/** A plot with its caption. */
export interface Figure {
  plot: Plot;
  /** What the plot should look like, and what it means when it does not. */
  guide: string;
}

export const getTableRow = (rows: Int32Array | null, position: number): number =>
  rows?.[position] ?? position;

/** Displayed row numbers are one-based. */
export const formatRowName = (rows: Int32Array | null, position: number): string =>
  `row ${formatCount(getTableRow(rows, position) + 1)}`;
