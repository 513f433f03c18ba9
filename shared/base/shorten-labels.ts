const MIN_LENGTH = 7;

/**
 * Shortens each label to `maxLength` characters, from its middle outwards. The words that distinguish it
 * from the other labels go last. Labels that would become equal are returned unshortened.
 */
export function shortenLabels(labels: readonly string[], maxLength: number): string[] {
  const limit = Math.max(MIN_LENGTH, Math.floor(maxLength));
  // A number, or a word in parts of under half the limit, with the separator after it. Else one character.
  const pattern = new RegExp(
    `(\\p{Lu}?\\p{Ll}{1,${(limit - 3) >> 1}}|\\p{N}[\\p{N}.,e−]{0,15})[ _]?|.`,
    'gsu',
  );
  const distinct = [...new Set(labels)];
  const tokenLists = distinct.map((label) => label.match(pattern) ?? []);
  const labelCounts = new Map<string, number>();
  for (const token of tokenLists.flatMap((tokens) => [...new Set(tokens)]))
    labelCounts.set(token, (labelCounts.get(token) ?? 0) + 1);
  const shortened = tokenLists.map((tokens: string[]) => {
    const counts = tokens.map((token) => labelCounts.get(token)!);
    const median = counts.toSorted((a, b) => a - b)[counts.length >> 1];
    const getPriority = (i: number): number =>
      Math.min(counts[i], median) - Math.abs((i + 0.5) / counts.length - 0.49);
    const order = [...counts.keys()].sort((a, b) => getPriority(a) - getPriority(b));
    const joinTokens = (): string => tokens.join('').replace(/[ _]?…+/g, '…');
    while (order.length > 2 && joinTokens().length > limit) tokens[order.pop()!] = '…';
    return joinTokens();
  });
  return labels.map((label) => {
    const text = shortened[distinct.indexOf(label)];
    return shortened.indexOf(text) === shortened.lastIndexOf(text) ? text : label;
  });
}
