import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import Papa from 'papaparse';
import { afterEach, expect, test } from 'vitest';
import { InputError } from '#shared/base/notice';
import { noopContext } from '#shared/base/task-context';
import { readNumberAs } from '#shared/table/cells/convention';
import { scanRows, splitRecords } from '#shared/table/scanner/scanner';
import { scanTuning } from '#shared/table/text/tuning';
import { scanChunkJob } from '#shared/table/text/scan-chunk';
import { getTableCells, readTestTable } from '../../support/engine/read-table';

const numRuns = Number(process.env.PROPERTY_RUNS ?? 200);
const defaults = { ...scanTuning };
afterEach(() => Object.assign(scanTuning, defaults));

/** Mock workers that reply late and out of order, through a structured clone. */
const createWorkerContext = (count) => ({
  ...noopContext,
  threads: {
    ...noopContext.threads,
    count,
    allocate: (length) => new SharedArrayBuffer(length),
    async run(thread, job, input) {
      for (let tick = 0; tick < 7 * (thread % 3); tick++) await null;
      return structuredClone(job.run(structuredClone(input)));
    },
  },
});

function scanNumbers(texts) {
  const unparsed = [];
  const shape = {
    separator: 'comma',
    comments: false,
    stopsAtRowLikeComment: false,
    required: 1,
    decimalMarks: ['.'],
  };
  const { columns } = scanRows(
    Buffer.from(texts.join('\n')),
    shape,
    (text) => (unparsed.push(text), Number(text)),
  );
  return { values: [...columns[0].values], left: unparsed };
}

test('the scanner rounds as Number() does', async () => {
  const digits = (minLength) =>
    fc.string({ unit: fc.constantFrom(...'00123456789'), minLength, maxLength: 24, size: 'max' });
  const written = fc
    .tuple(
      fc.constantFrom('', '-', '+'),
      digits(1),
      digits(0),
      fc.option(fc.integer({ min: -340, max: 310 })),
    )
    .map(
      ([sign, integerDigits, fraction, power]) =>
        `${sign}${integerDigits}.${fraction}${power === null ? '' : `e${power}`}`,
    );
  const double = fc.double({ noNaN: true, noDefaultInfinity: true });
  const printed = fc
    .tuple(double, fc.integer({ min: 0, max: 22 }))
    .map(([value, count]) => value.toExponential(count));
  // Halfway between two doubles, and one unit to either side.
  const nearTie = fc
    .tuple(fc.bigInt(2n ** 52n, 2n ** 53n - 1n), fc.bigInt(0n, 30n), fc.bigInt(-1n, 1n))
    .map(([significand, shift, off]) => `${(2n * significand + 1n) * 5n ** shift + off}e-${shift}`);
  const texts = fc.array(fc.oneof(written, printed, nearTie), { minLength: 100, maxLength: 100 });
  await fc.assert(
    fc.property(texts, (batch) => void expect(scanNumbers(batch).values).toEqual(batch.map(Number))),
    { numRuns },
  );
});

test.each([
  ['.', 'comma', ','],
  ['.', 'comma', ', '],
  ['.', 'whitespace', ' '],
  ['.', 'whitespace', ' '.repeat(11)],
  ['.', 'whitespace', ' '.repeat(130)],
  [',', 'semicolon', ';'],
  [',', 'tab', '\t'],
])(
  'short numbers of every shape, and their near misses, are read with %j and %s %j',
  (mark, separator, separatorText) => {
    const digits = (count, from) => '7305918264'.repeat(3).slice(from, from + count);
    const cells = ['-0', `-0${mark}0`, '-0e+00'];
    for (const ending of ['', 'e+00', 'E-08', 'e+23', 'e-15', 'e105', 'e+1x', 'f+01'])
      for (let integerDigits = 0; integerDigits <= 16; integerDigits++)
        for (let decimals = Number(integerDigits === 0); integerDigits + decimals <= 16; decimals++)
          for (const sign of ['', '-', '+', '/'])
            for (const middle of ['', mark, '-'])
              cells.push(
                sign +
                  digits(integerDigits, decimals % 10) +
                  middle +
                  digits(decimals, integerDigits % 10) +
                  ending,
              );
    const decimalMarks = [mark, mark, mark];
    const shape = { separator, comments: false, stopsAtRowLikeComment: false, required: 3, decimalMarks };
    const parseNumber = (text) => Number(text.replace(mark, '.'));
    // What one line holds decides how the next are scanned, so each is scanned first too.
    for (const lines of [cells, ...cells.map((text) => [text])]) {
      const bytes = Buffer.from(lines.map((text) => [text, text, text].join(separatorText)).join('\r\n'));
      const { columns } = scanRows(bytes, shape, parseNumber);
      const wrong = lines.filter((text, row) =>
        columns.some(({ values }) => !Object.is(values[row], parseNumber(text))),
      );
      expect(wrong).toEqual([]);
    }
  },
);

test('long numbers, and their near misses, are read in rows of any width', () => {
  const cells = [
    '-0.0000000000000000',
    '9007199254740993.0000000',
    '0.00000000000000000001',
    '99999999999999999999',
  ];
  for (let length = 14; length <= 25; length++)
    for (const sign of ['', '-'])
      for (const ending of ['', 'e+00', 'E-99', 'e+1x'])
        for (let index = 1; index <= length; index++)
          for (const middle of ['.', '', ':']) {
            const digits = '7305918264'.repeat(3).slice(length % 7, (length % 7) + length);
            cells.push(sign + digits.slice(0, index) + middle + digits.slice(index) + ending);
          }
  const wideRow = Array.from({ length: 700 }, (_, index) => Math.sin(index).toPrecision(17));
  for (const rows of [cells.map((text) => [text, text]), Array(4).fill(wideRow)]) {
    const shape = {
      separator: 'comma',
      comments: false,
      required: rows[0].length,
      decimalMarks: rows[0].map(() => '.'),
    };
    const { columns } = scanRows(Buffer.from(rows.join('\n')), shape, Number);
    expect(rows.map((_, row) => columns.map(({ values }) => values[row]))).toEqual(
      rows.map((row) => row.map(Number)),
    );
  }
});

test('17-digit numbers seldom need the exact path', () => {
  const texts = Array.from({ length: 5000 }, (_, index) =>
    (Math.sin(index + 1) * 10 ** ((index % 80) - 40)).toPrecision(17),
  );
  const { values, left: unparsed } = scanNumbers(texts);
  expect(values).toEqual(texts.map(Number));
  expect(unparsed.length).toBeLessThan(10);
});

test('the scanner reads groups and affixes as a single cell is read', async () => {
  const part = (...texts) => fc.constantFrom(...texts);
  const affix = part('', '', '%', '$', '€', 'kg', 'kr.', 'US$', 'm');
  const separatorText = part(',', ',', '.', '.', "'", ' ', '\u00a0', '\u202f', '\u2009');
  const group = fc
    .tuple(separatorText, part('000', '123', '987', '45', '6789'))
    .map((parts) => parts.join(''));
  const cell = fc
    .tuple(
      part('', '', '-', '+'),
      fc.oneof(fc.constant(''), affix),
      part('', '0', '7', '01', '42', '365', '2024'),
      fc.array(group, { maxLength: 3 }).map((groups) => groups.join('')),
      part('', '', '', ' ', '\u00a0', '.', 'e2'),
      affix,
    )
    .map((parts) => parts.join('').trim());
  const cells = fc.array(cell, { minLength: 300, maxLength: 300 });
  await fc.assert(
    fc.property(cells, part('point', 'comma'), affix, (texts, decimal, columnAffix) => {
      const convention = { type: 'number', decimal, affix: columnAffix, grouped: false };
      const plan = { separator: 'comma', required: 1, conventions: [convention], missingCodes: [] };
      const input = { bytes: Buffer.from(texts.map((text) => `"${text}"\n`).join('')), plan };
      const values = new Float64Array(texts.length);
      const { findings } = scanChunkJob.run({ ...input, cells: values });
      const numbers = texts.map((text) => readNumberAs(text, convention));
      expect([...values]).toEqual(numbers.map((number) => number?.value ?? NaN));
      expect(findings.get(0).grouped?.text).toBe(texts.find((_, row) => numbers[row]?.grouped));
    }),
    { numRuns },
  );
});

test.each([
  ['%', 'percent', '12.5%', 0.125],
  ['$', 'currency', '-$1,234,567.50', -1234567.5],
  ['kg', 'unit', '1\u00a0200 kg', 1200],
])('numbers with %s do not need the slow path', (affix, affixKind, text, value) => {
  const shape = {
    separator: 'tab',
    required: 1,
    decimalMarks: [''],
    numberFormats: [{ decimalMark: '.', affix, affixKind }],
  };
  const { columns } = scanRows(Buffer.from(`${text}\n${text}\n`), shape, () => NaN);
  expect(columns[0].values[1]).toBe(value);
});

test('the scanner splits fields as Papa Parse does', async () => {
  const field = fc
    .string({ unit: fc.constantFrom(...'ab1 ,;"\t\n\ré€'), maxLength: 6 })
    .map((text) => `x${text}x`);
  const records = fc.array(
    fc.array(fc.oneof(field, fc.constant('')), { maxLength: 4 }).map((fields) => ['k', ...fields]),
    { minLength: 1 },
  );
  const dialect = fc.constantFrom(['comma', ','], ['tab', '\t'], ['semicolon', ';']);
  await fc.assert(
    fc.property(
      records,
      dialect,
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.boolean(),
      (rows, [separator, delimiter], newline, quotes) => {
        const text = Papa.unparse(rows, { delimiter, newline, quotes });
        const ours = splitRecords(Buffer.from(text), { separator, comments: false }).map(
          ({ fields }) => fields,
        );
        expect(ours).toEqual(Papa.parse(text, { delimiter, newline }).data);
      },
    ),
    { numRuns },
  );
});

const number = fc.oneof(
  fc.integer({ min: -500, max: 500 }),
  fc.integer({ min: -5000, max: 5000 }).map((hundredths) => hundredths / 100),
  fc
    .double({ noNaN: true, noDefaultInfinity: true })
    .filter((value) => !/^-?\d{1,3}\.\d{3}(e|$)/.test(String(value)))
    .map((value) => value + 0),
);
const level = fc.constantFrom('red', 'dark blue', 'a, b; c', 'say "hi"', 'two\nlines', '1,2\n3,4\n', 'é#%');
const tables = fc
  .tuple(fc.array(fc.boolean(), { minLength: 1, maxLength: 4 }), fc.integer({ min: 2, max: 30 }))
  .chain(([isText, rowCount]) => {
    const cells = (cell) =>
      fc
        .tuple(cell, fc.array(fc.option(cell), { minLength: rowCount, maxLength: rowCount }))
        .map(([first, rest]) => [first, ...rest]);
    const response = fc.array(number, { minLength: rowCount + 1, maxLength: rowCount + 1 });
    return fc.tuple(...isText.map((text) => cells(text ? level : number)), response);
  });
const dialects = fc.record({
  separator: fc.constantFrom(',', ', ', ';', '\t', ' ', '   '),
  decimal: fc.constantFrom('.', ','),
  end: fc.constantFrom('\n', '\r\n', '\r'),
  missing: fc.constantFrom('NA', 'NaN', '?', '#N/A', ''),
  header: fc.boolean(),
  quoteAll: fc.boolean(),
  title: fc.constantFrom('', 'Results of the long trial, as they were exported\n\n'),
  between: fc.constantFrom('', '\n', '% a comment, with a " in it\n'),
  after: fc.constantFrom('', ' ', ' # note'),
});

function formatTable(columns, { separator, decimal, end, missing, header, quoteAll, title, between, after }) {
  const quoteField = (text) => `"${text.replaceAll('"', '""')}"`;
  const field = (cell) => {
    if (cell === null) return missing || (separator.trim() ? '' : '.');
    if (typeof cell === 'string') return quoteField(cell);
    const text = String(cell).replace('.', decimal);
    return quoteAll || (decimal === ',' && separator[0] === ',') ? quoteField(text) : text;
  };
  const names = columns.map((_, index) => (index === columns.length - 1 ? 'y' : `x${index + 1}`));
  const lines = columns[0].map(
    (_, row) => columns.map((column) => field(column[row])).join(separator) + after + end,
  );
  const text = title + (header ? names.join(separator) + end : '') + lines.join(between.replace('\n', end));
  const trimCell = (cell) => (typeof cell === 'string' ? cell.trim() : cell);
  return {
    text,
    expected: Object.fromEntries(names.map((name, index) => [name, columns[index].map(trimCell)])),
  };
}

test('any table in any dialect reads back the same, whatever the chunks and threads', async () => {
  const chunkBytes = fc.oneof(fc.integer({ min: 1, max: 200 }), fc.constant(defaults.chunkBytes));
  await fc.assert(
    fc.asyncProperty(
      tables,
      dialects,
      chunkBytes,
      fc.integer({ min: 1, max: 4 }),
      async (columns, dialect, size, threads) => {
        const { text, expected } = formatTable(columns, dialect);
        Object.assign(scanTuning, { chunkBytes: size, threadedBytes: 0 });
        expect(
          getTableCells(await readTestTable(text, {}, createWorkerContext(threads))),
          JSON.stringify(text),
        ).toEqual(expected);
      },
    ),
    { numRuns },
  );
});

test.each([
  'r.csv',
  'r-table.txt',
  'octave-mixed.txt',
  'octave-pair.txt',
  'octave-v6.mat',
  'octave-v7.mat',
  'openpyxl.xlsx',
])('a mutated %s gives a valid table or an input error that names the file', async (name) => {
  const original = readFileSync(new URL(`../../fixtures/files/${name}`, import.meta.url));
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('",;\n\r\t #%.-e09')));
  const mutation = fc.tuple(
    fc.nat(original.length),
    fc.constantFrom(0, 1, 1, 1, 9, 9999),
    fc.array(byte, { maxLength: 1 }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(mutation, { minLength: 1, maxLength: 4 }), async (mutations) => {
      const bytes = mutations.reduce(
        (all, [at, count, added]) => all.toSpliced(at, count, ...added),
        [...original],
      );
      const outcome = await readTestTable({ [name]: Buffer.from(bytes) }).catch((error) => error);
      if (outcome instanceof InputError) return void expect(outcome.message).toContain(name);
      if (outcome instanceof Error) throw outcome;
      for (const { values, missingCount } of outcome.columns) {
        expect(values.length).toBe(outcome.rowCount);
        expect(values.filter(Number.isFinite).length).toBe(outcome.rowCount - missingCount);
      }
    }),
    { numRuns },
  );
});
