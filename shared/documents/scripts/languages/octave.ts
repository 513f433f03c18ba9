import type { TextSource } from '../data/sources';
import type { ScriptLanguage, ScriptValue } from './language';
import type { ScriptLines, ScriptNotation } from '../notation';
import { formatChecksumError, parenthesise, joinOrStack, joinWrapped } from './code-format';

const LINE_CONTINUATION = ' ...\n  ';

const notation: ScriptNotation = {
  commentMark: '%',
  indent: '  ',
  calls: {
    zeros: (count) => `zeros(${count}, 1)`,
    ones: (count) => `ones(${count}, 1)`,
    eye: (size) => `eye(${size})`,
    diag: (values) => `diag(${values})`,
    at: (values, index) => `${values}(${Number(index) + 1})`,
    nth: (values, position) => `${values}(${position})`,
    min: (a, b) => `min(${a}, ${b})`,
    max: (a, b) => `max(${a}, ${b})`,
    mod: (a, b) => `mod(${a}, ${b})`,
    ceil: (value) => `ceil(${value})`,
    norm: (values) => `norm(${values})`,
    dot: (a, b) => `dot(${a}, ${b})`,
    outer: (a, b) => `(${a} * ${b}')`,
    softplus: (z) => `max(${z}, 0) + log1p(exp(-abs(${z})))`,
    normalCdf: (z) => `(erfc(-${parenthesise(z)} / sqrt(2)) / 2)`,
    atLeast: (values, minimum) => `max(${values}, ${minimum})`,
    stack: (top, bottom) => `[${top}; ${bottom}]`,
    logdet: (matrix) => `sum(log(svd(${matrix})))`,
    inv: (matrix) => `inv(${matrix})`,
    solve: (matrix, values) => `${parenthesise(matrix)} \\ ${parenthesise(values)}`,
    leastSquares: (matrix, values) => `${parenthesise(matrix)} \\ ${parenthesise(values)}`,
    reshape: (values, rowCount) => `reshape(${values}, ${rowCount}, [])`,
    flatten: (matrix) => `reshape(${matrix}, [], 1)`,
    kron: (a, b) => `kron(${a}, ${b})`,
    beside: (left, right) => `horzcat(${left}, ${right})`,
    dropFirstColumn: (matrix) => `${matrix}(:, 2:end)`,
    rowMaxima: (matrix) => `max(${matrix}, [], 2)`,
    rowSums: (matrix) => `sum(${matrix}, 2)`,
    columnSums: (matrix) => `sum(${matrix}, 1)'`,
    columnMeans: (matrix) => `mean(${matrix})'`,
    columnDeviations: (matrix) => `std(${matrix})'`,
    standardise: (matrix, centres, scales) => `(${matrix} - ${centres}') ./ ${scales}'`,
    weigh: (matrix, weights) => `(${parenthesise(weights)} .* ${matrix})`,
    vector: (...values) => `[${values.join('; ')}]`,
    rowsOf: (matrix, rows) => `${matrix}(${rows}, :)`,
    columnOf: (matrix, position) => `${matrix}(:, ${position})`,
    slice: (values, before, last) => `${values}(${before} + 1:${last})`,
    indices: (count) => `1:${count}`,
    swap: (values, i, j) => `${values}([${i}, ${j}]) = ${values}([${j}, ${i}])`,
    countRows: (matrix) => `size(${matrix}, 1)`,
    countColumns: (matrix) => `size(${matrix}, 2)`,
  },
  operators: [
    [/@/g, '*'],
    [/ and /g, ' && '],
  ],
  formatAssignment: (target, value) => `${target} = ${value};`,
  formatStatement: (action) => `${action};`,
  formatDefinition: (name, parameters, value) => `${name} = @(${parameters}) ${value};`,
  formatLoop: (counter, last) => `for ${counter} = 1:${last}`,
  formatBranch: (keyword, condition) => `${keyword} ${condition}`,
  elseLine: 'else',
  end: 'end',
};

/** Single-quoted strings have no escape sequences, so control characters are concatenated as char(code). */
function formatText(content: string): string {
  const parts = content
    .split(/([^ -~\x80-\uffff])/)
    .map((part, i) => (i % 2 ? `char(${part.charCodeAt(0)})` : `'${part.replaceAll("'", "''")}'`));
  return parts.length === 1 ? parts[0] : `[${parts.join(', ')}]`;
}

const formatLiteral = (value: ScriptValue, isTextColumn: boolean): string =>
  isTextColumn ? formatText(String(value ?? '')) : String(value ?? NaN);

function readText({
  skipLines,
  rowCount,
  fieldCount,
  separator,
  hasQuotes,
  allNumbers,
}: TextSource): ScriptLines {
  const lastLine = skipLines + rowCount;
  if (allNumbers) {
    const delimiter = { ' ': '', '\t': '\\t' }[separator] ?? separator;
    return [`cells = dlmread(file, '${delimiter}', [${skipLines}, 0, ${lastLine - 1}, ${fieldCount - 1}]);`];
  }
  const separatorPattern = { ' ': '[ \\t]+', '\t': '\\t *', '|': '\\| *' }[separator] ?? `${separator} *`;
  const outsideQuotes = hasQuotes ? '(?=(?:[^"]*"[^"]*")*[^"]*$)' : '';
  return [
    `lines = regexp(fileread(file), '\\r?\\n', 'split');`,
    `lines = regexprep(lines(${skipLines + 1}:${lastLine}), '${separator === ' ' ? '^\\s+|\\s+$' : '^ +'}', '');`,
    `cells = regexp(lines, '${separatorPattern}${outsideQuotes}', 'split');`,
    'cells = vertcat(cells{:});',
    hasQuotes && `cells = regexprep(cells, {'^"|"$', '""'}, {'', '"'});`,
  ];
}

export const octave: ScriptLanguage = {
  notation,
  expressionSyntax: {
    spellings: {
      ...{
        Infinity: 'Inf',
        '*': '.*',
        '/': './',
        '^': '.^',
        '!': '~',
        '!=': '~=',
        '%%': 'mod',
        'is.na': 'isnan',
      },
      ...{ ceiling: 'ceil', pmin: 'min', pmax: 'max', round: 'round_even' },
    },
    prefix: '',
    takeRealPart: (value) => `real(${value})`,
  },
  formatImports: (body) => [
    body.includes('ifelse(') &&
      'ifelse = @(test, yes, no) max(yes + 0 ./ test, no + 0 ./ ~test);  % max skips the NaN of 0/0',
    body.includes('round_even(') &&
      'round_even = @(x, d) (floor(x .* 10 .^ d + 0.5) - (mod(x .* 10 .^ d, 2) == 0.5)) ./ 10 .^ d;',
  ],
  initialiseData: 'data = struct();',
  formatColumn: (id) => `data.${id}`,
  readText,
  findDirectory: [`here = fileparts(mfilename('fullpath'));`],
  locateFile: (path) => `file = fullfile(here, ${formatText(path)});`,
  readCopy: (source, message) => [
    'stream = fopen(file); header = fgetl(stream); fclose(stream);',
    `cells = dlmread(file, ',', 1, 0);`,
    `if ~strcmp(header, '${source.header}') || size(cells, 1) ~= ${source.rowCount} ||${LINE_CONTINUATION}  ${formatChecksumError('sum(abs(cells(:)))', source)}`,
    `  error(${formatText(message)});`,
    'end',
  ],
  formatField({ field, isTextColumn, hasDecimalComma }, allNumbers) {
    const cells = `cells(:, ${field + 1})`;
    if (isTextColumn || allNumbers) return cells;
    return `str2double(${hasDecimalComma ? `strrep(${cells}, ',', '.')` : cells})`;
  },
  readMatrices: ({ columns }) => [
    'saved = load(file);',
    ...columns.map(
      ({ id, variable, index }) =>
        `data.${id} = full(double(saved.${variable}(${index === undefined ? ':' : `:, ${index + 1}`})));`,
    ),
  ],
  formatValues(values, isTextColumn) {
    const list = joinWrapped(
      values.map((value) => formatLiteral(value, isTextColumn)),
      '; ',
      '\n  ',
    );
    return isTextColumn ? `{${list}}` : `[${list}]`;
  },
  recodeColumn(id, values, labels) {
    return [
      `labels = ${this.formatValues(['', ...labels], true)};`,
      `[~, position] = ismember(data.${id}, ${this.formatValues(values, typeof values[0] === 'string')});`,
      `data.${id} = labels(position + 1);`,
    ];
  },
  setRow: (row, columns, values) =>
    joinOrStack(
      columns.map(
        ({ id, isTextColumn }, j) =>
          `data.${id}${isTextColumn ? `{${row + 1}, 1}` : `(${row + 1}, 1)`} = ${formatLiteral(values[j], isTextColumn)};`,
      ),
      ' ',
      '\n',
    ),
  dropRows: (rows) => [
    `dropped = [${joinWrapped(
      rows.map((row) => String(row + 1)),
      ', ',
      LINE_CONTINUATION,
    )}];`,
    `data = structfun(@(column) column(setdiff(1:numel(column), dropped)), data, 'UniformOutput', false);`,
  ],
  keepRows: (conditions) => [
    `keep = ${joinOrStack(conditions, ' & ', LINE_CONTINUATION)};`,
    `data = structfun(@(column) column(keep), data, 'UniformOutput', false);`,
  ],
  isFinite: (value) => `isfinite(${value})`,
  isAmong(value, values) {
    const isTextColumn = typeof values[0] === 'string';
    const list = joinWrapped(
      values.map((item) => formatLiteral(item, isTextColumn)),
      ', ',
      LINE_CONTINUATION,
    );
    return `ismember(${value}, ${isTextColumn ? `{${list}}` : `[${list}]`})`;
  },
  negateCondition: (condition) => `~${condition}`,
  isText: (value, content) => `strcmp(${value}, ${formatText(content)})`,
  formatIndicator: (condition) => `double(${condition})`,
  formatVector: (value) => value,
  formatMatrix: (columns) => `[${joinOrStack(columns, ', ', LINE_CONTINUATION)}]`,
  printTheta: (names) => [
    `names = {${joinWrapped(names.map(formatText), ', ', LINE_CONTINUATION)}};`,
    'for j = 1:numel(theta)',
    `  fprintf('%s = %.10g\\n', names{j}, theta(j));`,
    'end',
  ],
  formatPlot: ({ x, y, xLabel, yLabel }) => [
    `if usejava('desktop') || (exist('OCTAVE_VERSION', 'builtin') && isguirunning())`,
    `  plot(${x ? `${x}, ${y}, 'o'` : y}); xlabel('${xLabel}'); ylabel('${yLabel}');`,
    'end',
  ],
};
