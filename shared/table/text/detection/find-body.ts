import { isDateText, isValueText } from '../../cells/convention';
import type { TextSample, SampleRecord } from '../records';

/** The rows of a table, below any titles and prose. */
export interface TableBody {
  /** The index of the first row among the sample's records. */
  first: number;
  /** The fields that rows fill, and the fields that they all have: more where they end in separators. */
  filledCount: number;
  width: number;
  /** For each field, whether it mostly holds numbers or dates. */
  holdsValues: boolean[];
}

interface Run {
  start: number;
  end: number;
  filledCount: number;
  width: number;
  weight: number;
}

export const fitsWidth = (
  record: SampleRecord,
  { filledCount, width }: Pick<TableBody, 'filledCount' | 'width'>,
): boolean => record.filledCount <= width && record.fields.length >= filledCount;

/** Runs of records of one width that hold numbers, or of any records where none does. */
function findRuns(records: SampleRecord[]): Run[] {
  const anyValues = records.some((record) => record.values > 0);
  const runs: Run[] = [];
  records.forEach((record, index) => {
    if (anyValues && record.values === 0) return;
    let run = runs.at(-1);
    if (run?.end !== index || !fitsWidth(record, run)) {
      runs.push((run = { start: index, end: index, filledCount: 0, width: Infinity, weight: 0 }));
    }
    run.end++;
    run.filledCount = Math.max(run.filledCount, record.filledCount);
    run.width = Math.min(run.width, record.fields.length);
    run.weight += 1 + record.values / Math.max(1, record.values + record.words);
  });
  // Details above a table can outnumber its rows, but only the table reaches the end.
  const last = runs.at(-1);
  if (last && last.end - last.start > 1) last.weight *= 4;
  for (const run of runs.slice(0, -1)) if (records[run.start].isProse) run.weight /= 1000;
  return runs;
}

function createBody(records: SampleRecord[], { start, end, filledCount, width }: Run): TableBody {
  const rows = records.slice(start, end);
  const holdsValues = Array.from({ length: filledCount }, (_, field) => {
    const valueMargin = rows.reduce(
      (sum, { kinds }) => sum + Number(kinds[field] === 'value') - Number(kinds[field] === 'word'),
      0,
    );
    return valueMargin >= 0 && rows.some(({ kinds }) => kinds[field] === 'value');
  });
  return { first: start, filledCount, width, holdsValues };
}

/** Counts the values and words of a record in the body's numeric fields. */
function countNumericFields(
  { kinds }: SampleRecord,
  { holdsValues }: TableBody,
): { values: number; words: number; all: number } {
  const numericKinds = kinds.filter((_, field) => holdsValues[field]);
  return {
    values: numericKinds.filter((kind) => kind === 'value').length,
    words: numericKinds.filter((kind) => kind === 'word').length,
    all: holdsValues.filter(Boolean).length,
  };
}

function isCleanRow(record: SampleRecord, body: TableBody): boolean {
  const { values, words, all } = countNumericFields(record, body);
  return fitsWidth(record, body) && words === 0 && values >= all / 2;
}

/**
 * Whether a record just above the rows is one of them, even if malformed. It is then read or rejected,
 * and never skipped as a title.
 */
function belongsToBody(sample: TextSample, index: number, body: TableBody): boolean {
  const record = sample.records[index];
  const { values, words, all } = countNumericFields(record, body);
  if (record.words === 0)
    return !(record.filledCount === 1 && body.filledCount > 1 && isDateText(record.fields[0]));
  if (
    fitsWidth(record, body) &&
    (words === 0 ? record.filledCount > 1 : values >= words && values + words > all / 2)
  ) {
    return true;
  }
  const adjoinsRows = !sample.records[index + 1].followsBlankLine && !record.fields[0].endsWith(':');
  if (!fitsWidth(record, body) && adjoinsRows && words === 0 && values > 0) return true;

  // A row written with another separator, or with a separator inside one of its texts.
  const isValue = sample
    .getText(record)
    .trim()
    .split(/[\s,;|]+/)
    .map(isValueText);
  if (isValue.length === body.filledCount)
    return all > 0 && body.holdsValues.every((holds, field) => !holds || isValue[field]);
  return (
    adjoinsRows &&
    !record.isProse &&
    record.filledCount > body.filledCount &&
    record.values === all &&
    isValue[0] === body.holdsValues[0] &&
    isValue.at(-1) === body.holdsValues.at(-1)
  );
}

/** Lines such as "Count, 3" match a table of names and numbers, but a header separates them from it. */
function skipMetadataLines(records: SampleRecord[], first: number, body: TableBody): number {
  if (body.holdsValues[0]) return first;
  const header = records.findIndex(
    (record) => record.values === 0 && record.filledCount === body.filledCount && fitsWidth(record, body),
  );
  const isSeparating = header > first && header < body.first;
  return isSeparating && (records[header].followsBlankLine || records[first].fields[0].endsWith(':'))
    ? header + 1
    : first;
}

export function findBody(sample: TextSample): TableBody | null {
  const { records } = sample;
  const runs = findRuns(records);
  if (runs.length === 0) return null;
  const longest = createBody(
    records,
    runs.reduce((best, run) => (run.weight > best.weight ? run : best)),
  );
  if (!longest.holdsValues.includes(true)) return longest;

  const clean = records.findIndex((record) => isCleanRow(record, longest));
  let first = skipMetadataLines(records, clean < 0 ? longest.first : Math.min(clean, longest.first), longest);
  while (first > 0 && belongsToBody(sample, first - 1, longest)) first--;

  // Where the width changes, the error is attributed to the later lines.
  const opening = runs.find((run) => run.start === first && run.end > first + 1);
  const body = opening && !fitsWidth(records[first], longest) ? createBody(records, opening) : longest;
  return { ...body, first };
}
