/** Words that continue a percentage, so that "50 % off" may be one cell where "50 % note" is not. */
const CONTINUATION =
  'off|of|discount|rebate|extra|more|less|higher|lower|up|down|over|under|above|below|increase|decrease|rise|drop|growth|gain|loss|interest|tax|vat|apr|p\\.a|per|fat|alcohol|abv|vol|wt|[wv]/[wv]|rh|humidity|yield|purity|solution|full|done|complete|rabatt|mehr|weniger|de|di|von';

/** The text before the percentage has no comment mark, except within quotes. */
const PERCENT_PHRASE = new RegExp(`^(?:[^%#"]|"[^"]*")*?\\d % +(?:${CONTINUATION})(?![\\p{L}-])`, 'iu');

/** The percentage that `line` has in place of a trailing comment, with the words after it. */
export function findPercentPhrase(line: string): string | undefined {
  const match = PERCENT_PHRASE.exec(line)?.[0];
  return match && line.slice(match.search(/(?<![\d.])[\d.]+ % +\S+$/));
}
