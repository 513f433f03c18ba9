/** The first row from `start` whose value is missing or outside the range, or `end`. */
export function findOutOfRange(
  values: Float64Array,
  start: number,
  end: number,
  minimum: number,
  maximum: number,
): number {
  let row = start;
  while (row < end && values[row] >= minimum && values[row] <= maximum) row++;
  return row;
}
