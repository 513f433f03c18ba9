import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { getTableCells, readTestTable, getReadError } from '../../support/engine/read-table';
import { resolveReferencePath, withoutReferenceData } from '../../support/reference-data';

const loadFixture = (name) => ({
  [name]: readFileSync(new URL(`../../fixtures/files/${name}`, import.meta.url)),
});
const a = [1.5, 0.25, 1234.125, 4];
const b = [-20, 1e-7, 3, null];
const y = [0.435, 2, -3.5, 100000];
const group = ['red', 'dark "blue", nearly', 'red', null];

async function readWithoutLabels(name, options) {
  const table = await readTestTable(loadFixture(name), options);
  return getTableCells({ columns: table.columns.filter(({ kind }) => kind !== 'label') });
}

test.each([
  'octave-matrix.txt',
  'octave-pair.txt',
  'octave-ascii.dat',
  'octave-tabs.dat',
  'octave-dlmwrite.csv',
  'octave-v6.mat',
  'octave-v7.mat',
  'scipy.mat',
  'numpy.txt',
  'pandas-unnamed.csv',
])('%s opens as x1, x2 and y', async (name) =>
  expect(await readWithoutLabels(name)).toEqual({ x1: a, x2: b, y }),
);

test.each([
  'r-table.txt',
  'r.csv',
  'r.csv2',
  'r-named-rows.tsv',
  'pandas.csv',
  'pandas.xlsx',
  'openpyxl.xlsx',
])('%s opens with its names, and any row names as labels', async (name) =>
  expect(await readWithoutLabels(name)).toEqual({ a, b, group, y }),
);

test("NumPy's commented header gives the names", async () => {
  expect(await readWithoutLabels('numpy-header.csv')).toEqual({ a, b, y });
});

test.each(['octave-mixed.mat', 'octave-mixed.txt'])(
  '%s lets the user choose among its matrices',
  async (name) => {
    const { message, fixes } = await getReadError(loadFixture(name));
    expect(message).toMatch(/holds passed \(4×1\), count \(1×4\), ratio \(4×1\) and step \(1×4\)\. Choose/);
    const table = await readTestTable(loadFixture(name), fixes[0].change.options);
    expect(getTableCells(table)).toEqual({
      passed: [1, 0, 0, 1],
      count: [-3, 0, 7, 300],
      ratio: [0.5, 0.25, null, 8],
      step: [1, 2, 3, 4],
    });
    expect(table.columns[2].problem.message).toMatch(/row 3: “Inf”/);
    expect((await getReadError(loadFixture(name), { variables: ['wave'] })).message).toMatch(
      /cannot read wave .*complex matrix/,
    );
    expect((await getReadError(loadFixture(name), { variables: ['z'] })).message).toMatch(
      /no matrix named “z”/,
    );
  },
);

test('another sheet can be chosen, with dates, truth values and rows counted as the sheet counts them', async () => {
  const table = await readTestTable(loadFixture('openpyxl.xlsx'), { sheet: 'days' });
  expect(getTableCells(table)).toEqual({
    day: ['1970-01-02', '2000-03-01T12:00:00'],
    open: ['TRUE', 'FALSE'],
    share: [0.42, null],
  });
  expect(table.columns[2].problem.message).toMatch(/openpyxl.xlsx, row 3: “oops”/);
  expect((await getReadError(loadFixture('openpyxl.xlsx'), { sheet: 'Nope' })).message).toMatch(
    /“About”, “Data” and “Days”/,
  );
});

test('formats that are not read get advice on saving again', async () => {
  expect((await getReadError(loadFixture('octave-binary.mat'))).message).toMatch(/save\(.*'-v7'\)/);
  expect((await getReadError('MATLAB 7.3 MAT-file, Platform: GLNXA64'.padEnd(600, '\0'))).message).toMatch(
    /7\.3.*'-v7'/,
  );
});

test('a file that MATLAB wrote pairs X with y', async (context) => {
  context.skip(...withoutReferenceData);
  const file = readFileSync(resolveReferencePath('coursera/ex5data1.mat'));
  const { x1, y } = getTableCells(await readTestTable(file));
  expect([x1.length, x1[0].toFixed(8), y[0].toFixed(8)]).toEqual([12, '-15.93675813', '2.13431051']);
  expect((await readTestTable(file, { variables: ['Xtest', 'ytest'] })).rowCount).toBe(21);
  expect((await getReadError(file, { variables: ['X', 'ytest'] })).code).toBe('lengths-differ');
});

test('a compressed MATLAB file with a wrong checksum is rejected', async () => {
  const bytes = readFileSync(new URL('../../fixtures/files/octave-v7.mat', import.meta.url));
  bytes[bytes.length - 1] ^= 1;
  expect((await getReadError(bytes)).code).toBe('damaged-file');
});
