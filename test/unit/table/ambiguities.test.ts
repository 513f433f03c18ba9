import { describe, expect, test } from 'vitest';
import { getTableCells, readTestTable, getReadError } from '../../support/engine/read-table';

const readWithFix = async (content, { change }) =>
  getTableCells(await readTestTable(content, change.options));

describe('a % or a # within the last cell', () => {
  test.each([
    ['50 % off', '50'],
    ['50%off', '50'],
    ['C # minor', 'C'],
    ['red;#2', 'red'],
  ])('is asked about among words: %s', async (text, start) => {
    const content = `y,t\n1,none\n2,none\n3,${text}\n`;
    const { message, fixes } = await getReadError(content);
    expect(message).toContain(`line 4: in “${text}”`);
    expect((await readWithFix(content, fixes[0])).t).toEqual(['none', 'none', text]);
    expect((await readWithFix(content, fixes[1])).t).toEqual(['none', 'none', start]);
  });

  test.each([
    ['in every row', 'y,t\n1,50 % off\n2,20 % off\n', 2],
    ['deep in a file', `y,t\n${'1,2.5\n'.repeat(300_000)}1,50 % off\n`, 300_002],
    ['where only the other mark begins comments', '# sale\ny,t\n1,2 # note\n1,50 % off\n', 4],
    ['among words, though lines begin with it', '% sale\ny,t\n1,none\n1,none\n1,50 % off\n', 5],
    ['among numbers, though lines begin with it', '% sale\ny,t\n1,2 % note\n1,50 % off\n', 4],
    ['between spaces', 'y t\n1 2.5\n2 50 % off\n3 4\n', 3],
    [
      'between spaces, after many comments',
      `y t\n${'1 2.5 % a\n1 3\n'.repeat(100_000)}2 50 % off\n`,
      200_002,
    ],
  ])('is asked about %s', async (_, content, line) => {
    expect((await getReadError(content)).message).toContain(
      `line ${line}: in “50 % off”, the % could begin a comment`,
    );
  });

  test.each([
    ['comment lines', '% trial\n1,50 % first\n2,3.5\n'],
    ['the count of fields', '1 50 % first\n2 3.5\n'],
    ['words that do not continue a percentage', '1 50 % offset applied\n2 3.5 % note\n'],
    ['a semicolon', '1,50; % first\n2,3.5;\n'],
    ['a closing quote', '1,"50" % first\n2,3.5\n'],
  ])('is a comment where shown by %s', async (_, content) => {
    const table = await readTestTable(content);
    expect([getTableCells(table).y, table.notices]).toEqual([[50, 3.5], []]);
  });
});

test('a % between spaces that numbers follow is asked about, and may be a percentage', async () => {
  const content = '21 10 % 2.2\n18 25 % 3.7\n';
  const { fixes } = await getReadError(content);
  expect(await readWithFix(content, fixes[0])).toEqual({ x1: [21, 18], x2: [0.1, 0.25], y: [2.2, 3.7] });
  expect(await readWithFix(content, fixes[1])).toEqual({ x1: [21, 18], y: [10, 25] });
});

test('a % and as many words on every line are asked about', async () => {
  const content = '21 10 % wet\n18 25 % dry\n';
  const { fixes } = await getReadError(content);
  expect(Object.values(await readWithFix(content, fixes[0]))).toEqual([
    [21, 18],
    [0.1, 0.25],
    ['wet', 'dry'],
  ]);
  expect(await readWithFix(content, fixes[1])).toEqual({ x1: [21, 18], y: [10, 25] });
});

test('repeated cells such as 1E2 may be codes or numbers', async () => {
  const content = 'ward,y\n1E2,1\n2E1,4\n1E2,2\n';
  const { fixes } = await getReadError(content);
  expect((await readWithFix(content, fixes[0])).ward).toEqual(['1E2', '2E1', '1E2']);
  expect((await readWithFix(content, fixes[1])).ward).toEqual([100, 20, 100]);
});

describe('lines such as 1,234 under no header', () => {
  test('are asked about, and each answer gives its reading', async () => {
    const content = '1,234\n12,500\n';
    const { message, fixes } = await getReadError(content);
    expect(message).toMatch(/line 1: “1,234” is ambiguous/);
    expect(await Promise.all(fixes.map((fix) => readWithFix(content, fix)))).toEqual([
      { x1: [1, 12], y: [234, 500] },
      { x1: [1.234, 12.5] },
      { x1: [1234, 12500] },
    ]);
  });

  test('have no thousands where one begins with 0', async () => {
    const { fixes } = await getReadError('0,435\n1,234\n');
    expect(fixes.map(({ option }) => option)).toEqual(['--separator comma', '--decimal comma']);
  });

  test.each([
    ['a shorter number', '1,234\n2,56\n'],
    ['a longer number deep in the file', `${'1,234\n'.repeat(9000)}2,5678\n`],
    [
      'a first column that counts',
      Array.from({ length: 10 }, (_, row) => `${row + 1},${100 + row ** 2}\n`).join(''),
    ],
  ])('are two columns with %s', async (_, content) =>
    expect((await readTestTable(content)).columns).toHaveLength(2),
  );
});

test('integers that lose digits have a notice, and can be labels', async () => {
  const content = 'card,y\n12345678901234567891,1\n12345678901234567892,2\n';
  const [{ message, fixes }] = (await readTestTable(content)).notices;
  expect(message).toMatch(/line 2: “12345678901234567891” in “card” has more digits/);
  expect((await readWithFix(content, fixes[0])).card).toEqual([
    '12345678901234567891',
    '12345678901234567892',
  ]);
  expect((await readTestTable('mass,y\n59720000000000000000000,1\n0000000000000000,2\n')).notices).toEqual(
    [],
  );
});

describe('commas with and without a space after them', () => {
  test.each(['1,5, 20,25\n2,5, 30,75\n', '1.5, 1,200\n2.5, 2,300\n'])(
    'are asked about in %j',
    async (content) => {
      const { message, fixes } = await getReadError(content);
      expect(message).toMatch(/line \d: .* is ambiguous: some of its commas could be within numbers/);
      expect(Object.keys(await readWithFix(content, fixes[0])).length).toBeGreaterThan(2);
    },
  );

  test.each([
    ['the spaces come and go', '1,5, 2\n2, 6, 3\n'],
    ['a header names every column', 'x1,x2,y\n1,5, 2\n2,6, 3\n'],
    ['the spaces are padding', '1,5,  2\n2,6,  3\n'],
  ])('are all separators where %s', async (_, content) => {
    expect(getTableCells(await readTestTable(content))).toEqual({ x1: [1, 2], x2: [5, 6], y: [2, 3] });
  });
});

test('too few names above columns between spaces are rejected, or taken as a title', async () => {
  const content = 'area price\n50 120 000\n50 180 500\n';
  const { message, fixes } = await getReadError(content);
  expect(message).toMatch(/line 1: “area price” has 2 names, but the rows below have 3 values/);
  expect(await readWithFix(content, fixes[0])).toEqual({ x1: [50, 50], x2: [120, 180], y: [0, 500] });
});

test('a header one short of its rows may stand over row names, as R writes a subset', async () => {
  const content = 'Age Height\n12 1.5 4\n3 2 5.25\n';
  const { fixes } = await getReadError(content);
  expect(await readWithFix(content, fixes[1])).toEqual({
    row: ['12', '3'],
    Age: [1.5, 2],
    Height: [4, 5.25],
  });
  expect((await readTestTable('Cooling curve\n12 1.5 4\n3 2 5.25\n')).columns).toHaveLength(3);
});

test('a first line that gives the size of the table is asked about', async () => {
  const rows = '1.5 2\n2.5 3\n3.5 5\n4.5 8\n';
  const { message, fixes } = await getReadError(`4 2\n${rows}`);
  expect(message).toMatch(/line 1: “4 2” could be a row, or the size/);
  expect((await readWithFix(`4 2\n${rows}`, fixes[0])).y).toEqual([2, 3, 5, 8]);
  expect((await readWithFix(`4 2\n${rows}`, fixes[1])).y).toEqual([2, 2, 3, 5, 8]);
  expect((await readTestTable(`5 2\n${rows}`)).rowCount).toBe(5);
});

test('a matrix that MATLAB displayed with a common factor is rejected', async () => {
  const { message } = await getReadError(
    '   1.0e+03 *\n\n    2.1040    0.0030    0.3999\n    1.6000    0.0030    0.3299\n',
  );
  expect(message).toMatch(/line 1: “1.0e\+03 \*” is a factor/);
});

test('a repeated header is named, and may join two files or end the table', async () => {
  const content = 'x,y\n1,2\n2,4\nx,y\n3,7\n';
  const { message, fixes } = (await readTestTable(content)).columns[0].problem;
  expect(message).toMatch(/line 4 repeats the header/);
  expect((await readTestTable(content, fixes[0].change.options)).notices).toEqual([]);
  expect(await readWithFix(content, fixes[0])).toEqual({ x: [1, 2, null, 3], y: [2, 4, null, 7] });
  expect(await readWithFix(content, fixes[1])).toEqual({ x: [1, 2], y: [2, 4] });
});

test('1,234kg is as ambiguous as 1,234', async () => {
  const content = 'w;y\n1,234kg;1\n987kg;2\n12kg;3\n';
  const { fixes } = await getReadError(content);
  expect(await Promise.all(fixes.map(async (fix) => (await readWithFix(content, fix)).w[0]))).toEqual([
    1.234, 1234,
  ]);
});
