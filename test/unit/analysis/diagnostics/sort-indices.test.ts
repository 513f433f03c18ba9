import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { sortIndices } from '#shared/analysis/diagnostics/sort-indices';
import { noopContext } from '#shared/base/task-context';

test('the order is that of the built-in sort', async () => {
  await fc.assert(
    fc.asyncProperty(fc.float64Array({ noNaN: true, size: 'medium' }), async (values) => {
      const order = await sortIndices(values, noopContext);
      expect(Float64Array.from(order, (index) => values[index])).toEqual(values.toSorted());
    }),
  );
});
