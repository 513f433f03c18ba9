/** Lays the first lines out under each separator, and selects the layout that explains most of them. */
import type { ImportOptions } from '../../data-spec';
import type { Separator } from '../../import-metadata';
import { separatorCharacters } from '../../scanner/scanner';
import { decodeText } from '../encoding';
import { findBody, fitsWidth, type TableBody } from './find-body';
import { findHeader, type TableHeader } from './find-header';
import { splitSample, type TextSample, type SampleRecord } from '../records';

export interface TableLayout {
  sample: TextSample;
  body: TableBody;
  header: TableHeader | null;
  /** Lines such as "12,5" were taken as two numbers, and could be one with a decimal comma. */
  mayBeOneColumn?: boolean;
}

/** On a tie the earlier wins: a tab is seldom part of a value, a space often. */
const SEPARATORS: Separator[] = ['tab', 'semicolon', 'pipe', 'comma', 'whitespace'];

export const getSampleRows = ({ sample, body }: TableLayout): SampleRecord[] =>
  sample.records.slice(body.first);

function createLayout(sample: TextSample, options: ImportOptions): TableLayout | null {
  const body = findBody(sample);
  if (!body) return null;
  let header = findHeader(sample, body, options.header === true);
  if (options.header === false) {
    if (header && !header.isInComment) body.first = sample.records.indexOf(header.record as SampleRecord);
    header = null;
  }
  // The user has said where the table starts, so nothing after that is a title.
  if (options.skipLines !== undefined && header?.record !== sample.records[0]) {
    const [record] = sample.records;
    const isHeader = options.header ?? record.values + Number(record.words === 0) === 0;
    if (isHeader && !(header?.isInComment && body.first === 0)) {
      header = { record, names: record.fields, isInComment: false, first: 1 };
    } else if (body.first > 0 || !header?.isInComment) header = null;
    body.first = 0;
  }
  return { sample, body: { ...body, first: header?.first ?? body.first }, header };
}

/** Whether a field seems to hold several values, because the separator is another. */
function isUnsplit(record: SampleRecord, { separator, getText }: TextSample): boolean {
  const { fields, kinds } = record;
  const isQuoted = (field: string): boolean => getText(record).includes(`"${field}`);
  const joined =
    separator === 'whitespace' ? /[,;|]/ : /\t|\d[;|]|[;|][-\d]|^[-+.,\deE\s]*\d[\s,]+[-+.]?\d[-+.,\deE\s]*$/;
  return fields.some((field, index) =>
    kinds[index] === 'word'
      ? joined.test(field) && !isQuoted(field)
      : separator === 'comma' && /^-?\d+ \d+$/.test(field),
  );
}

/** Roughly the count of lines that `layout` explains. Any separator can explain a line as mere words. */
function scoreLayout(layout: TableLayout): number {
  const { sample, body, header } = layout;
  const isPreamble = !header && !fitsWidth(sample.records.at(-1)!, body);
  const explained = getSampleRows(layout).reduce(
    (sum, row) => {
      if (!fitsWidth(row, body)) return sum;
      const weight =
        row.isProse && isPreamble ? 0.002 : row.values > 0 ? 1 : body.filledCount > 1 ? 0.2 : 0.001;
      return sum + row.fields.join().split('\n').length * weight * (isUnsplit(row, sample) ? 0.15 : 1);
    },
    Math.min(body.filledCount, 2) / 1e6,
  );
  const headerFits = header && body.filledCount > 1 && header.names.length >= body.filledCount;
  // Under the wrong separator, quotes end up amid the fields.
  const misquotedCount = sample.records.filter(({ fields }) =>
    fields.some((field) => /^"|[,;\t|]"|"[,;\t|]|^[-\d]\S*\s+"/.test(field)),
  ).length;
  return (explained * (headerFits ? 1.5 : 1)) / (1 + (4 * misquotedCount) / sample.records.length);
}

/** Selects between two columns of integers and one column with decimal commas. */
function selectPairsOrDecimals(pairs: TableLayout, single: TableLayout, options: ImportOptions): TableLayout {
  if (options.decimal === 'comma') return single;
  if ((pairs.header?.names.length ?? 0) > 1) return pairs;
  const hasLeadingZero = pairs.sample.records.some(({ fields }) => /^0\d/.test(fields[1] ?? ''));
  const hasOneName = single.header !== null && !single.header.names[0].startsWith('@');
  return hasOneName || hasLeadingZero ? single : { ...pairs, mayBeOneColumn: true };
}

/** Finds the table in the first complete lines of a file. Null where they hold only blanks and comments. */
export function findLayout(bytes: Uint8Array, options: ImportOptions): TableLayout | null {
  const declared = /^"?sep=(.)"?[,;\t]*[\r\n]/i.exec(decodeText(bytes.subarray(0, 80)))?.[1];
  const given = options.separator ?? SEPARATORS.find((name) => separatorCharacters[name] === declared);
  const lines: [number, number] = [
    Math.max(options.skipLines ?? 0, declared ? 1 : 0),
    options.lastLine ?? Infinity,
  ];
  const codes = [
    options.missingCodes ?? [],
    ...(options.columnMissingCodes?.map(({ codes }) => codes) ?? []),
  ].flat();
  const trySeparator = (separator: Separator): TableLayout | null =>
    createLayout(
      splitSample(bytes, { separator, comments: options.comments ?? true }, lines, codes),
      options,
    );
  if (given) return trySeparator(given);

  const present = SEPARATORS.filter((name) => bytes.includes(separatorCharacters[name].charCodeAt(0)));
  // Tabs that align columns come in runs of varying length, as spaces do.
  const mayBeAligned = present.includes('tab') && decodeText(bytes).includes('\t\t');
  const tried = SEPARATORS.filter(
    (name) => present.includes(name) || (name === 'whitespace' && mayBeAligned),
  );
  const layouts = tried.map(trySeparator).filter((layout) => layout !== null);
  const scores = layouts.map(scoreLayout);
  const best: TableLayout | undefined =
    layouts[scores.findIndex((score) => score > Math.max(...scores) - 1e-7)];
  if (best && best.body.filledCount > 2) return best;

  // A single column needs no separator, and its texts may hold spaces.
  const single = trySeparator(
    present.includes('whitespace') && !present.includes('tab') ? 'tab' : 'whitespace',
  );
  if (!best || !single || single.body.filledCount > 1) return best ?? single;
  const pairs = layouts.find(({ sample }) => sample.separator === 'comma');
  const rows = single.sample.records.filter(({ line }) => pairs && line >= getSampleRows(pairs)[0]?.line);
  if (rows.every(({ words }) => words === 0) && rows.some(({ fields }) => /^[^"]*\d,\d/.test(fields[0])))
    return selectPairsOrDecimals(pairs!, single, options);
  if (best.sample.separator === 'whitespace') {
    const { records } = best.sample;
    const isPhrases =
      records.every(({ values }) => values === 0) && records.some((row) => !fitsWidth(row, best.body));
    const hasUnits =
      best.body.holdsValues.join() === 'true,false' &&
      getSampleRows(single).every(({ words }) => words === 0);
    if (isPhrases || (hasUnits && single.body.holdsValues[0])) return single;
  }
  return scoreLayout(single) > scoreLayout(best) ? single : best;
}
