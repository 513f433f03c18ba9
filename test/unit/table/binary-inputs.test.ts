import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { suggestModel } from '#shared/engine/queries/fit';
import { getBestFit } from '#shared/engine/results/fit';
import { openContents } from '../../support/engine/memory-files';
import { getTableCells, readTestTable, getReadError } from '../../support/engine/read-table';

const loadFixture = (name) => ({
  [name]: readFileSync(new URL(`../../fixtures/binary-inputs/${name}`, import.meta.url)),
});

async function expectTheta(name, expected, options = {}) {
  const { session, data } = openContents(loadFixture(name), options);
  const model = await suggestModel(session, { data }, noopContext);
  const { theta } = await getBestFit(session, { data, model }, noopContext);
  expect([...theta]).toEqual(expected.map((value) => expect.closeTo(value, 11)));
}

test('a hidden row has a notice, whose fix excludes it and keeps it in the table', async () => {
  const { notices, excludedRows } = await readTestTable(loadFixture('hidden-row.xlsx'));
  expect([notices[0].message, excludedRows]).toEqual([expect.stringMatching(/hides row 7\./), []]);
  const { options } = notices[0].fixes[0].change;
  expect(await readTestTable(loadFixture('hidden-row.xlsx'), options)).toMatchObject({
    rowCount: 12,
    excludedRows: [5],
    exclusionReasons: { 5: 'hidden in the sheet' },
  });
  await expectTheta('hidden-row.xlsx', [0, 2], options);
});

test.each(['sparse.mat', 'sparse.txt'])('the sparse matrices of %s are read', async (name) => {
  expect(getTableCells(await readTestTable(loadFixture(name), { variables: ['m', 'y'] }))).toEqual({
    m: [1, 0, 0, 1],
    y: [0, 2.5, 0, 4],
  });
});

test.each([
  ['cell-y.mat', 'a cell array'],
  ['cell-y.txt', 'of type “cell”'],
  ['complex-y.mat', 'a complex matrix'],
  ['sparse-version-4.mat', 'a sparse matrix in a version 4 file'],
])('the unreadable y of %s is named, and no column of X takes its name', async (name, type) => {
  const { message, fixes } = await getReadError(loadFixture(name));
  expect(message).toContain(`cannot read y (${type})`);
  const table = await readTestTable(loadFixture(name), fixes[0].change.options);
  expect(Object.keys(getTableCells(table))).toEqual(['x1', 'x2']);
  expect(table.notices[0].message).toContain(`cannot read y (${type})`);
});

test.each(['sparse-y.mat', 'version-4.mat', 'durations.xlsx'])(
  'an allocation failure in %s is not reported as damage',
  async (name) => {
    const allocate = () => {
      throw new RangeError('Array buffer allocation failed');
    };
    const context = { ...noopContext, threads: { ...noopContext.threads, allocate } };
    expect((await getReadError(loadFixture(name), {}, context)).code).toBe('out-of-memory');
  },
);
