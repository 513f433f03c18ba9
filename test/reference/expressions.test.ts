/** Computed columns and filters against R. r/expressions.R makes the expected values. */
import { expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { getTable } from '#shared/engine/results/table';
import { getCellValue } from '#shared/table/table';
import { openContents } from '../support/engine/memory-files';
import { csv, results } from './expressions-expected.json';

const { session, data } = openContents({ 'data.csv': csv });
const readTable = (edit) => getTable(session, { ...data, edits: [edit] }, noopContext);

test.each(results)('$expression agrees with R', async ({ expression, values }) => {
  const column = (await readTable({ kind: 'compute', column: 'result', expression })).columns.at(-1);
  expect(column.problem).toBeUndefined();
  expect(values.map((_, row) => getCellValue(column, row) ?? null)).toEqual(
    values.map((value) => (typeof value === 'number' ? expect.closeTo(value, 11) : value)),
  );
});

const conditions = results.filter(({ values }) => values.every((value) => [0, 1, null].includes(value)));

test.each(conditions)(
  'the filter $expression keeps the rows of R’s subset',
  async ({ expression, values }) => {
    const { filter } = await readTable({ kind: 'filter', expression });
    expect([...filter.rows]).toEqual(values.flatMap((value, row) => (value === 1 ? row : [])));
  },
);
