import { expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { getRowOrder } from '#shared/engine/results/row-order';
import { openColumnsRequest } from '../../support/engine/columns-request';
import { createSampler } from '../../support/test-table';

test('many texts with shared prefixes sort as a numeric collator does', async () => {
  const { column, uniform } = createSampler(1);
  const prefixes = ['case ', 'Case ', 'casework ', 'c '];
  const name = column(
    12_000,
    (row) => `${prefixes[row % 4]}${Math.floor(1e5 * uniform())}${row % 3 ? '' : 'x'}`,
  );
  const { session, request } = await openColumnsRequest({ name, x: column(12_000), y: column(12_000) });
  const sort = { column: 0, isDescending: false };
  const { compare } = new Intl.Collator('en', { numeric: true, sensitivity: 'base' });
  const expected = [...name.keys()].sort((first, second) => compare(name[first], name[second]));
  expect([...(await getRowOrder(session, { data: request.data, sort }, noopContext))]).toEqual(expected);
});
