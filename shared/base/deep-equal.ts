/** Compares as JSON does, but in any key order, and in constant time where the two share an object. */
export function isDeepEqual(first: unknown, second: unknown): boolean {
  if (first === second) return true;
  if (typeof first !== 'object' || typeof second !== 'object' || !first || !second) return false;
  const [left, right] = [first, second] as Record<string, unknown>[];
  return Object.keys({ ...left, ...right }).every((key) => isDeepEqual(left[key], right[key]));
}
