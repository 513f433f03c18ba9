import { strToU8, unzipSync, Zip, ZipDeflate, zipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { inflateTuning } from '#shared/table/spreadsheets/zip-archive';
import { getTableCells, readTestTable, getReadError } from '../../support/engine/read-table';

const formatRelationship = (id, type, target) =>
  `<Relationship Target="${target}" Id="${id}" Type="urn:x/${type}"/>`;

function createWorkbook(rows, { strings = '', settings = '', level = 6, merges = [] } = {}) {
  const parts = {
    'xl/workbook.xml': `<workbook>${settings}<sheets><sheet name="A &amp; B" sheetId="7" r:id="r1"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${formatRelationship('r1', 'worksheet', '/xl/one.xml')}${formatRelationship('r2', 'sharedStrings', 'words.xml')}${formatRelationship('r3', 'styles', 'styles.xml')}</Relationships>`,
    'xl/styles.xml':
      '<numFmts><numFmt numFmtId="164" formatCode="[Red][>1]0.0&quot; days&quot;"/><numFmt numFmtId="165" formatCode="d\\-mmm"/><numFmt numFmtId="166" formatCode="[h]:mm"/></numFmts>' +
      '<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>' +
      '<cellXfs><xf numFmtId="0"/><xf numFmtId="164"><alignment/></xf><xf numFmtId="165"/><xf numFmtId="20"/><xf numFmtId="166"/></cellXfs>',
    'xl/words.xml': `<sst>${strings}</sst>`,
    'xl/one.xml': `<worksheet><cols><col min="1"/></cols><sheetData>${rows}</sheetData><mergeCells>${merges.map((range) => `<mergeCell ref="${range}"/>`).join('')}</mergeCells><rowBreaks/></worksheet>`,
  };
  return {
    'book.xlsx': zipSync(
      Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])),
      { level },
    ),
  };
}

const formatInlineCell = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
const formatNumberCell = (value, style = 0) => `<c s="${style}"><v>${value}</v></c>`;
const formatRow = (...cells) => `<row>${cells.join('')}</row>`;

test.each([
  ['whole', inflateTuning.chunkBytes],
  ['a byte at a time', 1],
])(
  'rich, escaped, inline and computed texts are read %s, and empty cells keep their column',
  async (_, chunkBytes) => {
    const defaults = { ...inflateTuning };
    onTestFinished(() => void Object.assign(inflateTuning, defaults));
    inflateTuning.chunkBytes = chunkBytes;
    const strings =
      '<si><r><t>a </t></r><r><rPr/><t xml:space="preserve">&lt; b</t></r><rPh><t>x</t></rPh></si><si><t/></si><si><t>c_x000A_d</t></si>';
    const rows =
      '<row r="2" spans="1:3"><c r="A2" t="s"><v>0</v></c><c r="B2" t="s"><v>2</v></c><c t="str" r="C2"><f>"y"</f><v>y&amp;</v></c></row>' +
      '<row r="3"><c r="A3"><f t="shared" si="0"/><v>1.5</v></c><c r="B3" s="1"/><c r="C3"><v>2E-3</v></c></row><row r="4"/>' +
      '<x:row r="9"><x:c r="A9" t="e"><x:v>#DIV/0!</x:v></x:c><x:c r="B9"><x:v>4</x:v></x:c></x:row>';
    const table = await readTestTable(createWorkbook(rows, { strings, level: 0 }));
    expect(getTableCells(table)).toEqual({ 'a < b': [1.5, null], 'c d': [null, 4], 'y&': [0.002, null] });
    expect(table.metadataList[0].sheet.selected).toBe('A & B');
  },
);

test.each([
  ['', '2024-01-31'],
  ['<workbookPr date1904="1"/>', '2028-02-01'],
])('a format tells a date from a number, with settings %j', async (settings, date) => {
  const rows = formatRow(formatNumberCell(45322, 1), formatNumberCell(45322, 2), formatNumberCell(0.75, 3));
  expect(getTableCells(await readTestTable(createWorkbook(rows, { settings })))).toEqual({
    x1: [45322],
    x2: [date],
    y: [64_800],
  });
});

test('a duration in a custom format is a number of seconds', async () => {
  expect(
    getTableCells(
      await readTestTable(
        createWorkbook(formatRow(formatNumberCell(1), formatNumberCell(1.666666666666667, 4))),
      ),
    ).y,
  ).toEqual([144_000]);
});

test('a merged cell fills its rows in any column, and adds no row', async () => {
  const rows =
    formatRow(formatInlineCell('x'), formatInlineCell('y')) +
    formatRow(formatNumberCell(1), formatNumberCell(7)) +
    formatRow(formatNumberCell(2)) +
    formatRow() +
    formatRow(formatNumberCell(4)) +
    formatRow(formatNumberCell(9), formatNumberCell(5));
  expect(getTableCells(await readTestTable(createWorkbook(rows, { merges: ['A3:A4', 'B2:B5'] })))).toEqual({
    x: [1, 2, 4, 9],
    y: [7, 7, 7, 5],
  });
});

test('a number is never taken for a text with thousands points', async () => {
  expect(
    getTableCells(
      await readTestTable(createWorkbook(formatRow(formatInlineCell('0,5'), formatNumberCell(1.234)))),
    ).y,
  ).toEqual([1.234]);
  expect(
    getTableCells(
      await readTestTable(createWorkbook(formatRow(formatInlineCell('0,5'), formatInlineCell('1.234')))),
    ).y,
  ).toEqual([1234]);
});

test('a formula without a result has a notice', async () => {
  const { notices } = await readTestTable(
    createWorkbook(
      formatRow(formatNumberCell(1), formatNumberCell(2)) +
        formatRow(formatNumberCell(1), '<c r="B2"><f>A2</f><v/></c>'),
    ),
  );
  expect(notices[0].message).toMatch(/B2 have no saved result/);
});

test('a corrupted digit is detected', async () => {
  const parts = unzipSync(createWorkbook(formatRow(formatNumberCell(1), formatNumberCell(2)))['book.xlsx']);
  const stored = Buffer.from(zipSync(parts, { level: 0 }));
  expect(getTableCells(await readTestTable(stored))).toEqual({ x1: [1], y: [2] });
  stored.write('<v>7', stored.indexOf('<v>2'));
  expect((await getReadError(stored)).code).toBe('damaged-file');
});

test('a wrong checksum on a compressed part is detected', async () => {
  const packed = Buffer.from(
    createWorkbook(formatRow(formatNumberCell(1), formatNumberCell(2)))['book.xlsx'],
  );
  const checksum = packed.subarray(packed.lastIndexOf('PK\x01\x02') + 16).subarray(0, 4);
  packed[packed.indexOf(checksum)] ^= 1;
  checksum[0] ^= 1;
  expect((await getReadError(packed)).code).toBe('damaged-file');
});

test('compressed bytes that happen to look like the end of a streamed part are read', async () => {
  const parts = unzipSync(
    createWorkbook(
      `${formatRow(formatNumberCell(1), formatNumberCell(2))}<!--PK\x07\x08-->${formatRow(formatNumberCell(3), formatNumberCell(4))}`,
    )['book.xlsx'],
  );
  const written = [];
  const zip = new Zip((_, bytes) => written.push(bytes));
  for (const [path, bytes] of Object.entries(parts)) {
    const part = new ZipDeflate(path, { level: 0 });
    zip.add(part);
    part.push(bytes, true);
  }
  zip.end();
  expect(getTableCells(await readTestTable(Buffer.concat(written)))).toEqual({ x1: [1, 3], y: [2, 4] });
});

test('a cell in the farthest corner meets the limit', async () => {
  const { message } = await getReadError(
    createWorkbook('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
  );
  expect(message).toMatch(/row 1048576.*limit is 2,000 columns/);
});

test('a stored part longer than one block is read', async () => {
  const parts = unzipSync(
    createWorkbook(formatRow(formatNumberCell(1), formatNumberCell(2)).repeat(5000))['book.xlsx'],
  );
  expect((await readTestTable(Buffer.from(zipSync(parts, { level: 0 })))).rowCount).toBe(5000);
});

test.each(['<row><c><v>1</v>', '<row r="2"/><row r="1"/>', '<row><c r="B1"/><c r="A1"/></row>'])(
  'a sheet of %s is rejected',
  async (rows) => expect((await getReadError(createWorkbook(rows))).code).toBe('damaged-file'),
);
