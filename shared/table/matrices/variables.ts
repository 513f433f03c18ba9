import { formatQuantity, formatList } from '../../base/format';
import { InputError } from '../../base/notice';
import type { TaskContext } from '../../base/task-context';
import { quoteExcerpt, quoteShellArgument } from '../notices/message-parts';
import { createImportFix, type ImportFix } from '../notices/fixes';
import { createDefaultNames, deduplicateNames } from '../names';
import type { ImportMetadata, VariableShape } from '../import-metadata';
import { checkSize } from '../notices/size-limits';
import { transposeColumns } from '../pair/orient-pair';
import type { TablePart } from '../table';
import { buildMatrixColumn, planMatrixColumn } from './matrix-column';

/** A real matrix in a MATLAB or Octave file. */
export interface MatrixVariable extends VariableShape {
  /** One array a column, in memory from `Threads.allocate`. */
  load(): Promise<Float64Array[]>;
}

export interface UnsupportedVariable {
  name: string;
  /** Completes "y is …", such as "a cell array". */
  type: string;
}

export type StoredVariable = MatrixVariable | UnsupportedVariable;

const MAX_FIXES = 6;
const MAX_LISTED_VARIABLES = 20;

const isVector = ({ rows, columns }: VariableShape): boolean => rows === 1 || columns === 1;
const countElements = ({ rows, columns }: VariableShape): number => rows * columns;
const countCases = (variable: VariableShape): number =>
  isVector(variable) ? countElements(variable) : variable.rows;
const formatShape = ({ name, rows, columns }: VariableShape): string => `${name} (${rows}×${columns})`;

/** X with y, and then others such as Xtest with ytest. */
function findVariablePairs(all: MatrixVariable[]): MatrixVariable[][] {
  const findPartner = (x: MatrixVariable, letter: string): MatrixVariable | undefined =>
    all.find((y) => y.name === letter + x.name.slice(1) && [x.rows, x.columns].includes(countCases(y)));
  return all
    .filter(({ name }) => /^x/i.test(name))
    .sort(
      (first, second) =>
        first.name.length - second.name.length || countElements(second) - countElements(first),
    )
    .map((x) => [x, findPartner(x, 'y') ?? findPartner(x, 'Y')])
    .filter((pair): pair is MatrixVariable[] => pair[1] !== undefined);
}

function createVariableFixes(all: MatrixVariable[], metadata: ImportMetadata): ImportFix[] {
  const arrays = all.filter((variable) => countElements(variable) > 1);
  const matrices = arrays.filter((variable) => !isVector(variable));
  const choices = findVariablePairs(all);
  if (choices.length === 0 && arrays.length > 1 && new Set(arrays.map(countCases)).size === 1) {
    choices.push([...matrices, ...arrays.filter(isVector)]);
  }
  return [...choices, ...matrices.map((matrix) => [matrix])].slice(0, MAX_FIXES).map((choice) => {
    const variables = choice.map(({ name }) => name);
    const option = `--variables ${quoteShellArgument(variables.join(','))}`;
    return createImportFix(metadata, `Open ${formatList(variables)}`, { variables }, option);
  });
}

function describeUnsupported(variables: UnsupportedVariable[], { file }: ImportMetadata): string {
  const descriptions = variables.slice(0, MAX_LISTED_VARIABLES).map(({ name, type }) => `${name} (${type})`);
  return `${file.name}: Slopewise cannot read ${formatList(descriptions)}.`;
}

function selectVariables(
  all: MatrixVariable[],
  unsupported: UnsupportedVariable[],
  metadata: ImportMetadata,
): MatrixVariable[] {
  const { file, options, plan } = metadata;
  const contents = `${file.name} holds ${formatList(all.slice(0, MAX_LISTED_VARIABLES).map(formatShape))}`;
  const createChoiceError = (code: string, message: string): InputError =>
    new InputError(code, message, createVariableFixes(all, metadata));
  const advice = 'Save real numeric or logical matrices, such as X and y.';
  if (all.length === 0) {
    const cause =
      unsupported.length > 0 ? describeUnsupported(unsupported, metadata) : `${file.name} has no variables.`;
    throw new InputError('no-variables', `${cause} ${advice}`);
  }
  const names = plan?.variables ?? options.variables ?? [];
  const isRequired = ({ name }: UnsupportedVariable): boolean =>
    names.length > 0
      ? names.includes(name) && !all.some((variable) => variable.name === name)
      : /^[xy]$/i.test(name) && metadata.role === 'table' && findVariablePairs(all)[0]?.[0].name.length !== 1;
  if (unsupported.some(isRequired)) {
    const message = `${describeUnsupported(unsupported.filter(isRequired), metadata)} ${advice}`;
    throw createChoiceError('unreadable-variable', message);
  }
  if (names.length > 0) {
    return names.map((name) => {
      const variable = all.find((candidate) => candidate.name === name);
      if (variable) return variable;
      throw createChoiceError('unknown-variable', `${contents}, but no matrix named ${quoteExcerpt(name)}.`);
    });
  }
  const arrays = all.filter((variable) => countElements(variable) > 1);
  if (all.length === 1 || arrays.length === 1) return [arrays[0] ?? all[0]];
  const [pair] = findVariablePairs(all);
  if (pair?.[0].name.length === 1 && metadata.role === 'table') return pair;
  throw createChoiceError(
    'choose-variables',
    `${contents}. Choose the variables to open, the response last.`,
  );
}

/** Concatenates the selected variables horizontally, transposing any that has one case a column. */
export async function readVariables(
  stored: StoredVariable[],
  metadata: ImportMetadata,
  context: TaskContext,
): Promise<TablePart> {
  const all = stored.filter(
    (variable): variable is MatrixVariable => 'rows' in variable && countElements(variable) > 0,
  );
  const unsupported = stored
    .filter((variable) => 'type' in variable || countElements(variable) === 0)
    .map((variable) => ({ type: 'an empty matrix', ...variable }));
  const shapes = all.map(({ name, rows, columns, isSparse }) => ({
    name,
    rows,
    columns,
    ...(isSparse && { isSparse }),
  }));
  metadata.variables = { selected: [], all: shapes };
  const selected = selectVariables(all, unsupported, metadata);
  metadata.variables.selected = selected.map(({ name }) => name);
  const last = selected.at(-1)!;
  const rowCount = countCases(last);
  const mismatched = selected.find(({ rows, columns }) => rows !== rowCount && columns !== rowCount);
  if (mismatched) {
    const message = `${metadata.file.name}: ${formatShape(mismatched)} does not have the ${formatQuantity(rowCount, 'row')} of ${formatShape(last)}.`;
    throw new InputError('lengths-differ', message, createVariableFixes(all, metadata));
  }
  const widths = selected.map((variable) => countElements(variable) / rowCount);
  const width = widths.reduce((sum, count) => sum + count);
  checkSize(metadata.file.name, rowCount, width);

  const isXAndY = selected.length === 2 && /^x/i.test(selected[0].name) && /^y/i.test(last.name);
  const hasHeader = selected.length > 1 && !isXAndY;
  // The last column of a lone matrix is named y, unless that is the name of a variable that was not read.
  const hasUnsupportedY = unsupported.some(({ name }) => /^y$/i.test(name));
  const role = hasUnsupportedY && metadata.role === 'table' ? 'x' : metadata.role;
  const names = deduplicateNames(
    selected.flatMap(({ name }, index) => {
      if (!hasHeader) return createDefaultNames(widths[index], isXAndY ? (['x', 'y'] as const)[index] : role);
      return Array.from({ length: widths[index] }, (_, field) =>
        widths[index] > 1 ? name + (field + 1) : name,
      );
    }),
  );
  const part: TablePart = { rowCount, columns: [], hasHeader, notices: [] };
  if (unsupported.length > 0) {
    const message = describeUnsupported(unsupported, metadata);
    part.notices.push({ code: 'unreadable-variable', severity: 'info', message });
  }
  if (selected.length > 1) part.pairedResponse = names[width - widths.at(-1)!];

  for (const variable of selected) {
    const loaded = await variable.load();
    const columns = loaded[0].length === rowCount ? loaded : transposeColumns(loaded, context);
    for (const [field, values] of columns.entries()) {
      const name = names[part.columns.length];
      const [column, notices] = buildMatrixColumn(name, values, metadata);
      part.columns.push(column);
      part.notices.push(...notices);
      metadata.columns.push({ ...planMatrixColumn(name, metadata), field, variable: variable.name });
      await context.checkpoint(`Reading ${metadata.file.name}`, null);
    }
  }
  return part;
}

/** Column views of a column-major matrix. A row vector is not split. */
export function splitColumns(values: Float64Array, rows: number): Float64Array[] {
  if (rows === 1) return [values];
  return Array.from({ length: values.length / rows }, (_, index) =>
    values.subarray(index * rows, (index + 1) * rows),
  );
}
