const compareValues = <Value>(first: Value, second: Value): number =>
  first < second ? -1 : first > second ? 1 : 0;

/** Orders numbers by value, then words case-insensitively: "no" before "Yes". Independent of the locale. */
export function compareLevels(first: string, second: string): number {
  const getNumericKey = (level: string): number => (Number.isNaN(Number(level)) ? Infinity : Number(level));
  const foldLetters = (level: string): string => level.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  return (
    compareValues(getNumericKey(first), getNumericKey(second)) ||
    compareValues(foldLetters(first), foldLetters(second)) ||
    compareValues(second, first)
  );
}

const CALENDARS = [
  'january february march april may june july august september october november december',
  'monday tuesday wednesday thursday friday saturday sunday',
].map((names) => names.split(' '));

/**
 * Sorts by `compareLevels`. Where a third or more of the levels are English months or weekdays, in full or
 * abbreviated, those come first in calendar order, so that a level such as "Total" or "Unknown" does not undo it.
 */
export function sortLevels(levels: readonly string[]): string[] {
  const sorted = levels.toSorted(compareLevels);
  for (const names of CALENDARS) {
    const getIndex = (level: string): number => {
      const prefix = level.toLowerCase().replace(/\.$/, '');
      const index = prefix.length < 3 ? -1 : names.findIndex((name) => name.startsWith(prefix));
      return index < 0 ? names.length : index;
    };
    const matchCount = sorted.filter((level) => getIndex(level) < names.length).length;
    if (matchCount >= Math.max(2, sorted.length / 3)) return sorted.sort((a, b) => getIndex(a) - getIndex(b));
  }
  return sorted;
}
