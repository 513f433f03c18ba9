export const getBaseName = (path: string): string => path.split(/[\\/]/).at(-1)!;

/**
 * The path of `filePath` relative to the directory of `scriptPath`. Null if there is none, as between drives, or if
 * it would disclose the directory structure, as ../../home/ann/data would.
 */
export function findRelativePath(scriptPath: string, filePath: string): string | null {
  const separator = scriptPath.startsWith('/') ? '/' : /[\\/]/;
  const [from, to] = [scriptPath.split(separator).slice(0, -1), filePath.split(separator)];
  let commonCount = 0;
  while (commonCount < from.length && from[commonCount] === to[commonCount]) commonCount++;
  const [ascent, descent] = [from.slice(commonCount).fill('..'), to.slice(commonCount)];
  const isPrivate = descent.length > 2 && (ascent.length > 0 || commonCount < 2);
  return commonCount === 0 || isPrivate ? null : [...ascent, ...descent].join('/');
}

/** The default file name of an exported copy of the data, unique to `fingerprint`. */
export const getCopyName = (fingerprint: string): string => `data_${fingerprint}.csv`;
