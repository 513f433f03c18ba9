import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { formatCsvField } from '#shared/documents/tables/csv';
import { writePredictionsCsv } from '#shared/documents/predictions/prediction-output';
import { suggestModel } from '#shared/engine/queries/fit';
import { predictFile } from '#shared/engine/queries/prediction';
import { getTableOrigin, getPredictions } from '#shared/engine/results/prediction';
import { encodeXlsxFile } from '../../../bench/binary-formats.ts';
import { openContents } from '../../../support/engine/memory-files';

/** The copied input columns of each row of the predictions for the training data. */
async function copyRows(contents, { edits = [], options = {}, choices = { predictors: ['x'] } } = {}) {
  const { session, data: unedited } = openContents(contents, options);
  const data = { ...unedited, edits };
  const request = { source: { data, model: await suggestModel(session, { data, ...choices }, noopContext) } };
  const predictions = await getPredictions(session, request, noopContext);
  const origin = await getTableOrigin(session, request, predictions, noopContext);
  const parts = await Array.fromAsync(writePredictionsCsv(predictions, origin, noopContext), (part) =>
    part.slice(),
  );
  const text = String(Buffer.concat(parts)).replace(/^.*\n/, '');
  return text.split(/(?:,[-+.\de]*){5},[^,\n]*\n/).slice(0, -1);
}

test('cells are copied verbatim, with formulas escaped', async () => {
  const rows = ['000123,1.10,1e3,-2.50', '12345678901234567890,2.0,NA,+4', '007,3.00,1,6.0'];
  const text = `# note\nid,x,z,y\n${rows[0]}\n\n${rows[1]}\n,,,\n${rows[2]}`;
  expect(await copyRows({ 'a.csv': text })).toEqual(rows);
  expect(await copyRows({ 'a.csv': 'name;x;y\r\n=1+1;-1,50;2\r\n-A1;2,5;3\r\n@b;3,0;5\r\n' })).toEqual([
    `'=1+1,"-1,50",2`,
    `'-A1,"2,5",3`,
    `'@b,"3,0",5`,
  ]);
});

test('the preview shows cells as they are written, on every page', async () => {
  const { session, data } = openContents({ 'a.csv': 'x,y\n1,2\n2,5\n3,7\n' });
  const source = { data, model: await suggestModel(session, { data }, noopContext) };
  const file = session.files.add('cases.csv', 'id,x,y\n,000123,1.10\n"a,""b""",1e3,\nc,"2.50",NA\n');
  async function previewInputs(start) {
    const request = { source, cases: [{ file, options: {} }], start, count: 2 };
    const { columns, rows } = await predictFile(session, request, noopContext);
    return rows.map((row) => row.filter((_, index) => ['x', 'y'].includes(columns[index].heading)));
  }
  expect(await previewInputs(0)).toEqual([
    ['000123', '1.10'],
    ['1e3', ''],
  ]);
  expect(await previewInputs(2)).toEqual([['2.50', 'NA']]);
});

test('an edit changes its own cell only', async () => {
  const edits = [
    { kind: 'delete', record: 3 },
    { kind: 'set', record: 4, cells: [{ column: 'y', value: 9.5 }] },
    {
      kind: 'add',
      cells: [
        { column: 'x', value: 2 },
        { column: 'y', value: 1 },
      ],
    },
  ];
  const text = 'code,x,y\n07,1.0,2.0\n02,2.0,4.0\n09,3.0,5.0\n04,4.0,9.0\n';
  expect(await copyRows({ 'a.csv': text }, { edits })).toEqual([
    '07,1.0,2.0',
    '09,3.0,9.5',
    '04,4.0,9.0',
    ',2,1',
  ]);
});

test('cells are copied from a file pair, a matrix literal and a sheet', async () => {
  const expected = ['1.0,2.10', '2.0,3.90', '3.0,6.50'];
  const pair = { 'ax.dat': '  1.0\n  2.0\n  3.0\n', 'ay.dat': '% y\n2.10\n\n3.90 % note\n6.50\n' };
  expect(await copyRows(pair, { choices: {} })).toEqual(expected);
  expect(await copyRows({ 'a.m': 'A = [1.0 2.10; 2.0 3.90; 3.0 6.50];' }, { choices: {} })).toEqual(expected);
  const [sheet] = encodeXlsxFile([
    ['code', 'x', 'y'],
    ['0071', 1.234, 2],
    ['0012', 2, 3],
    ['0050', 3, 7],
  ]);
  expect(await copyRows({ 'a.xlsx': sheet })).toEqual(['0071,1.234,2', '0012,2,3', '0050,3,7']);
  const durations = readFileSync(new URL('../../../fixtures/binary-inputs/durations.xlsx', import.meta.url));
  expect((await copyRows({ 'a.xlsx': durations }, { choices: {} })).at(-1)).toBe('40:00:00,166');
});

test('any text is copied as the CSV writer would write it', async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a1e.,;"#%=+-@ \t\né＝\u3000'), maxLength: 6 });
  const options = { separator: 'comma', header: true, columnTypes: [{ column: 'note', type: 'label' }] };
  await fc.assert(
    fc.asyncProperty(fc.array(cell, { minLength: 4, maxLength: 8 }), async (cells) => {
      const lines = cells.map((text, row) => `"${text.replaceAll('"', '""')}",${row},${row ** 3 + 17}\n`);
      const rows = await copyRows({ 'a.csv': `note,x,y\n${lines.join('')}` }, { options });
      expect(rows).toEqual(cells.map((text, row) => `${formatCsvField(text)},${row},${row ** 3 + 17}`));
    }),
  );
});

test.each([
  ['comma', ','],
  ['semicolon', ';'],
  ['tab', '\t'],
  ['whitespace', ' '],
])(
  'runs of numbers and near-numbers are copied as the CSV writer would write them: %s',
  async (separator, mark) => {
    const cell = fc.oneof(
      fc.stringMatching(/^-?\d{1,9}(\.\d{1,18})?$/),
      fc.string({
        unit: fc.constantFrom(...'12.-a'),
        minLength: separator === 'whitespace' ? 1 : 0,
        maxLength: 4,
      }),
    );
    const names = ['a', 'b', 'c', 'd'];
    const options = {
      separator,
      header: true,
      columnTypes: names.map((column) => ({ column, type: 'label' })),
    };
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(cell, cell, cell, cell), { minLength: 4, maxLength: 6 }),
        async (cells) => {
          const rows = cells.map((texts, row) => [`${row}.5`, ...texts, String(row ** 3 + 17)]);
          const text = [['x', ...names, 'y'], ...rows].map((row) => `${row.join(mark)}\n`).join('');
          expect(await copyRows({ 'a.txt': text }, { options })).toEqual(
            rows.map((row) => row.map(formatCsvField).join(',')),
          );
        },
      ),
      { numRuns: 40 },
    );
  },
);

test('quoted line breaks do not shift the rows of a file of many chunks', async () => {
  const rows = Array.from({ length: 40_000 }, (_, row) => `"a${'\n'.repeat(20)}b",0${row}.50,${row % 7}`);
  expect((await copyRows({ 'a.csv': `note,x,y\n${rows.join('\n')}\n` })).join('|') === rows.join('|')).toBe(
    true,
  );
});
