import type { TextSource } from '../data/sources';
import type { ScriptLanguage, ScriptValue } from './language';
import type { ScriptLines, ScriptNotation } from '../notation';
import {
  formatChecksumError,
  parenthesise,
  formatStringLiteral,
  joinOrStack,
  joinWrapped,
} from './code-format';

const LINE_CONTINUATION = '\n  ';

const notation: ScriptNotation = {
  commentMark: '#',
  indent: '  ',
  calls: {
    zeros: (count) => `rep(0, ${count})`,
    ones: (count) => `rep(1, ${count})`,
    eye: (size) => `diag(${size})`,
    diag: (values) => `diag(c(${values}), n)`,
    at: (values, index) => `${values}[${Number(index) + 1}]`,
    nth: (values, position) => `${values}[${position}]`,
    min: (a, b) => `min(${a}, ${b})`,
    max: (a, b) => `max(${a}, ${b})`,
    mod: (a, b) => `${parenthesise(a)} %% ${parenthesise(b)}`,
    ceil: (value) => `ceiling(${value})`,
    norm: (values) => `norm(${values}, "2")`,
    dot: (a, b) => `sum(${a} * ${b})`,
    outer: (a, b) => `tcrossprod(${a}, ${b})`,
    softplus: (z) => `pmax(${z}, 0) + log1p(exp(-abs(${z})))`,
    normalCdf: (z) => `pnorm(${z})`,
    atLeast: (values, minimum) => `pmax(${values}, ${minimum})`,
    stack: (top, bottom) => `rbind(cbind(${top}), cbind(${bottom}))`,
    logdet: (matrix) => `c(determinant(${matrix})$modulus)`,
    inv: (matrix) => `solve(${matrix}, tol = 0)`,
    solve: (matrix, values) => `solve(${matrix}, ${values}, tol = 0)`,
    leastSquares: (matrix, values) => `qr.coef(qr(${matrix}, LAPACK = TRUE), ${values})`,
    reshape: (values, rowCount) => `matrix(${values}, ${rowCount})`,
    flatten: (matrix) => `c(${matrix})`,
    kron: (a, b) => `kronecker(${a}, ${b})`,
    beside: (left, right) => `cbind(${left}, ${right})`,
    dropFirstColumn: (matrix) => `${matrix}[, -1, drop = FALSE]`,
    rowMaxima: (matrix) => `apply(${matrix}, 1, max)`,
    rowSums: (matrix) => `rowSums(${matrix})`,
    columnSums: (matrix) => `colSums(${matrix})`,
    columnMeans: (matrix) => `colMeans(${matrix})`,
    columnDeviations: (matrix) => `apply(${matrix}, 2, sd)`,
    standardise: (matrix, centres, scales) => `scale(${matrix}, ${centres}, ${scales})`,
    weigh: (matrix, weights) => `(c(${weights}) * ${matrix})`,
    vector: (...values) => `c(${values.join(', ')})`,
    rowsOf: (matrix, rows) =>
      /^[A-Z]/.test(matrix) ? `${matrix}[${rows}, , drop = FALSE]` : `${matrix}[${rows}]`,
    columnOf: (matrix, position) => `${matrix}[, ${position}]`,
    slice: (values, before, last) => `${values}[(${before} + 1):${last}]`,
    indices: (count) => `1:${count}`,
    swap: (values, i, j) => `${values}[c(${i}, ${j})] <- ${values}[c(${j}, ${i})]`,
    countRows: (matrix) => `NROW(${matrix})`,
    countColumns: (matrix) => `ncol(${matrix})`,
  },
  operators: [
    [/(\w+)'/g, 't($1)'],
    [/ \.([*/^])/g, ' $1'],
    [/@/g, '%*%'],
    [/ and /g, ' && '],
  ],
  formatAssignment: (target, value) => `${target} <- ${value}`,
  formatStatement: (action) => action,
  formatDefinition: (name, parameters, value) => `${name} <- function(${parameters}) ${value}`,
  formatLoop: (counter, last) => `for (${counter} in seq_len(${last})) {`,
  formatBranch: (keyword, condition) => `${keyword} (${condition}) {`,
  elseLine: '} else {',
  end: '}',
};

/** R decodes \u escapes in any locale, but non-ASCII characters only in a Unicode locale. */
const formatText = (content: string): string => formatStringLiteral(content, /[^ -~]/gu);

const formatLiteral = (value: ScriptValue): string =>
  typeof value === 'string' ? formatText(value) : String(value ?? 'NA');

const formatRVector = (items: string[]): string => `c(${joinWrapped(items, ', ', LINE_CONTINUATION)})`;

function readText({ skipLines, rowCount, separator, allNumbers }: TextSource): ScriptLines {
  const options = [
    'file',
    ...(separator === ' ' ? [] : [`sep = ${formatText(separator)}`]),
    ...(skipLines > 0 ? [`skip = ${skipLines}`] : []),
    `nrows = ${rowCount}`,
    ...(allNumbers
      ? ['colClasses = "numeric"']
      : [
          'colClasses = "character"',
          `quote = '"'`,
          'strip.white = TRUE',
          'comment.char = ""',
          'na.strings = NULL',
          'encoding = "UTF-8"',
        ]),
  ];
  return [`cells <- read.table(${joinWrapped(options, ', ', LINE_CONTINUATION)})`];
}

export const r: ScriptLanguage = {
  notation,
  expressionSyntax: { spellings: { NaN: 'NA', Infinity: 'Inf', '%%': '`%%`' }, prefix: '' },
  formatImports: () => [],
  initialiseData: 'data <- list()',
  formatColumn: (id) => `data$${id}`,
  readText,
  // R has no variable for the script's path: `source` stores it in a frame, and Rscript in its arguments.
  findDirectory: [
    'script <- c(rev(unlist(lapply(sys.frames(), function(frame) frame$ofile))),',
    '  sub("--file=", "", grep("^--file=", commandArgs(), value = TRUE)), ".")[1]',
    'here <- dirname(gsub("~+~", " ", script, fixed = TRUE))',
  ],
  locateFile: (path) => `file <- file.path(here, ${formatStringLiteral(path)})`,
  readCopy: (source, message) => [
    'cells <- read.csv(file, colClasses = "numeric")',
    `if (readLines(file, 1) != "${source.header}" || nrow(cells) != ${source.rowCount} ||`,
    `    ${formatChecksumError('sum(abs(cells))', source)})`,
    `  stop(${formatText(message)})`,
  ],
  formatField({ field, isTextColumn, hasDecimalComma }, allNumbers) {
    const cells = hasDecimalComma ? `sub(",", ".", cells[[${field + 1}]])` : `cells[[${field + 1}]]`;
    return isTextColumn || allNumbers ? cells : `suppressWarnings(as.numeric(${cells}))`;
  },
  formatValues: (values) => formatRVector(values.map(formatLiteral)),
  finaliseData: 'data <- as.data.frame(data, stringsAsFactors = FALSE)',
  recodeColumn: (id, values, labels) => [
    `labels <- ${formatRVector(labels.map(formatLiteral))}`,
    `data$${id} <- labels[match(data$${id}, ${formatRVector(values.map(formatLiteral))})]`,
  ],
  setRow: (row, _columns, values) =>
    `data[${row + 1}, ] <- list(${joinWrapped(values.map(formatLiteral), ', ', LINE_CONTINUATION)})`,
  dropRows: (rows) => [`data <- data[-${formatRVector(rows.map((row) => String(row + 1)))}, , drop = FALSE]`],
  keepRows: (conditions) => [
    `keep <- ${joinOrStack(conditions, ' & ', LINE_CONTINUATION)}`,
    'data <- data[keep, , drop = FALSE]',
  ],
  isFinite: (value) => `is.finite(${value})`,
  isAmong: (value, values) => `${value} %in% ${formatRVector(values.map(formatLiteral))}`,
  negateCondition: (condition) => `!(${condition})`,
  isText: (value, content) => `${value} == ${formatText(content)}`,
  formatIndicator: (condition) => `as.numeric(${condition})`,
  formatVector: (value) => value,
  formatMatrix: (columns) => `cbind(${joinOrStack(columns, ', ', LINE_CONTINUATION)})`,
  printTheta: (names) => [
    `names <- ${formatRVector(names.map((name) => formatStringLiteral(name)))}`,
    'cat(sprintf("%s = %.10g\\n", names, theta), sep = "")',
  ],
  formatPlot: ({ x, y, xLabel, yLabel }) => [
    `if (interactive()) plot(${x ? `${x}, ${y}` : `${y}, type = "l"`}, xlab = "${xLabel}", ylab = "${yLabel}")`,
  ],
};
