import * as fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { formatCsvField, formatCsv } from '#shared/documents/tables/csv';

test.each(['=1+1', '+A1', '-2+3', '@SUM(A1)', ' =A1', '\t=A1', '\r=A1', '＝A1'])(
  '%j is escaped against formula injection',
  (text) => {
    expect(Papa.parse(formatCsvField(text), { delimiter: ',', newline: '\n' }).data).toEqual([[`'${text}`]]);
  },
);

test('numbers, and labels that are numbers, keep their sign', () => {
  expect(formatCsv({ header: ['a', 'b', 'c', 'd', 'e'], rows: [[-1.5, '-1', '+2e3', null, NaN]] })).toBe(
    'a,b,c,d,e\n-1.5,-1,+2e3,,\n',
  );
});

test('any other text round-trips through a CSV parser', async () => {
  const text = fc
    .string({ unit: fc.constantFrom('a', ',', '"', '\n', '\r', ';', ' ', 'é', '=') })
    .map((rest) => `x${rest}`);
  await fc.assert(
    fc.property(fc.array(fc.tuple(text, text), { minLength: 1 }), ([header, ...rows]) => {
      const { data } = Papa.parse(formatCsv({ header, rows }), {
        delimiter: ',',
        newline: '\n',
        skipEmptyLines: true,
      });
      expect(data).toEqual([header, ...rows]);
    }),
  );
});
