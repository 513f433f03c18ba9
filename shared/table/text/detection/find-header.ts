/**
 * Explains the lines above the rows. Each candidate takes one line for the header, those above it for titles and
 * those below it for units or rows. The candidate with the lowest cost leaves the least unexplained.
 */
import { isValueText } from '../../cells/convention';
import type { Separator } from '../../import-metadata';
import { splitRecords, type RawRecord } from '../../scanner/scanner';
import { fitsWidth, type TableBody } from './find-body';
import type { TextSample, SampleRecord } from '../records';

export interface TableHeader {
  record: RawRecord;
  /** One for each field; '' where it has none. */
  names: string[];
  isInComment: boolean;
  units?: SampleRecord;
  /** The index of the first row among the sample's records. */
  first: number;
}

/** The cost of each explanation of a line. Names that fit the rows, units and rules cost nothing. */
const COST = {
  respacedNames: 0.5,
  misfitNames: 0.9,
  title: 1,
  damagedRow: 1.2,
  caption: 1.5,
  annotation: 2,
  skippedNames: 3,
};
const MAX_HEADER_LINES = 6;

const UNIT =
  /^([([{].*[)\]}]|-|%|°.?|deg(rees?)?|[$€£¥]|usd|eur|gbp|[kcmµun]?(m|g|s|l|v|a|w|j|n|pa|hz|mol)[²³23]?|[a-zµ]{1,4}\/[a-z²³23]{1,4}|k|min|h|hr|yrs?|ft|in|lbs?|mph|kwh|bar|psi|ppm|rpm|sq ?(ft|m)|count|(year|month|week|day|hour|minute|second|met(re|er)|gram|kilogram|dollar|euro|percent|point|unit)s?)$/i;
const TITLE_WORD = /^(data|dataset|results?|table|file|test|of|and|vs|for|my|the)$/i;

const isRule = ({ fields }: SampleRecord): boolean => /^[-=_:+]{3,}$/.test(fields.join(''));

/** Whether words such as "age height" are more likely names than a title. Capitals are left to the caller. */
export const areLikeNames = (words: string[]): boolean =>
  words.every((word) => /^(# )?\p{L}[\p{L}\d_.]*$/u.test(word) && !TITLE_WORD.test(word));

export const isLowerCase = (words: string[]): boolean => words.every((word) => /^\p{Ll}/u.test(word));

const getFirstRows = ({ records }: TextSample, { first }: TableBody): SampleRecord[] =>
  records.slice(first, first + 20);

/** The fields before the first empty one. A sheet often has sums or notes to the right of that. */
function findAdjoiningFields(sample: TextSample, body: TableBody): number[] {
  const rows = getFirstRows(sample, body);
  const isUsed = Array.from({ length: body.filledCount }, (_, field) =>
    rows.some(({ fields }) => fields[field]),
  );
  const start = isUsed.indexOf(true);
  return [...isUsed.keys()].slice(start, [...isUsed, false].indexOf(false, start));
}

/** R and pandas give the row names no heading. When they print a table, they align its names to the right. */
function hasRowNames(sample: TextSample, body: TableBody, headerText: string): boolean {
  const rows = getFirstRows(sample, body);
  const labels = rows.map(({ fields }) => fields[0]);
  if (new Set(labels).size < rows.length) return false;
  if (!body.holdsValues[0] || sample.getText(rows[0]).startsWith('"')) return true;
  const isSequenceFrom = (start: number): boolean =>
    labels.every((label, row) => Number(label) === start + row);
  const isAligned = headerText.trimEnd().length === sample.getText(rows[0]).trimEnd().length;
  const isPrinted =
    sample.separator !== 'comma' && /^\s/.test(headerText) && (isSequenceFrom(0) || isAligned);
  return (
    labels.every((label) => /^\d+\.?$/.test(label)) && (isPrinted || (rows.length > 2 && isSequenceFrom(1)))
  );
}

/** Names that were typed with another separator than the rows have, or after a mark or a label such as "Data:". */
function findRespacedNames(
  text: string,
  { separator }: TextSample,
  body: TableBody,
  isInComment: boolean,
): string[] | undefined {
  const line = text.trim().replace(isInComment ? /^[#%]+\s*/ : /^(\/\/|[!*;]+) */, '');
  const label = /^\p{L}[\p{L} ]*:\s+/u.exec(line)?.[0] ?? '';
  const list = line.slice(label.length);
  const words = list.split(/(?<!#)\s+/);
  const isListLabel = /^(data|columns?|cols|fields|variables|names|header|format):/i.test(label);
  const isMarked = label ? isListLabel || (!isInComment && separator === 'whitespace') : isInComment;
  const bytes = new TextEncoder().encode(list);
  const separators: Separator[] = [separator, 'comma', 'whitespace'];
  const items = list.split(/ *[,;\t|] */);
  const areWordsNames =
    areLikeNames(words) && (isLowerCase(words) || words.includes('Y') || /[#\u00a0]/.test(list));
  const candidates = [
    ...(isMarked
      ? separators.map((other) => splitRecords(bytes, { separator: other, comments: false })[0]?.fields)
      : []),
    body.filledCount > 1 && items.every((name) => /^\p{L}[^\s:=]*$/u.test(name)) && items,
    body.filledCount > 1 && areWordsNames && words,
    body.filledCount > 1 && separator === 'whitespace' && line.split(/\s{2,}|\t/),
  ];
  const isName = (name: string): boolean => !isValueText(name) && !/[:,]$|(\s\S+){4}/.test(name);
  return (
    candidates.find((names) => names && names.length === body.filledCount && names.every(isName)) || undefined
  );
}

/** The names that a line gives the columns, and their cost. With `required`, one name too few means row names. */
function findNames(
  sample: TextSample,
  index: number,
  body: TableBody,
  required: boolean,
): [string[], number] | null {
  const record = sample.records[index];
  const { fields, filledCount } = record;
  const nameCount = fields.filter(Boolean).length;
  const text = sample.getText(record);
  const isDetached = sample.records[index + 1].followsBlankLine;
  // A sentence is a title, even if its commas happen to match those of the rows.
  if (isRule(record) || (isDetached && /(\p{L}+ ){2}\p{L}+, \p{Ll}/u.test(text) && !text.includes('"')))
    return null;
  if (fitsWidth(record, body)) {
    // A title that a spreadsheet has padded fills only the first field.
    const namesMost =
      nameCount >= Math.min(body.filledCount / 2, Math.max(2, findAdjoiningFields(sample, body).length));
    return namesMost && (filledCount > 1 || body.filledCount === 1) ? [fields, 0] : null;
  }
  if (record.values > 0) return null;
  const respaced = findRespacedNames(text, sample, body, false);
  if (respaced) return [respaced, COST.respacedNames];
  const lacksOne = fields.length === body.filledCount - 1 && (nameCount > 1 || text.trim().startsWith('"'));
  if (lacksOne && (required || hasRowNames(sample, body, text))) return [['', ...fields], COST.respacedNames];
  // A header of another width is kept, so that the rows are reported as ragged.
  const isSentence = /, /.test(text) || fields.some((field) => /:$|(\s\S+){3}/.test(field));
  const isHeader = sample.separator !== 'whitespace' && nameCount > 1 && !isSentence && !isDetached;
  return isHeader ? [fields.slice(0, filledCount), COST.misfitNames] : null;
}

/** Whether one of a record's words recurs in the rows, as a level does and a name does not. */
function recursBelow({ records }: TextSample, index: number, body: TableBody): boolean {
  const { fields, kinds } = records[index];
  const others = records
    .slice(index + 1)
    .filter((row) => fields.length === 1 || row.fields.join() !== fields.join());
  return fields.some(
    (text, field) =>
      kinds[field] === 'word' && !body.holdsValues[field] && others.some((row) => row.fields[field] === text),
  );
}

/** A line that fills every column and adjoins the table is hard to explain as a title. */
function getTitleCost({ records, separator }: TextSample, index: number, body: TableBody): number {
  const [record, next] = [records[index], records[index + 1]];
  const isSpaced = separator === 'whitespace' && body.filledCount > 1;
  const isMarked = record.fields.some((field) => /:$|^[^\p{L}\d]/u.test(field));
  if (
    isSpaced ||
    isMarked ||
    next.followsBlankLine ||
    record.words < body.filledCount ||
    !fitsWidth(record, body)
  )
    return COST.title;
  return body.filledCount > 2 ||
    next.fields[0] === next.fields[1] ||
    (next.filledCount < 2 && body.filledCount > 1)
    ? COST.skippedNames
    : COST.caption;
}

/** Explains a line between the header and the rows. */
function explainSubheader(
  sample: TextSample,
  index: number,
  body: TableBody,
): { isRow: boolean; cost: number } {
  const record = sample.records[index];
  const isSpaced = sample.separator === 'whitespace' && body.filledCount > 1;
  const fits = fitsWidth(record, body);
  const written = record.fields.filter(Boolean);
  const minUnitCount = !isSpaced && body.filledCount > 2 && fits ? 0 : written.length / 2;
  const isUnits =
    record.values === 0 &&
    record.filledCount <= body.width &&
    written.filter((field) => UNIT.test(field)).length > minUnitCount;
  if (isRule(record)) return { isRow: false, cost: 0 };
  if (record.followsBlankLine) return { isRow: false, cost: Infinity };
  if (isUnits) return { isRow: false, cost: 0 };
  if (recursBelow(sample, index, body)) return { isRow: true, cost: 0 };
  if (isSpaced) return { isRow: false, cost: Infinity };
  // Where a single column has numbers, one invalid word makes a row look like a header.
  const hasOneValue =
    body.holdsValues.filter(Boolean).length === 1 && !/\s/.test(sample.records[index - 1].fields[0]);
  const isRow =
    record.values > 0 ||
    (fits && record.filledCount === body.filledCount ? hasOneValue && index === 1 : !body.holdsValues[0]);
  return { isRow, cost: isRow ? COST.damagedRow : COST.annotation };
}

/** Whether the first row, numbers and all, names the columns: ",0,1,2", "region,2019,2020", or names beside sums. */
function isHeaderWithNumbers(sample: TextSample, body: TableBody): boolean {
  const [{ fields, kinds, filledCount }, ...rows] = getFirstRows(sample, body);
  const adjoining = findAdjoiningFields(sample, body);
  if (
    adjoining.at(-1)! < body.filledCount - 1 &&
    adjoining.filter((field) => body.holdsValues[field]).length > 1
  )
    if (adjoining.every((field) => kinds[field] === 'word')) return true;
  const numbers = fields.slice(1, filledCount);
  const labels = rows.map((row) => row.fields[0]);
  if (rows.length === 0 || labels.includes('') || labels.includes(fields[0])) return false;
  if (fields[0] === '' && numbers.every((name, index) => name === String(index))) return true;
  if (fields[0] === '')
    return (
      !body.holdsValues[0] && numbers.length > 1 && rows.length > 1 && new Set(labels).size === rows.length
    );
  const isYear = (text: string): boolean => /^(19|20)\d\d$/.test(text);
  const areYears =
    numbers.length > 1 && numbers.every((name, index) => isYear(name) && !(name <= numbers[index - 1]));
  return (
    kinds[0] === 'word' && areYears && !rows.some((row) => row.fields.slice(1, filledCount).every(isYear))
  );
}

/** With `required`, the first row becomes the header if nothing else is one. */
export function findHeader(sample: TextSample, body: TableBody, required: boolean): TableHeader | null {
  const { records } = sample;
  const record = records[body.first];
  const firstRow = { record, names: record.fields, isInComment: false, first: body.first + 1 };
  if (!body.holdsValues.includes(true))
    return required || !recursBelow(sample, body.first, body) ? firstRow : null;

  const top = Math.max(0, body.first - MAX_HEADER_LINES);
  const indices = Array.from({ length: body.first - top }, (_, offset) => top + offset);
  const sumTitleCosts = (end: number): number =>
    indices.reduce((sum, index) => sum + (index < end ? getTitleCost(sample, index, body) : 0), 0);
  let best: { header?: TableHeader; cost: number } = { cost: sumTitleCosts(body.first) };
  for (const index of indices.toReversed()) {
    const [names, nameCost] = findNames(sample, index, body, required) ?? [];
    if (!names) continue;
    const below = indices
      .filter((other) => other > index)
      .map((other) => ({ at: other, ...explainSubheader(sample, other, body) }));
    // Dates and numbers add to the cost of a header candidate that has other candidates below it.
    const valueCellCost = below.length > 0 && records[index].values > 0 ? COST.caption : 0;
    const cost = below.reduce(
      (sum, line) => sum + line.cost,
      sumTitleCosts(index) + nameCost! + valueCellCost,
    );
    if (cost >= best.cost) continue;
    const first = below.find(({ isRow }) => isRow)?.at ?? body.first;
    const units = records.slice(index + 1, first).find((line) => !isRule(line));
    const bareNames = names.map((name) => name.replace(/\s+#\s\D*$/, ''));
    best = { cost, header: { record: records[index], names: bareNames, isInComment: false, units, first } };
  }
  if (best.header) return best.header;
  if (isHeaderWithNumbers(sample, body)) return firstRow;

  // NumPy's savetxt writes the header as a comment.
  const comment = sample.commentLines.findLast(
    (line) =>
      line.line < record.line &&
      line.line > (records[body.first - 1]?.line ?? -1) &&
      /\p{L}/u.test(sample.getText(line)),
  );
  const names = comment && findRespacedNames(sample.getText(comment), sample, body, true);
  if (names) return { record: comment, names, isInComment: true, first: body.first };
  return required ? firstRow : null;
}
