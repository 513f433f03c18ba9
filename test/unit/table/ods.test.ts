import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { getReadError, getTableCells, readTestTable } from '../../support/engine/read-table';

const formatSheet = (name, rows, style = 'ta1') =>
  `<table:table table:name="${name}" table:style-name="${style}"><table:table-column/>${rows.join('')}</table:table>`;
const formatRow = (cells, attributes = '') =>
  `<table:table-row ${attributes}>${cells.join('')}</table:table-row>`;
const formatText = (xml, attributes = '') =>
  `<table:table-cell office:value-type="string" ${attributes}><text:p>${xml}</text:p></table:table-cell>`;
const formatValue = (value, attributes = '', type = 'float', key = 'value') =>
  `<table:table-cell ${attributes} office:value-type="${type}" office:${key}="${value}"><text:p>#</text:p></table:table-cell>`;

function createSpreadsheet(sheets, manifest = '') {
  const hiddenStyle =
    '<style:style style:name="hidden"><style:table-properties table:display="false"/></style:style>';
  const parts = {
    mimetype: 'application/vnd.oasis.opendocument.spreadsheet',
    'META-INF/manifest.xml': manifest,
    'content.xml': `<office:document-content>${hiddenStyle}${sheets.join('')}</office:document-content>`,
  };
  return {
    'book.ods': zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)]))),
  };
}

test('a file that LibreOffice wrote has the cells of the CSV that it came from', async () => {
  const [ods, csv] = await Promise.all(
    ['survey.ods', 'survey.csv'].map((name) =>
      readTestTable({ [name]: new Uint8Array(readFileSync(`test/fixtures/labelled/${name}`)) }),
    ),
  );
  expect(ods.metadataList[0].format).toBe('ods');
  expect(getTableCells(ods)).toEqual(getTableCells(csv));
});

test('repeats, merges, comments, value types and hidden rows are read', async () => {
  const comment = '<office:annotation><text:p>check</text:p></office:annotation>';
  const rows = [
    formatRow([
      formatText('group'),
      formatText('a<text:s/>&amp; <text:span>b</text:span>').replace('<text:p>', `${comment}<text:p>`),
      formatText('c'),
      formatText('time'),
    ]),
    formatRow([
      formatText('u', 'table:number-rows-spanned="2"'),
      formatValue(1.234, 'table:number-columns-repeated="2"'),
      formatValue('PT26H05M01.5S', '', 'time', 'time-value'),
    ]),
    formatRow([
      '<table:covered-table-cell/>',
      formatValue(0.25, '', 'percentage'),
      '<table:table-cell table:formula="of:=1"/>',
      formatValue('PT1M', '', 'time', 'time-value'),
    ]),
    formatRow(
      [
        formatText('v'),
        formatValue(7),
        formatValue(9),
        '<table:table-cell table:number-columns-repeated="16381"/>',
      ],
      'table:number-rows-repeated="2" table:visibility="collapse"',
    ),
    formatRow(
      ['<table:table-cell table:number-columns-repeated="16384"/>'],
      'table:number-rows-repeated="1048571"',
    ),
  ];
  const table = await readTestTable(createSpreadsheet([formatSheet('Data', rows)]));
  expect(getTableCells(table)).toEqual({
    group: ['u', 'u', 'v', 'v'],
    'a & b': [1.234, 0.25, 7, 7],
    c: [1.234, null, 9, 9],
    time: [93_901.5, 60, null, null],
  });
  expect(table.notices.map(({ code }) => code).sort()).toEqual([
    'hidden-rows',
    'merged-cells',
    'times-in-seconds',
    'uncalculated-formulas',
  ]);
});

test('the first visible sheet with numbers opens, unless another is named', async () => {
  const createRows = (values) =>
    values.map((value, index) => formatRow([formatValue(index), formatValue(value)]));
  const book = createSpreadsheet([
    formatSheet('Hidden', createRows([9, 8, 6]), 'hidden'),
    formatSheet('Cover', [formatRow([formatText('Title')])]),
    formatSheet('Data', createRows([5, 3, 4])),
  ]);
  expect(getTableCells(await readTestTable(book)).y).toEqual([5, 3, 4]);
  expect(getTableCells(await readTestTable(book, { sheet: 'hidden' })).y).toEqual([9, 8, 6]);
});

test('repeats past the limits, and a password, are refused', async () => {
  const getRepeatError = (columnCount, rowCount) => {
    const row = formatRow(
      [formatValue(1, `table:number-columns-repeated="${columnCount}"`)],
      `table:number-rows-repeated="${rowCount}"`,
    );
    return getReadError(createSpreadsheet([formatSheet('Data', [row])]));
  };
  expect((await getRepeatError(1e9, 1)).code).toBe('too-many-columns');
  expect((await getRepeatError(1000, 1e6)).code).toBe('too-many-cells');
  expect((await getReadError(createSpreadsheet([], '<manifest:encryption-data/>'))).message).toContain(
    'password',
  );
});
