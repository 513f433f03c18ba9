/** Binary search for the first index below `length` at which the monotone `predicate` holds; else `length`. */
export function findFirstIndex(length: number, predicate: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (predicate(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
