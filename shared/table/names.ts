import type { SourceRole } from './import-metadata';

/** x1, x2, … and y. A y file's further columns, such as trials, are y2, y3, … */
export function createDefaultNames(count: number, role: SourceRole): string[] {
  return Array.from({ length: count }, (_, index) => {
    if (role === 'y') return index === 0 ? 'y' : `y${index + 1}`;
    return role === 'table' && index > 0 && index === count - 1 ? 'y' : `x${index + 1}`;
  });
}

/** Appends an unused number to each duplicate: a, a_2, a_3. */
export function deduplicateNames(names: string[]): string[] {
  const originalNames = new Set(names);
  const usedNames = new Set<string>();
  return names.map((name) => {
    let unique = name;
    for (let count = 2; usedNames.has(unique) || (unique !== name && originalNames.has(unique)); count++) {
      unique = `${name}_${count}`;
    }
    usedNames.add(unique);
    return unique;
  });
}

export const isSameName = (first: string, second: string): boolean =>
  first.toLowerCase() === second.toLowerCase();

/** `name`, with a numeric suffix if one of `usedNames` equals it in any case. */
export function findUnusedName(name: string, usedNames: string[], suffix = 1): string {
  const candidate = suffix === 1 ? name : `${name}_${suffix}`;
  return usedNames.some((used) => isSameName(used, candidate))
    ? findUnusedName(name, usedNames, suffix + 1)
    : candidate;
}
