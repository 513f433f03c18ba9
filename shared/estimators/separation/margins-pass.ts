import { Block } from '../../design/blocks/block';
import { estimateLoadFlops, type RowPass } from '../../design/blocks/row-pass';
import type { RowSource } from '../../design/blocks/row-source';
import type { Family } from '../../families/family';

/** How many of the smallest margins a pass reports. */
const REPORTED_ROW_COUNT = 24;
const HEADER_LENGTH = 2;

function insertMargin(result: Float64Array, margin: number, row: number): void {
  let index = result.length - 2;
  if (margin >= result[index]) return;
  for (; index > HEADER_LENGTH && margin < result[index - 2]; index -= 2)
    result.copyWithin(index, index - 2, index);
  result[index] = margin;
  result[index + 1] = row;
}

export interface Margins {
  maxMargin: number;
  /** How many rows have a margin above the threshold. */
  positiveCount: number;
  /** The smallest margins, ascending. */
  smallest: { margin: number; row: number }[];
}

export function readMargins(result: Float64Array): Margins {
  const smallest = Array.from({ length: REPORTED_ROW_COUNT }, (_, k) => ({
    margin: result[HEADER_LENGTH + 2 * k],
    row: result[HEADER_LENGTH + 2 * k + 1],
  }));
  return {
    maxMargin: result[0],
    positiveCount: result[1],
    smallest: smallest.filter(({ margin }) => margin < Infinity),
  };
}

/** The sign of an unbounded change in η that never raises the loss of a row with response `y`; 0 where there is none. */
export const getMarginSign = (y: number, [min, max]: Family['meanRange']): number =>
  Number(y === max) - Number(y === min);

/** A row's margin is sign·uᵀd. A row whose sign is 0 must lie on the boundary, and has margin −abs(uᵀd). */
export const marginsPass: RowPass<{
  source: RowSource;
  meanRange: Family['meanRange'];
  direction: Float64Array;
  threshold: number;
}> = {
  name: 'margins',
  getResultLength: () => HEADER_LENGTH + 2 * REPORTED_ROW_COUNT,
  estimateFlops: ({ source }) => estimateLoadFlops(source) + 20,
  merge(total, part) {
    total[0] = Math.max(total[0], part[0]);
    total[1] += part[1];
    for (let index = HEADER_LENGTH; index < part.length; index += 2)
      insertMargin(total, part[index], part[index + 1]);
  },
  prepare({ source, meanRange, direction, threshold }) {
    const block = new Block(source);
    const [eta, coefficients] = [block.allocateColumns(), block.allocate(source.termCount)];
    const result = new Float64Array(HEADER_LENGTH + 2 * REPORTED_ROW_COUNT);
    const visit = (start: number): void => {
      block.combine(eta, coefficients);
      const [etas, responses] = [block.view(eta), block.view(block.response)];
      let maxMargin = result[0];
      let positiveCount = 0;
      for (let row = 0; row < etas.length; row++) {
        const sign = getMarginSign(responses[row], meanRange);
        const margin = sign * sign === 1 ? sign * etas[row] : -Math.abs(etas[row]);
        if (margin > maxMargin) maxMargin = margin;
        positiveCount += Number(margin > threshold);
        insertMargin(result, margin, start + row);
      }
      result[0] = maxMargin;
      result[1] += positiveCount;
    };
    return (start, end) => {
      result.fill(Infinity).fill(0, 0, HEADER_LENGTH);
      block.runtime.write(coefficients, direction);
      block.forEach(start, end, visit);
      return result;
    };
  },
};
