import type { TextSource } from '../data/sources';
import type { ScriptLanguage, ScriptValue } from './language';
import type { ScriptLines, ScriptNotation } from '../notation';
import {
  formatChecksumError,
  parenthesise,
  formatStringLiteral as formatText,
  joinOrStack,
  joinWrapped,
} from './code-format';

const LINE_CONTINUATION = '\n    ';

const createNumpyCalls = (...names: string[]): Record<string, (...values: string[]) => string> =>
  Object.fromEntries(names.map((name) => [name, (...values) => `np.${name}(${values.join(', ')})`]));

const notation: ScriptNotation = {
  commentMark: '#',
  indent: '    ',
  calls: {
    ...createNumpyCalls('sign', 'exp', 'expm1', 'log', 'log1p', 'sqrt', 'sum'),
    zeros: (count) => `np.zeros(${count})`,
    ones: (count) => `np.ones(${count})`,
    eye: (size) => `np.eye(${size})`,
    diag: (values) => `np.diag(${values})`,
    at: (values, index) => `${values}[${index}]`,
    nth: (values, position) => `${values}[${position} - 1]`,
    min: (a, b) => `min(${a}, ${b})`,
    max: (a, b) => `max(${a}, ${b})`,
    mod: (a, b) => `${parenthesise(a)} % ${parenthesise(b)}`,
    ceil: (value) => `int(np.ceil(${value}))`,
    floor: (value) => `int(${value})`,
    norm: (values) => `np.linalg.norm(${values})`,
    dot: (a, b) => `np.dot(${a}, ${b})`,
    outer: (a, b) => `np.outer(${a}, ${b})`,
    softplus: (z) => `np.logaddexp(0, ${z})`,
    normalCdf: (z) => `(np.vectorize(math.erfc)(-${parenthesise(z)} / np.sqrt(2)) / 2)`,
    atLeast: (values, minimum) => `np.maximum(${values}, ${minimum})`,
    stack: (top, bottom) => `np.concatenate([${top}, ${bottom}])`,
    logdet: (matrix) => `np.linalg.slogdet(${matrix})[1]`,
    inv: (matrix) => `np.linalg.inv(${matrix})`,
    solve: (matrix, values) => `np.linalg.solve(${matrix}, ${values})`,
    leastSquares: (matrix, values) => `np.linalg.lstsq(${matrix}, ${values}, rcond=-1)[0]`,
    reshape: (values, rowCount) => `${values}.reshape(-1, ${rowCount}).T`,
    flatten: (matrix) => `np.ravel(${matrix}, order="F")`,
    kron: (a, b) => `np.kron(${a}, ${b})`,
    beside: (left, right) => `np.hstack([${left}, ${right}])`,
    dropFirstColumn: (matrix) => `${matrix}[:, 1:]`,
    rowMaxima: (matrix) => `np.max(${matrix}, axis=1)`,
    rowSums: (matrix) => `np.sum(${matrix}, axis=1)`,
    columnSums: (matrix) => `np.sum(${matrix}, axis=0)`,
    columnMeans: (matrix) => `${matrix}.mean(axis=0)`,
    columnDeviations: (matrix) => `${matrix}.std(axis=0, ddof=1)`,
    standardise: (matrix, centres, scales) => `(${matrix} - ${centres}) / ${scales}`,
    weigh: (matrix, weights) => `(${parenthesise(weights)}[:, None] * ${matrix})`,
    vector: (...values) => `np.array([${values.join(', ')}], dtype=float)`,
    rowsOf: (matrix, rows) => `${matrix}[${rows}]`,
    columnOf: (matrix, position) =>
      `${matrix}[:, ${/^\d+$/.test(position) ? Number(position) - 1 : `${position} - 1`}]`,
    slice: (values, before, last) => `${values}[${before}:${last}]`,
    indices: (count) => `np.arange(${count})`,
    swap: (values, i, j) => `${values}[[${i} - 1, ${j} - 1]] = ${values}[[${j} - 1, ${i} - 1]]`,
    countRows: (matrix) => `len(${matrix})`,
    countColumns: (matrix) => `${matrix}.shape[1]`,
  },
  operators: [
    [/(\w)'/g, '$1.T'],
    [/ \.([*/^])/g, ' $1'],
    [/\^/g, '**'],
    [/\blambda\b/g, 'lam'],
    [/\bInf\b/g, 'np.inf'],
  ],
  formatAssignment: (target, value) => `${target} = ${value}`,
  formatStatement: (action) => action,
  formatDefinition: (name, parameters, value) => `def ${name}(${parameters}): return ${value}`,
  formatLoop: (counter, last) =>
    `for ${counter} in range(1, ${/^\d+$/.test(last) ? Number(last) + 1 : `${last} + 1`}):`,
  formatBranch: (keyword, condition) => `${keyword} ${condition}:`,
  elseLine: 'else:',
};

const formatLiteral = (value: ScriptValue): string =>
  typeof value === 'string' ? formatText(value) : String(value ?? 'np.nan');

const formatPythonList = (items: string[]): string => `[${joinWrapped(items, ', ', LINE_CONTINUATION)}]`;

const NUMERIC_OPTIONS = ['dtype=float', 'float_precision="round_trip"'];

function readText({ skipLines, rowCount, separator, allNumbers }: TextSource): ScriptLines {
  const options = [
    'file',
    separator === ' ' ? 'sep=r"\\s+"' : `sep=${formatText(separator)}`,
    'header=None',
    ...(skipLines > 0 ? [`skiprows=${skipLines}`] : []),
    `nrows=${rowCount}`,
    ...(allNumbers ? NUMERIC_OPTIONS : ['dtype=str', 'na_filter=False', 'skipinitialspace=True']),
  ];
  return [`cells = pd.read_csv(${joinWrapped(options, ', ', LINE_CONTINUATION)})`];
}

export const python: ScriptLanguage = {
  notation,
  expressionSyntax: {
    spellings: {
      ...{ NaN: 'np.nan', Infinity: 'np.inf', '^': '**', '!': '~', '%%': 'np.mod', 'is.na': 'pd.isna' },
      ...{ ifelse: 'np.where', ceiling: 'np.ceil', pmin: 'np.minimum', pmax: 'np.maximum' },
      ...{ asin: 'np.arcsin', acos: 'np.arccos', atan: 'np.arctan' },
    },
    prefix: 'np.',
  },
  formatImports: (body) => [
    ...['math', 'os'].map((name) => body.includes(`${name}.`) && `import ${name}`),
    'import numpy as np',
    'import pandas as pd',
  ],
  initialiseData: 'data = pd.DataFrame()',
  formatColumn: (id) => `data["${id}"]`,
  readText,
  findDirectory: ['here = os.path.dirname(globals().get("__file__", ""))'],
  locateFile: (path) => `file = os.path.join(here, ${formatText(path)})`,
  readCopy: (source, message) => [
    `cells = pd.read_csv(file, ${NUMERIC_OPTIONS.join(', ')})`,
    `if (",".join(cells.columns) != "${source.header}" or len(cells) != ${source.rowCount}`,
    `        or ${formatChecksumError('cells.abs().sum().sum()', source)}):`,
    `    raise ValueError(${formatText(message)})`,
    'cells.columns = range(cells.shape[1])',
  ],
  formatField({ field, isTextColumn, hasDecimalComma }, allNumbers) {
    const cells = `cells[${field}]${hasDecimalComma ? '.str.replace(",", ".")' : ''}`;
    return isTextColumn || allNumbers ? cells : `pd.to_numeric(${cells}, errors="coerce").astype(float)`;
  },
  formatValues: (values, isTextColumn) =>
    isTextColumn
      ? formatPythonList(values.map(formatLiteral))
      : `np.array(${formatPythonList(values.map(formatLiteral))}, dtype=float)`,
  recodeColumn(id, values, labels) {
    const entries = values.map((value, index) => `${formatLiteral(value)}: ${formatText(labels[index])}`);
    const column = this.formatColumn(id);
    return [`${column} = ${column}.map({${joinWrapped(entries, ', ', LINE_CONTINUATION)}})`];
  },
  setRow: (row, _columns, values) =>
    `data.loc[${row}] = ${formatPythonList(values.map((value) => formatLiteral(value).replace(/^-?\d+$/, '$&.0')))}`,
  dropRows: (rows) => [`data = data.drop(${formatPythonList(rows.map(String))})`],
  keepRows: (conditions) => [`data = data[${joinOrStack(conditions, ' & ', LINE_CONTINUATION)}].copy()`],
  isFinite: (value) => `np.isfinite(${value})`,
  isAmong: (value, values) => `${value}.isin(${formatPythonList(values.map(formatLiteral))})`,
  negateCondition: (condition) => `~${condition}`,
  isText: (value, content) => `${value} == ${formatText(content)}`,
  formatIndicator: (condition) => `(${condition}).astype(float)`,
  formatVector: (value) => `np.array(${value})`,
  formatMatrix: (columns) => `np.column_stack([${joinOrStack(columns, ', ', LINE_CONTINUATION)}])`,
  printTheta: (names) => [
    `names = ${formatPythonList(names.map((name) => formatText(name)))}`,
    'for name, value in zip(names, theta):',
    '    print(f"{name} = {value:.10g}")',
  ],
  formatPlot: ({ x, y, xLabel, yLabel }) => [
    'try:',
    '    import matplotlib.pyplot as plt',
    `    plt.plot(${x ? `${x}, ${y}, "o"` : y})`,
    `    plt.gca().set(xlabel="${xLabel}", ylabel="${yLabel}")`,
    '    plt.show()',
    'except ImportError:',
    '    pass',
  ],
};
