/**
 * Simulated data in many layouts, with the models and solvers to fit to it. A case is
 * `{ files, options?, edits?, model?, run?, from? }`, where `from` is the expected data source of each script.
 */
import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { encodeMatFile, encodeXlsxFile } from '../../bench/binary-formats.ts';

const computeQuasiRandom = (row, step) => Number((((row + 1) * step) % 1).toFixed(3));

const rows = Array.from({ length: 40 }, (_, row) => {
  const [u, v] = [1 + 4 * computeQuasiRandom(row, 0.618034), 20 + 30 * computeQuasiRandom(row, 0.414214)].map(
    (x) => Number(x.toFixed(3)),
  );
  const colour = ['red', 'green', 'blue'][row % 3];
  const noise = computeQuasiRandom(row * row, 0.732051) - 0.5;
  const size = Number((2 + 0.5 * u + 0.03 * v + 0.4 * (row % 3) + noise).toFixed(4));
  const tries = 5 + (row % 4);
  const wins = Math.round((tries * (u + noise)) / 6);
  return {
    u,
    v,
    colour,
    size,
    passed: u + 4 * noise > 3 ? 'yes' : 'no',
    tries,
    wins,
    weight: row % 5,
    group: row % 4,
  };
});

/** A delimited file of the columns `names`. `cell` can rewrite any cell. */
function formatTable(
  names,
  { separator = ',', header = names.join(separator), lineEnd = '\n', cell = (value) => value } = {},
) {
  const lines = rows.map((row, index) => names.map((name) => cell(row[name], name, index)).join(separator));
  return [...(header === null ? [] : [header]), ...lines].map((formatLine) => formatLine + lineEnd).join('');
}

const createCsvFiles = (...names) => ({ 'data.csv': formatTable(names) });
const numbers = ['u', 'v', 'size'];
const mixed = ['u', 'colour', 'size'];
const [linear, logistic] = [createCsvFiles(...numbers), createCsvFiles('u', 'v', 'passed')];
const formatDecimalComma = (value) => String(value).replace('.', ',');

const SPECIAL_NAMES = ['it\'s "50%" \\ $x {a}', 'if', "1'); error('ran'); %\nstop('ran')"];
const SPECIAL_LEVELS = { red: 'café, "noir"', green: "it's 100%", blue: '\\n #1 日本' };
const quoteField = (text) => `"${text.replaceAll('"', '""')}"`;

export const fileCases = {
  'an x file and a y file, given y first': {
    files: {
      'ey.dat': formatTable(['size'], { header: null, cell: (value) => `   ${value.toExponential(7)}` }),
      'ex.dat': formatTable(['u', 'v'], {
        header: null,
        separator: '',
        cell: (value) => `   ${value.toExponential(7)}`,
      }),
    },
  },
  'prose above the table, CRLF, and blank lines': {
    files: {
      'a.dat': `A "5 inch title\r\n\r\nMeasured in spring.\r\n\r\n${formatTable(numbers, { separator: '  ', lineEnd: '\r\n' })}\r\n   \r\n`,
    },
  },
  'a title and a blank line above plain numbers': {
    files: { 'a.dat': `Measured in spring\n\n${formatTable(numbers, { separator: '  ' })}   \n` },
  },
  'tabs and CR line endings': {
    files: { 'a.txt': formatTable(numbers, { separator: '\t', lineEnd: '\r' }) },
  },
  'pipes and padding': { files: { 'a.txt': formatTable(mixed, { separator: ' | ' }) } },
  'comments, and rows that end in semicolons': {
    files: {
      'a.dat': `% u v size\n${formatTable(numbers, { header: null, separator: ' ', lineEnd: '; % a row\n# between\n' })}`,
    },
  },
  'trailing separators': { files: { 'a.csv': formatTable(numbers, { lineEnd: ',\n' }) } },
  'a byte-order mark before the first number': {
    files: { 'a.csv': `\ufeff${formatTable(numbers, { header: null })}` },
  },
  'decimal commas': { files: { 'a.csv': formatTable(mixed, { separator: ';', cell: formatDecimalComma }) } },
  'thousands, percentages, Fortran exponents and the Unicode minus': {
    files: {
      'a.csv': formatTable(numbers, {
        cell: (value, name) =>
          ({
            u: `"−${Math.floor(value)},${value.toFixed(3).slice(2)}.5"`,
            v: `${value}%`,
            size: `${value}D+01`,
          })[name],
      }),
    },
  },
  'missing values of every kind, and a declared code': {
    files: {
      'a.csv': formatTable(['u', 'v', 'colour', 'size'], {
        cell: (value, name, row) =>
          ({ u3: 'NA', u4: '', u5: '#N/A', v7: '-999', v8: '?', colour9: 'NA', colour10: '', size11: '' })[
            name + row
          ] ?? value,
      }),
    },
    options: { missingCodes: ['-999'] },
  },
  'row names as R writes them': {
    files: {
      'a.txt': `"u" "colour" "size"\n${rows.map(({ u, colour, size }, row) => `"${row + 1}" ${u} "dark ${colour}" ${size}\n`).join('')}`,
    },
  },
  'special characters in file, column and level names': {
    files: {
      "it's $a 100% ü.csv": formatTable(mixed, {
        header: SPECIAL_NAMES.map(quoteField).join(),
        cell: (value) => (value in SPECIAL_LEVELS ? quoteField(SPECIAL_LEVELS[value]) : value),
      }),
    },
  },
  'special characters in file and level names under a plain header': {
    files: {
      "it's $a 100% ü.csv": formatTable(mixed, {
        cell: (value) => (value in SPECIAL_LEVELS ? quoteField(SPECIAL_LEVELS[value]) : value),
      }),
    },
  },
  'a comment and a Unicode minus far below the first lines': {
    files: {
      'a.csv': `${formatTable(numbers)}${formatTable(numbers, { header: null }).repeat(200)}# 1,2,3\n−1,2,3\n`,
    },
    from: 'copy',
  },
  'Windows-1252': {
    files: {
      'a.csv': Buffer.from(
        formatTable(mixed, { cell: (value) => (value === 'red' ? 'rosé' : value) }),
        'latin1',
      ),
    },
    options: { encoding: 'windows-1252' },
  },
  'UTF-16': {
    files: {
      'a.txt': Buffer.from(`\ufeff${formatTable(mixed, { separator: '\t', lineEnd: '\r\n' })}`, 'utf16le'),
    },
  },
  'a footer': { files: { 'a.csv': `${formatTable(numbers)}Total of 40 rows\n` }, options: { lastLine: 41 } },
  'ISO dates as days': {
    files: {
      'a.csv': formatTable(['u', 'size'], {
        cell: (value, name, row) => (name === 'u' ? `2024-0${1 + (row % 9)}-${10 + (row % 17)}` : value),
      }),
    },
    model: { predictors: ['u'] },
  },
  'edits of every kind': {
    files: createCsvFiles(...mixed),
    edits: [
      { kind: 'delete', record: 4 },
      { kind: 'rename', column: 'u', name: 'length (cm)' },
      { kind: 'set', record: 5, cells: [{ column: 'size', value: 9 }] },
      {
        kind: 'add',
        cells: [
          { column: 'length (cm)', value: 1 },
          { column: 'size', value: 1 },
        ],
      },
      {
        kind: 'add',
        cells: [
          { column: 'length (cm)', value: 7 },
          { column: 'colour', value: 'green' },
          { column: 'size', value: 3 },
        ],
      },
      {
        kind: 'add',
        cells: [
          { column: 'length (cm)', value: 8 },
          { column: 'colour', value: 'blue' },
          { column: 'size', value: 2 },
        ],
      },
      { kind: 'delete', record: -2 },
      { kind: 'exclude', record: 13, excluded: true },
      { kind: 'delete', record: 2 },
    ],
    model: { degree: 2 },
  },
  'a .mat file, which only Octave reads without a package': {
    files: { 'a.mat': Buffer.concat(encodeMatFile(rows.map(({ u, v, size }) => [u, v, size]))) },
    from: { octave: 'files', python: 'inline', r: 'inline' },
  },
  'a spreadsheet': {
    files: { 'a.xlsx': encodeXlsxFile([mixed, ...rows.map(({ u, colour, size }) => [u, colour, size])])[0] },
    from: 'inline',
  },
  'a line break in a level, which a script does not parse': {
    files: { 'a.csv': formatTable(mixed, { cell: (value) => (value === 'red' ? '"dark\nred"' : value) }) },
    from: 'inline',
  },
  'a line break in a level, with many rows': {
    files: {
      'a.csv':
        formatTable(mixed) +
        formatTable(mixed, {
          header: null,
          cell: (value) => (value === 'red' ? '"dark\nred"' : value),
        }).repeat(30),
    },
    from: 'copy',
  },
};

/** Formats that the languages' standard readers cannot parse with options alone. */
for (const name of [
  'prose above the table, CRLF, and blank lines',
  'tabs and CR line endings',
  'pipes and padding',
  'comments, and rows that end in semicolons',
  'trailing separators',
  'a byte-order mark before the first number',
  'thousands, percentages, Fortran exponents and the Unicode minus',
  'special characters in file, column and level names',
  'Windows-1252',
  'UTF-16',
  'ISO dates as days',
])
  fileCases[name].from = 'inline';

for (const [change, alterCopy] of Object.entries({
  header: (text) => text.replace('size', 'other'),
  'row count': (text) => `${text}0,0,0\n`,
  value: (text) => text.replace('\n', '\n1'),
}))
  fileCases[`a copy with another ${change}`] = {
    ...fileCases['a line break in a level, with many rows'],
    alterCopy,
  };

const layout = fc.record({
  names: fc.constantFrom(numbers, numbers, mixed),
  separator: fc.constantFrom(' ', '   ', ' \t', '\t', ',', ', ', ';', ' ; '),
  lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
  above: fc.constantFrom([], [], ['% made by hand'], ['Notes, "first" draft', '', '  '], ['', '']),
  hasHeader: fc.boolean(),
  indent: fc.constantFrom('', '', '  '),
  after: fc.constantFrom('', '', ' ', ' # note', 'separator'),
  between: fc.constantFrom(null, null, '', '  ', '% aside'),
  below: fc.constantFrom([], [''], ['', ''], ['   ', ''], ['   ']),
  quotes: fc.constantFrom('none', 'none', 'text', 'all'),
  missingCode: fc.constantFrom(null, null, 'NA', 'NaN', '.'),
});

function formatLayout({
  names,
  separator,
  lineEnd,
  above,
  hasHeader,
  indent,
  after,
  between,
  below,
  quotes,
  missingCode,
}) {
  const formatField = (value) =>
    quotes === 'all' || (quotes === 'text' && typeof value === 'string') ? quoteField(String(value)) : value;
  const formatLine = (values) =>
    indent + values.map(formatField).join(separator) + after.replace('separator', separator);
  const body = rows.map((row, index) =>
    formatLine(names.map((name) => (missingCode && index === 5 && name === 'u' ? missingCode : row[name]))),
  );
  if (between !== null) body.splice(20, 0, between);
  return [...above, ...(hasHeader ? [formatLine(names)] : []), ...body, ...below].join(lineEnd);
}

/** The languages' readers differ on padding and blank lines, so these are combined at random. */
export const layoutCases = Object.fromEntries(
  (await fc.sample(layout, Number(process.env.SCRIPT_LAYOUTS ?? 40))).map((selectedLayout) => [
    JSON.stringify(selectedLayout),
    { files: { 'a.txt': formatLayout(selectedLayout) }, from: 'any' },
  ]),
);

const fits = {
  'Poisson counts': [createCsvFiles('u', 'v', 'wins'), { family: 'poisson' }],
  'Poisson counts on a quadratic': [createCsvFiles('u', 'v', 'wins'), { family: 'poisson', degree: 2 }],
  'the probit link': [logistic, { family: 'logistic', link: 'probit' }],
  'the probit link on a quadratic': [
    createCsvFiles('u', 'passed'),
    { family: 'logistic', link: 'probit', degree: 2 },
  ],
  'Firth’s method on a quadratic': [logistic, { firth: true, degree: 2 }],
  'categories with a chosen reference': [
    createCsvFiles(...mixed),
    { predictors: ['u', { column: 'colour', reference: 'red' }] },
  ],
  'numbers as levels': [createCsvFiles('u', 'group', 'size'), { categorical: ['group'] }],
  'a polynomial with interactions': [linear, { degree: 3 }],
  'logarithms and roots': [
    linear,
    {
      predictors: [
        { column: 'u', transform: 'log' },
        { column: 'v', transform: 'sqrt' },
      ],
      responseTransform: 'log',
      degree: 2,
    },
  ],
  'one term and no intercept': [createCsvFiles('u', 'size'), { intercept: false, ridge: 2 }],
  'the intercept alone': [linear, { predictors: [] }],
  'a redundant term': [{ 'a.csv': formatTable(['u', 'u', 'v', 'size'], { header: 'u,twin,v,size' }) }, {}],
  'ridge on the scaled θ': [linear, { degree: 3, ridge: 2 }],
  'ridge on the raw θ': [linear, { ridge: 20, ridgeOnScaled: false }],
  'weights, some of them 0': [createCsvFiles(...numbers, 'weight'), { weights: 'weight' }],
  'weights and ridge': [createCsvFiles(...numbers, 'weight'), { weights: 'weight', ridge: 3 }],
  'two words as classes': [logistic, {}],
  'swapped classes under ridge': [logistic, { swapClasses: true, degree: 2, ridge: 1 }],
  'classes 1 and 2': [
    { 'a.csv': formatTable(['u', 'passed'], { cell: (value) => ({ no: 1, yes: 2 })[value] ?? value }) },
    {},
  ],
  'weighted successes out of trials': [
    createCsvFiles('u', 'tries', 'weight', 'wins'),
    { trials: 'tries', weights: 'weight' },
  ],
  'Firth’s method on separated classes': [
    { 'a.csv': 'x,y\n1,0\n2,0\n3,0\n4,1\n5,1\n6,1\n' },
    { firth: true },
  ],
};

export const modelCases = Object.fromEntries(
  Object.entries(fits).map(([name, [files, model]]) => [name, { files, model }]),
);

/** Most runs stop before convergence, so θ matches only if the iterates do. */
const runs = {
  'automatic descent': { solver: 'gradient', scale: true },
  'raw descent from a start': {
    solver: 'gradient',
    scale: false,
    learningRate: 0.0002,
    iterations: 30,
    start: [1, -0.5, 0.02],
  },
  'scaled descent from a start': {
    solver: 'gradient',
    scale: true,
    learningRate: 0.1,
    iterations: 5,
    start: [1, -0.5, 0.02],
  },
  'no steps at all': { solver: 'gradient', scale: true, iterations: 0, start: [1, -0.5, 0.02] },
  momentum: { solver: 'momentum', scale: true, momentum: 0.8, iterations: 12 },
  Adam: { solver: 'adam', scale: false, iterations: 25 },
  'growing batches': { solver: 'sgd', scale: true, iterations: 130, seed: 7 },
  'batches of 1': { solver: 'sgd', scale: true, iterations: 90, batchSize: 1 },
  'batches of 16': {
    solver: 'sgd',
    scale: true,
    iterations: 10,
    batchSize: 16,
    learningRate: 0.05,
    seed: -3,
  },
  'three steps of BFGS': { solver: 'bfgs', scale: false, iterations: 3 },
  'twelve steps of L-BFGS': { solver: 'lbfgs', scale: false, iterations: 12 },
  'seven steps of coordinate descent': { solver: 'coordinate', scale: true, iterations: 7 },
  BFGS: { solver: 'bfgs', scale: true },
  'two steps of Newton, halved': { solver: 'newton', scale: true, iterations: 2, start: [3, 1, 0] },
};

const problems = {
  linear: { files: linear },
  logistic: { files: logistic },
  'weighted ridge': {
    files: createCsvFiles('u', 'v', 'weight', 'passed'),
    model: { weights: 'weight', ridge: 2 },
  },
  Poisson: { files: createCsvFiles('u', 'v', 'wins'), model: { family: 'poisson' } },
  probit: { files: logistic, model: { family: 'logistic', link: 'probit' } },
  Firth: { files: logistic, model: { firth: true } },
};

const penguinFiles = { 'a.csv': readFileSync(new URL('../../../examples/penguins.csv', import.meta.url)) };
const temperatures = {
  'a.csv': readFileSync(new URL('../../../examples/global-temperature.csv', import.meta.url)),
};

/** Firth's method does not support a fixed batch size. */
export const solverCases = {
  ...Object.fromEntries(
    Object.entries(problems).flatMap(([problem, fit]) =>
      Object.entries(runs)
        .filter(([, run]) => !(fit.model?.firth && run.batchSize))
        .map(([name, run]) => [`${name}, ${problem}`, { ...fit, run }]),
    ),
  ),
  'the normal equation, scaled, with ridge on the raw θ': {
    files: linear,
    model: { ridge: 5, ridgeOnScaled: false },
    run: { solver: 'normal', scale: true },
  },
  'scaled descent without an intercept': {
    files: linear,
    model: { intercept: false, ridge: 1 },
    run: { solver: 'gradient', scale: true, iterations: 9, start: [1, 1] },
  },
  ...Object.fromEntries(
    ['normal', 'newton'].flatMap((solver) => {
      const run = { solver, scale: false };
      return [
        [
          `a raw quartic in years by ${solver}`,
          {
            files: temperatures,
            model: { degree: 4 },
            run,
            published: [236334.44, -486.02, 0.37482],
            from: 'any',
          },
        ],
        [
          `a raw cubic under ridge by ${solver}`,
          { files: temperatures, model: { degree: 3, ridge: 0.01 }, run, from: 'any' },
        ],
      ];
    }),
  ),
  ...Object.fromEntries(
    Object.entries({
      linear: { files: linear, model: { lasso: 3, degree: 3 } },
      'logistic, elastic net': { files: logistic, model: { lasso: 1, ridge: 0.5, degree: 2 } },
      multinomial: {
        files: penguinFiles,
        model: {
          response: 'island',
          predictors: ['beak_length', 'beak_depth'],
          family: 'multinomial',
          lasso: 12,
        },
      },
      ordinal: {
        files: penguinFiles,
        model: {
          response: 'island',
          predictors: ['beak_length', 'beak_depth'],
          family: 'ordinal',
          lasso: 12,
        },
      },
      'Poisson, raw': { ...problems.Poisson, model: { family: 'poisson', lasso: 4, ridgeOnScaled: false } },
    }).flatMap(([problem, fit]) =>
      [undefined, 'proximal', 'coordinate'].map((solver) => [
        `the lasso by ${solver ?? 'its best fit'}, ${problem}`,
        { ...fit, run: solver && { solver, scale: fit.model.ridgeOnScaled ?? true, iterations: 40 } },
      ]),
    ),
  ),
  'diverging descent': { files: linear, run: { solver: 'gradient', scale: false, learningRate: 0.01 } },
};
