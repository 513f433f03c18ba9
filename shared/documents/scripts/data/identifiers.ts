/** Reserved words that are invalid as a field name in Octave, MATLAB or R. */
const RESERVED_WORD_PATTERN =
  /^(break|case|catch|classdef|continue|do|else|elseif|end\w*|for|function|global|if|in|next|otherwise|parfor|persistent|repeat|return|spmd|switch|try|until|while|TRUE|FALSE|NULL|Inf|NaN|NA|NA_\w+)$/;

const MAX_IDENTIFIER_LENGTH = 30;

/** "Größe (cm)" → "Grosse_cm": an identifier that is valid in every language and is not in `usedIds`. */
export function createIdentifier(name: string, usedIds: readonly string[] = []): string {
  const tokens =
    name
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .replaceAll('ß', 'ss')
      .match(/[A-Za-z0-9]+/g) ?? [];
  const joined = tokens.join('_').slice(0, MAX_IDENTIFIER_LENGTH) || 'column';
  const validName = /^\d/.test(joined) || RESERVED_WORD_PATTERN.test(joined) ? `column_${joined}` : joined;
  let unique = validName;
  for (let suffix = 2; usedIds.includes(unique); suffix++) unique = `${validName}_${suffix}`;
  return unique;
}
