import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { InputError } from '#shared/base/notice';
import { noopContext } from '#shared/base/task-context';
import { formatCellText } from '#shared/table/cells/format-cell-text';
import { getImportPlan } from '#shared/table/import-metadata';
import { readTable } from '#shared/table/read-table';
import { openContents } from '../../support/engine/memory-files';
import { getReadError, getTableCells, readTestTable } from '../../support/engine/read-table';

const readFixture = (name) => new Uint8Array(readFileSync(`test/fixtures/labelled/${name}`));
const readExpected = (name) =>
  JSON.parse(readFileSync(`test/fixtures/labelled/expected-${name}.json`, 'utf8'));
const openFixture = (name, options) => readTestTable({ [name]: readFixture(name) }, options);
const findColumn = (table, name) => table.columns.find((column) => column.name === name);

function patchInteger(name, offset, value) {
  const bytes = readFixture(name);
  new DataView(bytes.buffer).setInt32(offset, value, true);
  return { [name]: bytes };
}

test.each([
  ['survey.sav', 'spss'],
  ['survey-uncompressed.sav', 'spss'],
  ['survey.zsav', 'spss'],
  ['survey-119.dta', 'stata'],
  ['survey-118.dta', 'stata'],
  // haven writes UTF-8 even into the formats that record no encoding.
  ['survey-117.dta', 'stata', 'utf-8'],
  ['survey-115.dta', 'stata', 'utf-8'],
  ['survey-113.dta', 'stata', 'utf-8'],
])('%s has the cells, levels and labels that haven reads', async (name, format, encoding) => {
  const table = await openFixture(name, { encoding });
  const columns = table.columns.map((column) => [
    column.name,
    {
      cells: Array.from(column.values, (_, row) => formatCellText(column, row)),
      levels: column.recoding && column.levels,
      description: column.description,
    },
  ]);
  expect(Object.fromEntries(columns)).toEqual(readExpected(format));
  expect(
    table.columns
      .slice(0, 8)
      .map(({ kind }) => kind)
      .join(),
  ).toBe('label,number,category,date,date,category,number,number');
  expect(table.columns.map(({ missingCount }) => missingCount)).toEqual(
    table.columns.map(({ values }) => values.filter(Number.isNaN).length),
  );
});

test('format 110 is read as Windows-1252, with its levels in the order of their codes', async () => {
  const table = await openFixture('towns-110.dta');
  expect(getTableCells(table)).toEqual({
    size: ['small', 'large', null, 'small'],
    town: ['Zürich', 'Málaga', 'Zürich', 'Cork'],
    count: [1, null, -3, 100_000],
    y: [0.5, 1.25, null, -2],
  });
  expect(table.columns[0].levels).toEqual(['small', 'large']);
  const misread = await openFixture('towns-110.dta', { encoding: 'utf-8' });
  expect(misread.notices[0].code).toBe('undecodable-bytes');
});

test('user-missing values and case weights are reported', async () => {
  const { notices } = await readTestTable(patchInteger('survey.sav', 76, 2));
  expect(notices.map(({ message }) => message)).toEqual([
    expect.stringContaining('weighted by “age”'),
    expect.stringContaining('a_long_variable_name (8, 9), hours (-1, 997, 999) and sex (x)'),
  ]);
});

test('column types and missing codes override the file, and a stored plan repeats them', async () => {
  const columnTypes = [
    { column: 'education', type: 'number' },
    { column: 'mood', type: 'category' },
  ];
  const options = { columnTypes, columnMissingCodes: [{ column: 'mood', codes: ['4'] }] };
  const table = await openFixture('survey.sav', options);
  expect(new Set(getTableCells(table).education)).toEqual(new Set([1, 2, 3, 10]));
  expect(findColumn(table, 'mood').levels).toEqual(['sad', '2', '3', '5', '6', 'happy']);

  const { session, data } = openContents({ 'survey.sav': readFixture('survey.sav') });
  const plan = JSON.parse(JSON.stringify(getImportPlan(table.metadataList[0])));
  const reread = await readTable(session.files, [{ ...data.sources[0], plan }], noopContext);
  expect(reread.columns).toEqual(table.columns);
});

test.each(['survey.sav', 'survey-uncompressed.sav', 'survey.zsav'])(
  '%s is counted where it states no row count',
  async (name) => {
    expect((await readTestTable(patchInteger(name, 80, -1))).rowCount).toBe(40);
  },
);

describe.each([
  'survey.sav',
  'survey-uncompressed.sav',
  'survey.zsav',
  'survey-118.dta',
  'survey-115.dta',
  'survey.ods',
])('%s', (name) => {
  const bytes = readFixture(name);
  test('is refused when truncated', async () => {
    for (let step = 1; step < 40; step++) {
      const { code } = await getReadError({
        [name]: bytes.subarray(0, Math.floor((step * bytes.length) / 40)),
      });
      expect(code, `step ${step}`).toBe('damaged-file');
    }
  });

  test('gives a table or an input error with any 4 bytes of its dictionary overwritten', async () => {
    for (let offset = 12; offset < 3000; offset += 29) {
      const outcome = await readTestTable(patchInteger(name, offset, offset % 2 ? -2 : 0x7fffffff)).catch(
        (error) => error,
      );
      expect(
        outcome instanceof InputError || outcome.rowCount > 0,
        `offset ${offset}: ${outcome.stack}`,
      ).toBe(true);
    }
  });
});

test('the limits hold before any row is allocated', async () => {
  expect((await getReadError(patchInteger('survey.sav', 80, 2e9))).code).toBe('too-many-cells');
  expect((await getReadError(patchInteger('survey.sav', 80, 1e7))).code).toBe('damaged-file');
  expect((await getReadError(patchInteger('survey-115.dta', 6, 2e9))).code).toBe('too-many-cells');
  expect((await getReadError(patchInteger('survey-115.dta', 4, 2001))).code).toBe('too-many-columns');
  const lastBlockSize = readFixture('survey.zsav').length - 8;
  expect((await getReadError(patchInteger('survey.zsav', lastBlockSize, 2e9))).code).toBe(
    'unpacks-too-large',
  );
});

test.each([
  ['survey.rda', 'write.csv(get(load("survey.rda")[1])'],
  ['survey.rds', 'write.csv(readRDS("survey.rds")'],
])('%s is refused with the step that converts it', async (name, step) => {
  expect((await getReadError({ [name]: readFixture(name) })).message).toContain(step);
});
