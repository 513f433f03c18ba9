/** The differences between version 1's import and the current one, each with the overrides that reproduce version 1. */
import { formatList } from '../../../base/format';
import type { InputError } from '../../../base/notice';
import { quoteExcerpt } from '../../../table/notices/message-parts';
import type { ImportChange, ImportOptions } from '../../../table/data-spec';
import { type ImportPlan, separatorSchema } from '../../../table/import-plan';
import type { ImportMetadata } from '../../../table/import-metadata';
import { splitRecords } from '../../../table/scanner/scanner';
import type { Column, Table } from '../../../table/table';

export interface ImportDifference {
  /** Completes "… as it was when the workbook was saved: ". */
  description: string;
  options: ImportOptions;
  /** A change to the plan that `options` cannot express. */
  adjustPlan?(plan: ImportPlan): void;
}

export interface RuleContext {
  metadata: ImportMetadata;
  /** The columns of this source. */
  columns: Column[];
  table: Table;
  /** The columns that the workbook names and `table` lacks. */
  missingNames: string[];
  /** The table with `options` added, if it can be read and has every column that the workbook references. */
  tryOptions(options: ImportOptions): Promise<Table | undefined>;
}

type DifferenceRule = (
  evidence: RuleContext,
) => Promise<ImportDifference | undefined> | ImportDifference | undefined;

/** The number of lines above the first row that version 1 searched for a header. */
const MAX_HEADER_LINES = 6;

const getLine = ({ firstLines }: ImportMetadata, line: number | null): string =>
  firstLines?.[(line ?? 0) - 1] ?? '';
const listNames = (columns: Column[]): string => formatList(columns.map(({ name }) => quoteExcerpt(name)));

/** Where two separators both gave a table, version 1 selected the one with more columns. */
const splitAtSpaces: DifferenceRule = async ({ metadata, table, tryOptions }) => {
  const { text, format, options } = metadata;
  if (format !== 'text' || options.separator || text?.separator !== 'tab' || metadata.columns.length < 2)
    return;
  if (
    !/\S +\S/.test(getLine(metadata, text.firstLine)) ||
    /[,;|]/.test(getLine(metadata, text.firstLine).replace(/\d,\d/g, ''))
  )
    return;
  const split = await tryOptions({ separator: 'whitespace' });
  const isWider = split && split.columns.length > table.columns.length && split.rowCount === table.rowCount;
  if (!isWider || split.hasHeader !== table.hasHeader) return;
  return { description: 'spaces separate its columns, as tabs do', options: { separator: 'whitespace' } };
};

/** Version 1 recognised fewer header formats, and treated such a line as a comment, a title or a row. */
const ignoreHeader: DifferenceRule = async ({ metadata, missingNames, tryOptions }) => {
  const { headerLine = null, headerInComment, firstLine = 1, separator } = metadata.text ?? {};
  if (!headerLine || metadata.options.header === false) return;
  const line = getLine(metadata, headerLine);
  const isUnknown = headerInComment
    ? /^\s*[#%]+ *(?!(columns|fields|variables):)\p{L}[\p{L} ]*:\s/iu.test(line)
    : separator === 'whitespace' && /^\S+(\u00a0\S+)+$/.test(line.trim());
  if (!isUnknown && missingNames.length === 0) return;
  const isRow = !headerInComment && /(^|[\s,;|"])[-+]?\d[\d.]*($|[\s,;|"])/.test(line);
  const options = { header: false, skipLines: isRow ? headerLine - 1 : firstLine - 1 };
  if (!(await tryOptions(options))) return;
  return {
    description: `line ${headerLine} ${isRow ? 'is a row and not the header' : 'does not name the columns'}`,
    options,
  };
};

/**
 * With several text lines above the rows, version 1 selected another as the header, and treated later ones as units.
 */
const moveHeader: DifferenceRule = async ({ metadata, missingNames, tryOptions }) => {
  if (missingNames.length === 0 || !metadata.text) return;
  const { firstLine, separator } = metadata.text;
  for (let line = firstLine + 1; line > Math.max(0, firstLine - MAX_HEADER_LINES - 1); line--) {
    const description = `line ${line} is the header`;
    const options = { header: true, skipLines: line - 1 };
    const keepFirstLine = ({ text }: ImportPlan): void =>
      void (text!.firstLine = Math.max(text!.firstLine, firstLine));
    if (await tryOptions(options)) return { description, options, adjustPlan: keepFirstLine };

    const text = getLine(metadata, line).replace(/^[\s#%]+/, '');
    const names =
      metadata.columns.length === 1
        ? [text.trim()]
        : splitRecords(new TextEncoder().encode(text), { separator, comments: false })[0]?.fields;
    if (line >= firstLine || !missingNames.every((name) => names?.includes(name))) continue;
    const renameColumns = ({ columns }: ImportPlan): void =>
      columns.forEach((column) => (column.name = names[column.field] || column.name));
    return { description, options: { separator }, adjustPlan: renameColumns };
  }
};

/** Version 1 parsed a comment in "nest mass # eggs". With one name too few, the first column became the row names. */
const cutHeaderAtComment: DifferenceRule = ({ metadata, columns }) => {
  const { text, options } = metadata;
  if (
    text?.separator !== 'whitespace' ||
    options.comments !== undefined ||
    !columns.at(-1)?.name.startsWith('# ')
  )
    return;
  function adjustPlan(plan: ImportPlan): void {
    const names = ['row', ...plan.columns.map(({ name }) => name)];
    plan.columns = plan.columns.map((column, index) => ({ ...column, name: names[index] }));
    Object.assign(plan.columns[0], { kind: 'label', straysAsMissing: true });
  }
  const description = 'the # in its header begins a comment, which moves each name one column to the right';
  return { description, options: { comments: true }, adjustPlan };
};

const treatWordsAsMissing: DifferenceRule = ({ metadata, columns }) => {
  const entries = columns
    .map(({ name, levels = [] }) => ({
      column: name,
      codes: levels.filter((level) => /^(Na[nt]?|Null)$/.test(level)),
    }))
    .filter(({ codes }) => codes.length > 0);
  if (entries.length === 0) return;
  const description = `${quoteExcerpt(entries[0].codes[0])} in ${quoteExcerpt(entries[0].column)} is a missing value`;
  return {
    description,
    options: { columnMissingCodes: [...(metadata.options.columnMissingCodes ?? []), ...entries] },
  };
};

const readCodesAsNumbers: DifferenceRule = ({ metadata, columns }) => {
  const { columnTypes = [] } = metadata.options;
  const codeColumns = columns.filter(
    ({ name, levels }) =>
      levels?.length &&
      levels.every((level) => /^\d+[de]\d+$/i.test(level)) &&
      !columnTypes.some(({ column }) => column === name),
  );
  if (codeColumns.length === 0) return;
  const types = codeColumns.map(({ name }) => ({ column: name, type: 'number' as const }));
  const description = `cells such as ${quoteExcerpt(codeColumns[0].levels![0])} in ${listNames(codeColumns)} are numbers with an exponent`;
  return { description, options: { columnTypes: [...columnTypes, ...types] } };
};

const skipSparseVariables: DifferenceRule = ({ metadata: { variables } }) => {
  const dense = variables?.selected.filter(
    (name) => !variables.all.some((shape) => shape.name === name && shape.isSparse),
  );
  if (!dense?.length || dense.length === variables!.selected.length) return;
  return {
    description: `only ${formatList(dense)} is read, without the sparse matrix beside it`,
    options: { variables: dense },
  };
};

/** Each rule is applied once, in this order, to the table that results from the previous rules. */
export const differenceRules: DifferenceRule[] = [
  skipSparseVariables,
  splitAtSpaces,
  ignoreHeader,
  moveHeader,
  cutHeaderAtComment,
  treatWordsAsMissing,
  readCodesAsNumbers,
];

/**
 * Version 1's resolution of an ambiguity that the current detector reports. Undefined if version 1 also rejected the
 * source.
 */
export async function resolveAmbiguity(
  { notice }: InputError,
  { text, options }: ImportMetadata,
  tryOptions: RuleContext['tryOptions'],
): Promise<ImportDifference | undefined> {
  const fixOptions = notice.fixes?.map(({ change }) => (change as ImportChange).options) ?? [];
  if (notice.code === 'comment-or-text')
    return { description: '% and # begin comments', options: { comments: true } };
  const numericFix = fixOptions.find(({ columnTypes }) => columnTypes?.at(-1)?.type === 'number');
  if (notice.code === 'ambiguous-number' && numericFix)
    return { description: 'cells such as 1E2 are numbers with an exponent', options: numericFix };
  if (notice.code !== 'ragged-line' || !text) return;
  // A first row with a different field count was a title, and no header could precede a title.
  if (fixOptions[0]?.skipLines !== options.skipLines && !options.header)
    return {
      description: `the rows start after line ${text.firstLine}`,
      options: { header: false, skipLines: text.firstLine },
    };
  for (const separator of options.separator ? [] : separatorSchema.options) {
    for (const header of [options.header, false]) {
      if (await tryOptions({ separator, header }))
        return { description: `its separator is ${separator}`, options: { separator, header } };
    }
  }
}
