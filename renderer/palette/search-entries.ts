import MiniSearch from 'minisearch';
import type { PaletteEntry } from './palette-entry';
import { synonyms } from './synonyms';

const MAX_RESULT_COUNT = 40;
const MIN_FUZZY_TERM_LENGTH = 5;

const spellings: Record<string, string> = { θ: ' theta ', α: ' alpha ', λ: ' lambda ', σ: ' sigma ' };

/** Lower-case words without accents or a plural s, in British spelling. */
const splitTerms = (text: string): string[] =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}|['’]s\b/gu, '')
    .replace(/[θαλσ]/g, (letter) => spellings[letter])
    .replace(/(?<=\p{L}{3}[iy])z/gu, 's')
    .replace(/(?<=\p{L}{3})(?<!s)s\b/gu, '')
    .match(/[\p{L}\d]+/gu) ?? [];

/**
 * Returns the search over `entries`. Features come before help. Among them, the one whose label or synonym is the
 * whole query is first, and the others follow by relevance, the available ones first.
 */
export function createEntrySearch(entries: PaletteEntry[]): (query: string) => PaletteEntry[] {
  const index = new MiniSearch({
    fields: ['label', 'keywords', 'group', 'text'],
    tokenize: splitTerms,
    searchOptions: {
      combineWith: 'AND',
      prefix: true,
      boost: { label: 6, keywords: 3, text: 0.5 },
    },
  });
  const documents = entries.map(({ id, label, group, keywords = '', text }, position) => ({
    id: position,
    label,
    group,
    text,
    keywords: `${synonyms[id] ?? ''}, ${keywords}`,
  }));
  index.addAll(documents);

  return (query) => {
    const phrase = splitTerms(query).join(' ');
    if (!phrase) return entries.filter(({ text }) => text === undefined);
    const isPhrase = (name: string): boolean => splitTerms(name).join(' ') === phrase;
    function getRank(position: number): number {
      const { label, keywords, text } = documents[position];
      const matchIndex = [isPhrase(label), keywords.split(',').some(isPhrase), true].indexOf(true);
      return (
        2 * (matchIndex + (text === undefined ? 0 : 3)) + (entries[position].getUnavailableReason?.() ? 1 : 0)
      );
    }
    const exactResults = index.search(query);
    const results =
      exactResults.length > 0
        ? exactResults
        : index.search(query, { fuzzy: (term) => term.length >= MIN_FUZZY_TERM_LENGTH && 0.25 });
    return (
      results
        .map(({ id }) => ({ id, rank: getRank(id) }))
        // Of equal labels, the earlier entry is first: a family before the lesson about it.
        .sort((a, b) => a.rank - b.rank || (a.rank < 2 ? a.id - b.id : 0))
        .slice(0, MAX_RESULT_COUNT)
        .map(({ id }) => entries[id])
    );
  };
}
