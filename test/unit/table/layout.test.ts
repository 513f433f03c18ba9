import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { getTableCells, readTestTable } from '../../support/engine/read-table';
import { resolveReferencePath, withoutReferenceData } from '../../support/reference-data';

const named = { age: [1.5, 2, 3], height: [4, 5.25, 6] };
const unnamed = { x1: named.age, y: named.height };
const formatRows = (separator, end = '\n') =>
  ['1.5', '2', '3'].map((age, row) => age + separator + named.height[row] + end).join('');

describe('a table with a header reads the same', () => {
  test.each(
    Object.entries({
      'with commas': `age,height\n${formatRows(',')}`,
      'with tabs and CRLF': `age\theight\r\n${formatRows('\t', '\r\n')}`,
      'with semicolons and CR': `age;height\r${formatRows(';', '\r')}`,
      'with vertical bars and a rule': `| age | height |\n|---|---|\n| 1.5 | 4 |\n| 2 | 5.25 |\n| 3 | 6 |`,
      'with mixed line ends and none at the end': 'age height\r\n1.5 4\r2 5.25\n3 6',
      'with padding': ` age , height \n${formatRows('  ,  ', ' \n')}`,
      'with trailing separators': `age,height,,\n${formatRows(',', ',,\n')}`,
      'with trailing separators on the rows only': `age;height\n${formatRows(';', ';\n')}`,
      'with an empty first column': ',age,height\n,1.5,4\n,2,5.25\n,3,6\n',
      'with everything quoted': '"age","height"\n"1.5","4"\n"2","5.25"\n"3","6"\n',
      'with a sep= line': 'sep=;\nage;height\n1,5;4\n2;5,25\n3;6\n',
      'with decimal commas between spaces': 'age height\n1,5 4\n2 5,25\n3 6\n',
      'with quoted decimal commas between commas': 'age,height\n"1,5",4\n2,"5,25"\n3,6\n',
      'with blank lines and empty rows': `\n\nage,height\n\n${formatRows(',', '\n,\n  \n')}`,
      'with comment lines': `% made by hand\nage,height\n# first\n${formatRows(',', '\n%, more, commas\n')}`,
      'with trailing comments': `age,height # both\n${formatRows(',', ' # a note, with a comma\n')}`,
      'with trailing comments after spaces': `age height % both\n${formatRows(' ', ' %note\n')}`,
      'with the header in a comment': `# age height\n${formatRows(' ')}`,
      'with commas in the commented header only': `# Some boys\n# age,height\n${formatRows(' ')}`,
      'under a title': `Heights of boys, 1990\n\nage,height\n${formatRows(',')}`,
      'under a title of two words': `My data\nage height\n${formatRows(' ')}`,
      'under a padded title': `Heights,\n,\nage,height\n${formatRows(',')}`,
      'under export details': `Exported,2024-01-05\nRows,3\nVersion:,2.1\n\nage,height\n${formatRows(',')}`,
      'under prose with an open quote': `"We measured 3 boys, twice.\nIt rained; twice.\n\nage\theight\n${formatRows('\t')}`,
      'under a preamble longer than the first sample': `${'Some words about the data here.\n'.repeat(900)}age,height\n${formatRows(',')}`,
      'with a units row': `age,height\nyears,m\n${formatRows(',')}`,
      'with units in brackets': `age height\n(a) [hands]\n${formatRows(' ')}`,
      'with a rule under the header': `age height\n--- ------\n${formatRows(' ')}`,
      'above a note': `age,height\n${formatRows(',')}\nSource: the 1990 survey\nAll rights reserved\n`,
      'in a code fence': `\`\`\`csv\nage,height\n${formatRows(',')}\`\`\`\n`,
      'above a total that is no row': `age height\n${formatRows(' ')}Grand total 6.5 15.25\n`,
      'under prose with numbers in it': `${'In 1990 we measured some of the boys again and again\n'.repeat(1000)}age,height\n${formatRows(',')}`,
      'under such prose, between spaces': `${'In 1990 we measured some of the boys again and again\n'.repeat(1000)}age height\n${formatRows(' ')}`,
      'above a caption with a number in it': `age,height\n${formatRows(',')}\nSource: the census, 1990\n`,
      'above END': `age height\n${formatRows(' ')}END\n`,
      'lined up with one tab or two': 'age\theight\n1.5\t4\n2\t\t5.25\n3\t\t6\n',
      'with the invisible marks of a web page': 'age,height\n\u200b1.5,4\n2,\u202a5.25\u202c\n3,6\n',
      'with units joined to its numbers': 'age,height\n1.5,4ft\n2,5.25ft\n3,6 ft\n',
      'with commas in the header only': `age,height\n${formatRows(' ')}`,
      'with spaces in the header only': `age height\n${formatRows(';')}`,
      'with the header after //': `// age height\n${formatRows(' ')}`,
      'with the header in a labelled comment': `# Columns: age height\n${formatRows(' ')}`,
      'with a UTF-8 byte-order mark': `\ufeffage,height\n${formatRows(',')}`,
      'in UTF-16': Buffer.from(`\ufeffage\theight\r\n${formatRows('\t', '\r\n')}`, 'utf16le'),
      'with the end-of-file mark of DOS': `age,height\r\n${formatRows(',', '\r\n')}\x1a`,
    }),
  )('%s', async (_, content) => expect(getTableCells(await readTestTable(content))).toEqual(named));
});

describe('a table without a header keeps its first row', () => {
  test.each(
    Object.entries({
      'with spaces': formatRows('   '),
      'with commas': formatRows(','),
      'with commas and spaces': formatRows(', '),
      'with a mix of tabs and spaces': '1.5\t4\n2 5.25\n3 \t\t6\n',
      'with rows that end in a semicolon': formatRows(' ', ';\n'),
      'as a MATLAB matrix': `A = [\n${formatRows(', ', '; % row\n')}];\n`,
      'as a MATLAB matrix on one line': 'A = [1.5 4; 2 5.25; 3 6];',
      'under a title': `Heights of some boys\n${formatRows(' ')}`,
      'under a label with no names': `# Columns:\n${formatRows(' ')}`,
      'under a comment that is no header': `# Heights of some boys\n${formatRows(' ')}`,
    }),
  )('%s', async (_, content) => expect(getTableCells(await readTestTable(content))).toEqual(unnamed));
});

test.each([
  ['pairs of integers are two columns', '1,2\n2,4\n3,7\n', { x1: [1, 2, 3], y: [2, 4, 7] }],
  ['under one name they have decimal commas', 'h (m)\n1,2\n2\n3,7\n', { 'h (m)': [1.2, 2, 3.7] }],
  ['a leading zero shows a decimal comma', '1,05\n0,435\n', { x1: [1.05, 0.435] }],
  [
    'an invalid value in the first row is no header',
    'n,v\nbob,oops\nann,2\nann,3\n',
    { n: ['bob', 'ann', 'ann'], v: [null, 2, 3] },
  ],
  [
    'descriptions under the names are no header',
    'a,b,c\nthe one,the other,the last\n1,2,3\n',
    { a: [1], b: [2], c: [3] },
  ],
  [
    'codes keep their digits',
    'id,y\n007,1\n12345678901234567891,2\n',
    { id: ['007', '12345678901234567891'], y: [1, 2] },
  ],
  ['so do postcodes', 'Postcode,y\n0123,1\n4560,2\n', { Postcode: ['0123', '4560'], y: [1, 2] }],
  ['a single column may have units', 'w\n15 g\n25 g\n', { w: [15, 25] }],
  ['a first row of missing values is data', 'x,y\nNull,Null\n1,2\n', { x: [null, 1], y: [null, 2] }],
  [
    'rows of many words are no prose',
    'Survey 2020\n\na b c d 1\na b c e 2\nb b c e 4\n',
    { x1: ['a', 'a', 'b'], x2: ['b', 'b', 'b'], x3: ['c', 'c', 'c'], x4: ['d', 'e', 'e'], y: [1, 2, 4] },
  ],
  ['one row is enough', 'x,y\n1,2', { x: [1], y: [2] }],
  ['repeated names are numbered', 'a,a,a_2\n1,2,3\n', { a: [1], a_3: [2], a_2: [3] }],
  [
    'names may hold spaces in aligned columns',
    'floor area   price\n10   2\n',
    { 'floor area': [10], price: [2] },
  ],
  ['names may hold % and #', 'body % fat,# rooms\n1,2\n', { 'body % fat': [1], '# rooms': [2] }],
  [
    'years can be names',
    'place,2019,2020\na,1,5\na,2,7\n',
    { place: ['a', 'a'], 2019: [1, 2], 2020: [5, 7] },
  ],
  ['a first row with a missing value is data', ',4\n2,5\n3,6\n', { x1: [null, 2, 3], y: [4, 5, 6] }],
  [
    'a first row with a category is data',
    'red,1\nblue,2\nred,3\n',
    { x1: ['red', 'blue', 'red'], y: [1, 2, 3] },
  ],
  ['a row may begin with #N/A', 'x,y\n#N/A,1\n#DIV/0!,2\n3,4\n', { x: [null, null, 3], y: [1, 2, 4] }],
  [
    'texts may hold #',
    'y,t\n1,flat #4\n2,#ff0000\n3,lot # 5\n',
    { y: [1, 2, 3], t: ['flat #4', '#ff0000', 'lot # 5'] },
  ],
  [
    'quotes hold separators, quotes and line breaks',
    't,y\n"a, ""b""\nc",1\n5" d,2\n',
    { t: ['a, "b"\nc', '5" d'], y: [1, 2] },
  ],
  ['a header may hold a line break', '"floor\narea",y\n1,2\n', { 'floor area': [1], y: [2] }],
  ['tabs keep an empty cell', 'a\tb\tc\n1\t\t3\n4\t5\t\n', { a: [1, 4], b: [null, 5], c: [3, null] }],
  [
    'names and decades are no numbers with units',
    '100m,era\n10.5,1980s\n11,1990s\n12,2000s\n',
    { '100m': [10.5, 11, 12], era: ['1980s', '1990s', '2000s'] },
  ],
  ['a title may be in lower case', 'raw data\n0 1 2\n1 3 4\n', { x1: [0, 1], x2: [1, 3], y: [2, 4] }],
  ['words alone make a table', 'a,b\nno,yes\nyes,yes\n', { a: ['no', 'yes'], b: ['yes', 'yes'] }],
  ['a column of two labels has no header', 'not in\nin\nnot in\n', { x1: ['not in', 'in', 'not in'] }],
])('%s', async (_, content, expected) =>
  expect(getTableCells(await readTestTable(content))).toEqual(expected),
);

test.each([
  [{ header: false }, 'a,b\nc,d\n', { x1: ['a', 'c'], y: ['b', 'd'] }],
  [{ header: true }, '10,20\n1,2\n', { 10: [1], 20: [2] }],
  [{ skipLines: 1 }, '2 2 0\n1 2\n3 4\n', { x1: [1, 3], y: [2, 4] }],
  [{ skipLines: 2 }, 'x y\n1 2\na b\n3 4\n', { a: [3], b: [4] }],
  [{ lastLine: 2 }, 'x,y\r\n1,2\r\n3\r\n', { x: [1], y: [2] }],
  [{ comments: false }, 'n,y\n#1,2\n#2,3\n', { n: ['#1', '#2'], y: [2, 3] }],
  [{ decimal: 'comma' }, '1,2\n3,4\n', { x1: [1.2, 3.4] }],
  [{ separator: 'semicolon' }, 'a b;y\n1 000;2\n', { 'a b': [1000], y: [2] }],
  [
    { encoding: 'windows-1252' },
    Buffer.from('gr\xf6\xdfe \x80,y\n1,2\n', 'latin1'),
    { 'größe €': [1], y: [2] },
  ],
])('the override %j applies', async (options, content, expected) => {
  expect(getTableCells(await readTestTable(content, options))).toEqual(expected);
});

test.each([
  ['pandas', '   age  height\n0  1.5    4.00\n1  2.0    5.25\n2  3.0    6.00\n'],
  ['R, from a subset', '   age height\n12 1.5   4.00\n3  2.0   5.25\n7  3.0   6.00\n'],
  ['a person, with numbered lines', 'age height\n1. 1.5 4\n2. 2 5.25\n3. 3 6\n'],
])('a table as printed by %s has its row numbers as labels', async (_, content) => {
  const table = await readTestTable(content);
  expect(getTableCells(table)).toMatchObject(named);
  expect(table.columns.map(({ kind }) => kind)).toEqual(['label', 'number', 'number']);
});

test.each([
  ['sums', 'age,height,,,\n1.5,4,,slope,1.2\n2,5.25,,intercept,2.4\n3,6,,R2,0.86\n'],
  ['sums from the first line', 'age,height,,slope,1.2\n1.5,4,,intercept,2.4\n2,5.25,,,\n3,6,,,\n'],
  ['a named sum', 'age,height,,mean age\n1.5,4,,2.17\n2,5.25,,\n3,6,,\n'],
  ['a word above a number', 'age,height,,\n1.5,4,,slope\n2,5.25,,1.2\n3,6,,\n'],
])('%s beside the table of a sheet stay out of it', async (_, content) => {
  const table = await readTestTable(content);
  const columns = table.columns.filter(({ kind, problem }) => kind !== 'label' || problem);
  expect(getTableCells({ columns })).toEqual(named);
});

test('bytes that do not decode bring a notice whose fix is the encoding setting', async () => {
  const { notices } = await readTestTable(Buffer.from('t,y\nok,1\ncaf\xe9,2\n', 'latin1'));
  expect(notices[0].message).toMatch(/line 3.*encoding setting/);
  expect(notices[0].fixes[0].option).toBe('--encoding windows-1252');
});

test('a cell that begins like a byte-order mark changes no other', async () => {
  expect(getTableCells(await readTestTable(Buffer.from('t,y\n\xff\xfe,1\nok,2\n', 'latin1'))).t[1]).toBe(
    'ok',
  );
});

test('skipped titles and totals have a notice', async () => {
  const { notices } = await readTestTable('Sales\n\nshop,y\na,1\na,2\nTotal,3\n');
  expect(notices.map(({ message }) => message)).toEqual([
    expect.stringMatching(/line 3: the table starts here.*“Sales”/),
    expect.stringMatching(/line 6 holds the sum of lines 4 to 5/),
  ]);
});

test("NIST's nonlinear files open as they are", async (context) => {
  context.skip(...withoutReferenceData);
  const names = readdirSync(resolveReferencePath('nist-nonlinear'));
  expect(names).toHaveLength(27);
  for (const name of names) {
    const content = readFileSync(resolveReferencePath(`nist-nonlinear/${name}`), 'utf8');
    const table = await readTestTable(content);
    expect([table.rowCount, table.excludedRows, table.columns.map((column) => column.name)], name).toEqual([
      Number(/Number of Observations:\s+(\d+)/.exec(content)[1]),
      [],
      name === 'Nelson.dat' ? ['y', 'x1', 'x2'] : ['y', 'x'],
    ]);
  }
});

test.for([
  ['Norris', 36, 2],
  ['Pontius', 40, 2],
  ['NoInt1', 11, 2],
  ['NoInt2', 3, 2],
  ['Filip', 82, 2],
  ['Longley', 16, 7],
  ...[1, 2, 3, 4, 5].map((number) => [`Wampler${number}`, 21, 2]),
])("NIST's %s opens as it is", async ([name, rowCount, width], context) => {
  context.skip(...withoutReferenceData);
  const table = await readTestTable(readFileSync(resolveReferencePath(`nist/${name}.dat`)));
  expect([table.rowCount, table.columns.length, table.columns[0].name]).toEqual([rowCount, width, 'y']);
  expect(table.metadataList[0].text.firstLine).toBe(61);
});
