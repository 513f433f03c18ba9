import type { Notice } from '../../base/notice';
import { quoteExcerpt } from '../notices/message-parts';
import type { ImportChange } from '../data-spec';
import { createImportFix } from '../notices/fixes';
import type { ColumnPlan } from '../import-plan';
import { sortLevels } from '../levels/sort-levels';
import type { ImportMetadata } from '../import-metadata';
import type { Column } from '../table';

/** Normalises a level's case, character width, spacing and final full stop. */
const normalizeLevel = (level: string): string =>
  level
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/(?<=\p{L})\.$/u, '');

function describeSimilarLevels(
  [first, second]: string[],
  name: string,
  metadata: ImportMetadata,
): Notice<ImportChange> {
  return {
    code: 'similar-levels',
    severity: 'error',
    message: `${metadata.file.name}: column ${quoteExcerpt(name)} has both ${quoteExcerpt(first)} and ${quoteExcerpt(second)}. Are they the same category?`,
    fixes: [
      createImportFix(metadata, 'The same', { similarLevels: 'merge' }, '--similar-levels merge'),
      createImportFix(metadata, 'Different', { similarLevels: 'keep' }, '--similar-levels keep'),
    ],
  };
}

/**
 * Converts the `texts` that `values` index to sorted levels. Renumbers `values` in place, and records the respellings
 * in `plan`. Canonically equivalent texts are one level; `plan.similarLevels` decides for "Yes" and "yes".
 */
export function buildLevels(
  values: Float64Array,
  texts: string[],
  plan: ColumnPlan,
  metadata: ImportMetadata,
): Pick<Column, 'levels' | 'problem'> {
  const { name, similarLevels } = plan;
  const getLevelKey = (text: string): string =>
    similarLevels === 'merge' ? normalizeLevel(text) : text.normalize('NFC');
  const counts = new Int32Array(texts.length);
  if (new Set(texts.map(getLevelKey)).size < texts.length) values.forEach((index) => counts[index]++);

  const mostFrequentByKey = new Map<string, number>();
  texts.forEach((text, index) => {
    const current = mostFrequentByKey.get(getLevelKey(text));
    if (current === undefined || counts[index] > counts[current])
      mostFrequentByKey.set(getLevelKey(text), index);
  });
  const spellings = texts.map((text) => texts[mostFrequentByKey.get(getLevelKey(text))!].normalize('NFC'));
  const levels = sortLevels([...new Set(spellings)]);
  const levelIndices = spellings.map((level) => levels.indexOf(level));
  for (let row = 0; row < values.length; row++)
    if (!Number.isNaN(values[row])) values[row] = levelIndices[values[row]];

  const respellings = texts.flatMap((text, index): [string, string][] =>
    text === spellings[index] ? [] : [[text, spellings[index]]],
  );
  if (respellings.length > 0) plan.respellings = respellings;

  const normalizedLevels = levels.map(normalizeLevel);
  const duplicateIndex = similarLevels
    ? -1
    : normalizedLevels.findIndex((normalized, index) => normalizedLevels.indexOf(normalized) < index);
  return {
    levels,
    problem:
      duplicateIndex < 0
        ? undefined
        : describeSimilarLevels(
            [levels[normalizedLevels.indexOf(normalizedLevels[duplicateIndex])], levels[duplicateIndex]],
            name,
            metadata,
          ),
  };
}
