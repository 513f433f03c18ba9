import { expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { buildDesign } from '#shared/model/build-design';
import { createDefaultModel } from '#shared/model/default-model';
import { getTableCells, readTestTable, getReadError } from '../../support/engine/read-table';

const manyRows = '1.5,2\n'.repeat(300_000);

test.each([
  ['an empty file', '', /^data.txt is empty/],
  ['blank lines', ' \n\r\n', /^data.txt is empty/],
  ['comments alone', '# nothing\n', /every line is blank or a comment/],
  ['a header alone', 'x,y\n', /line 1 is a header \(“x,y”\), but no rows/],
  ['a binary file', Buffer.from([137, 80, 78, 71, 13, 10, 26, 10, 0, 0]), /data.txt is a binary file/],
  ['binary data deep in a file', `${manyRows}1,\0\0\n`, /line 300001 holds binary data/],
  ['a short line', '1 2\n3 4\n5\n6 7\n8 9\n10 11\n', /line 3 has 1 value, but the rows above have 2: “5”/],
  ['a short line between commas', '1,2\n3\n6,7\n', /line 2 has 1 value/],
  ['a long last line', 'x,y\n1,2\n3,4\n5,6,7\n', /line 4 has 3 values/],
  ['a short first line', '1 2\n3 4 5\n6 7 8\n', /line 1 has 2 values, but the rows below have 3/],
  [
    'a short first row',
    'a,b,c\nred,1\nred,2,3\nblue,4,5\n',
    /line 2 has 2 values, but the header on line 1 has 3/,
  ],
  ['a first row of one word', 'a,b,c\nred\nred,2,3\nblue,4,5\n', /line 2 has 1 value/],
  ['a header that is too wide', 'a,b,c\n1,2\n3,4\n', /line 2 has 2 values, but the header on line 1 has 3/],
  [
    'a header that is too narrow',
    'a,b\n1,2,3\n2,5,6\n',
    /line 2 has 3 values, but the header on line 1 has 2/,
  ],
  ['a change of separator', `1.5,2\n1.5,2\n${'3.5;4\n'.repeat(9)}`, /line [13] is separated by/],
  [
    'a change of separator deep in a file',
    `${manyRows}3;4\n${manyRows}`,
    /line 300001 is separated by semicolons/,
  ],
  ['a line after quoted line breaks', 't,y\n"a\nb\r\nc",1\nd,2\ne\nf,3\n', /line 6 has 1 value/],
  ['an unclosed quote', 't,y\na,1\n"b,2\nc,3\n', /line 3 has an unclosed quote/],
  ['a quote that the next one closes', 't,y\n"a",1\n"b,2\n"c",3\n', /line 3 has an unclosed quote/],
  ['an unclosed quote in a large file', `${manyRows}"1,2\n${manyRows}`, /line 300001 has an unclosed quote/],
  ['a comment that may be a row', 't,y\n#7,1\na,2\n', /line 2 begins like a comment/],
  ['a web page', '<!DOCTYPE html>\n<html>', /data.txt is a web page/],
  ['JSON objects', '[\n  {"x": 1, "y": 2},\n  {"x": 2, "y": 4}\n]', /data.txt is JSON/],
  ['JSON arrays', '[[1, 2], [2, 4]]', /data.txt is JSON/],
  ...[1.1e6, 1.6e6, 3e6].flatMap((length) =>
    ['\n', '\r\n'].map((end) => [
      `line 52 of ${length} bytes before ${JSON.stringify(end)}`,
      ['x,y', ...Array(50).fill('1.5,2'), `1,${'2'.repeat(length)}`, '3,4', '5,6', ''].join(end),
      /line 52 is longer than the limit/,
    ]),
  ),
  ['too many columns', '1,'.repeat(2001), /line 1: .*limit is 2,000 columns/],
  ['a first line past the limit', '1'.repeat(5e6), /line 1 is longer than the limit of 1 MB/],
  [
    'a short row after a line that spans whole chunks',
    `${manyRows}1,${' '.repeat(999_000)}2\n1,${' '.repeat(999_000)}2\n3\n4,5\n6,7\n`,
    /line 300003 /,
  ],
  [
    'a later line past the limit',
    `${manyRows}1,${'2'.repeat(5e6)}\n`,
    /line 300001 is longer than the limit of 1 MB/,
  ],
])('%s is rejected with its cause', async (_, content, message) => {
  expect((await getReadError(content)).message).toMatch(message);
});

test('the fix of a footer names the last line of the file', async () => {
  const { notices } = await readTestTable('x,y\n1,2\n2,4\n3,7\n\nSource: a survey\nAll rights reserved\n');
  expect(notices[0].fixes[0].option).toBe('--last-line 7');
});

const labelledRows = 'town,x,y\nBath,1,2\nYork,2,5\nHull,3,7\n\n';

test.each([
  ['level\nlow\nhigh\nlow\n\nmedium\n', 'medium'],
  [`${labelledRows}Leeds,,\n`, 'Leeds'],
  [`${labelledRows}Leeds,NA,NA\n`, 'Leeds'],
  [`${labelledRows}St Albans,,\n\nSource: a survey\n`, 'St Albans'],
])('the last row of %j is read, although it follows a blank line', async (content, expected) => {
  const [firstColumn] = Object.values(getTableCells(await readTestTable(content)));
  expect(firstColumn.slice(3)).toEqual([expected]);
});

test.each([`${labelledRows}Leeds\n`, 'x,y\n1,2\n2,5\n3,7\n\n6o\n'])(
  'the last word of %j could be a truncated row, so it is an error with a fix',
  async (content) => {
    const { message, fixes } = await getReadError(content);
    expect(message).toMatch(/line 6 has 1 value/);
    expect(fixes.map(({ option }) => option)).toContainEqual(expect.stringMatching(/^--last-line [45]$/));
  },
);

test('a word directly above a sentence starts the footer', async () => {
  const table = await readTestTable(`${labelledRows}Notes\nAll lengths are in metres\n`);
  expect(getTableCells(table).town).toEqual(['Bath', 'York', 'Hull']);
});

test('a preamble that has the shape of a table can be skipped', async () => {
  const content = `${'Some remarks, line 7\n'.repeat(1000)}x,y\n1,2\n2,5\n4,3\n`;
  const { option, change } = (await getReadError(content)).fixes.at(-1);
  expect([option, getTableCells(await readTestTable(content, change.options))]).toEqual([
    '--skip 1000',
    { x: [1, 2, 4], y: [2, 5, 3] },
  ]);
});

test('an unknown encoding is rejected', async () => {
  expect((await getReadError('1 2', { encoding: 'klingon' })).message).toMatch(
    /“klingon” is not an encoding/,
  );
});

test.each([
  ['names that differ in x and y', { 'ex2y.dat': '5\n6\n', 'ex2x.dat': '1\n2\n' }, { x1: [1, 2], y: [5, 6] }],
  ['telling names', { 'labels.csv': '5\n6\n', 'data.csv': '1\n2\n' }, { x1: [1, 2], y: [5, 6] }],
  ['widths', { a: '5\n6\n', b: '1 3\n2 4\n' }, { x1: [1, 2], x2: [3, 4], y: [5, 6] }],
  ['their order, failing all else', { a: '1\n2\n', b: '5\n6\n' }, { x1: [1, 2], y: [5, 6] }],
])('x and y are told apart by %s', async (_, files, expected) => {
  const table = await readTestTable(files);
  expect([getTableCells(table), table.pairedResponse]).toEqual([expected, 'y']);
});

test('x and y of different lengths are rejected', async () => {
  const { message } = await getReadError({ 'x.dat': '1\n2\n3\n', 'y.dat': '5\n6\n' });
  expect(message).toMatch(/x.dat has 3 rows but y.dat has 2 rows/);
});

test('a y file of lines such as 1,5 is asked about', async () => {
  const { message, fixes } = await getReadError({ 'y.dat': '1,5\n2,5\n', 'x.dat': '1\n2\n' });
  expect(message).toMatch(/y.dat, line 1: “1,5” is ambiguous/);
  expect(fixes[0].change).toEqual({ source: 0, options: { decimal: 'comma' } });
});

test.each([
  ['numbers in brackets', 'x y\n1 [2]\n2 [4]\n3 [7]\n', /read as text, because cells such as “\[2\]”/],
  ['a variable on each line', '1 2 3 4\n2 4 7 9\n', /If the file has a variable on each line/],
])('the fit of a file with %s is rejected with that cause', async (_, content, cause) => {
  const table = await readTestTable(content);
  await expect(buildDesign(table, createDefaultModel(table), noopContext)).rejects.toThrow(cause);
});

test('blank lines that would pair the wrong x with a y are rejected', async () => {
  const x = 'x\n1\n\n3\n4\n\n';
  const { message } = await getReadError({ 'x.dat': x, 'y.dat': '2\n4\n\n8\n' });
  expect(message).toMatch(/x.dat, line 3 is blank, and so is y.dat, line 3/);
  expect((await getReadError({ 'x.dat': x, 'y.dat': '2\n4\n6\n8\n' })).message).toMatch(
    /blank lines in x.dat/,
  );
  for (const y of ['2\n\n6\n8\n', '2\n6\n8\n'])
    expect(getTableCells(await readTestTable({ 'x.dat': x, 'y.dat': y }))).toEqual({
      x: [1, 3, 4],
      y: [2, 6, 8],
    });
});
