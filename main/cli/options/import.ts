import type { Command } from 'commander';
import type { ImportOptions } from '#shared/table/data-spec';
import {
  collectValues,
  parseCommaList,
  createChoiceParser,
  createColumnValueParser,
  createIntegerParser,
} from './parsers';

/** As commander names them. */
export interface ImportFlags extends Pick<
  ImportOptions,
  | 'separator'
  | 'decimal'
  | 'header'
  | 'encoding'
  | 'sheet'
  | 'lastLine'
  | 'comments'
  | 'dateOrder'
  | 'variables'
  | 'similarLevels'
  | 'summaryLines'
  | 'dataLines'
> {
  missing?: string[];
  keepRows?: boolean;
  excludeHiddenRows?: boolean;
  skip?: number;
  straysMissing?: string[];
  columnType?: ImportOptions['columnTypes'];
  columnDecimal?: ImportOptions['columnDecimals'];
  student?: string;
  json?: boolean;
}

const parseSeparator = createChoiceParser(['whitespace', 'tab', 'comma', 'semicolon', 'pipe'], {
  ' ': 'whitespace',
  space: 'whitespace',
  '\t': 'tab',
  '\\t': 'tab',
  ',': 'comma',
  ';': 'semicolon',
  '|': 'pipe',
});
const parseDecimalMark = createChoiceParser(['point', 'comma'], { '.': 'point', ',': 'comma' });
const parseColumnType = createChoiceParser(['number', 'category', 'date', 'label']);
const addToList = (text: string, previous: string[] = []): string[] => [...previous, ...parseCommaList(text)];
const addLines = (text: string, previous: number[] = []): number[] => [
  ...previous,
  ...parseCommaList(text).map(createIntegerParser(1)),
];
const COLUMN_CODES = /^([^"=][^=]*)=(.+)$/;

/** "-999,0" is given both as two codes and as one, for `resolveJoinedCodes` to decide. */
const parseCodes = (text: string): string[] => [
  ...parseCommaList(text),
  ...(text.match(/(?<=^|,)-?\d+,\d+(?=,|$)/g) ?? []),
];

export function addImportOptions(command: Command): Command {
  return command
    .optionsGroup('Reading the file (each is otherwise judged from its content):')
    .option('--separator <name>', 'whitespace, tab, comma, semicolon or pipe', parseSeparator)
    .option('--decimal <mark>', 'point or comma', parseDecimalMark)
    .option('--header', 'the first row names the columns')
    .option('--no-header', 'the first row is data')
    .option('--encoding <name>', 'such as windows-1252 (default: UTF-8, or as a byte-order mark says)')
    .option('--sheet <name>', 'the sheet of an .xlsx or .ods file')
    .option('--exclude-hidden-rows', 'exclude the rows that a sheet hides')
    .option('--variables <X,y>', 'the matrices of a .mat file, the response last', parseCommaList)
    .option(
      '--missing <codes>',
      'further codes for a missing value: -999,NR for every column, or age=99 for one',
      collectValues,
    )
    .option('--strays-missing <A,B>', 'take any stray word in these columns as missing', addToList)
    .option('--skip <lines>', 'the number of lines above the table and its header', createIntegerParser(0))
    .option('--last-line <line>', 'ignore whatever follows this line', createIntegerParser(1))
    .option('--summary-lines <lines>', 'exclude the rows on these lines, as totals', addLines)
    .option('--data-lines <lines>', 'use the rows on these lines, though they are totals', addLines)
    .option('--keep-rows', 'use any row that only may be a total')
    .option('--comments', '% and # begin comments')
    .option('--no-comments', '% and # are ordinary text')
    .option(
      '--date-order <order>',
      'dmy or mdy, for dates such as 01/02/2024',
      createChoiceParser(['dmy', 'mdy']),
    )
    .option(
      '--similar-levels <rule>',
      'merge or keep levels that differ only as Yes and yes do',
      createChoiceParser(['merge', 'keep']),
    )
    .option(
      '--column-type <A=type>',
      'number, category, date or label; once for each column',
      createColumnValueParser('zip=category', (column, type) => ({ column, type: parseColumnType(type) })),
    )
    .option(
      '--column-decimal <A=mark>',
      'point or comma; once for each column',
      createColumnValueParser('price=comma', (column, mark) => ({ column, decimal: parseDecimalMark(mark) })),
    );
}

export function createImportOptions(flags: ImportFlags): ImportOptions {
  const { separator, decimal, header, encoding, sheet, lastLine, comments, dateOrder, variables } = flags;
  const { missing = [] } = flags;
  const sharedCodes = missing.filter((text) => !COLUMN_CODES.test(text)).flatMap(parseCodes);
  const columnCodes = missing.flatMap((text) => {
    const [, column, codes] = COLUMN_CODES.exec(text) ?? [];
    return column ? { column: column.trim(), codes: parseCodes(codes) } : [];
  });
  return {
    ...{ separator, decimal, header, encoding, sheet, lastLine, comments, dateOrder, variables },
    similarLevels: flags.similarLevels,
    missingCodes: sharedCodes.length > 0 ? sharedCodes : undefined,
    columnMissingCodes: columnCodes.length > 0 ? columnCodes : undefined,
    summaryLines: flags.summaryLines,
    dataLines: flags.dataLines,
    keepsAmbiguousRows: flags.keepRows,
    excludesHiddenRows: flags.excludeHiddenRows,
    skipLines: flags.skip,
    straysAsMissing: flags.straysMissing,
    columnTypes: flags.columnType,
    columnDecimals: flags.columnDecimal,
  };
}
