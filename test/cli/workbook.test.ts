import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectAsPrinted, createSandbox, getEstimates } from './slopewise';

const bytes = readFileSync('test/fixtures/workbooks/version-1.slopewise');
const createWorkbookSandbox = () => createSandbox({ 'work.slopewise': bytes, 'y.dat': '1\n2\n' });

test('fit takes the data, edits and model of a workbook', () => {
  // R: lm(crop ~ log(dose) + batch) on the five rows that the edits and the missing code leave.
  expectAsPrinted(
    getEstimates(createWorkbookSandbox().runJson('fit work.slopewise')),
    '2.2992631, 2.5344250, -1.3198031',
  );
});

test('options override the model and the import settings, and the rest stays', () => {
  // R: lm(crop ~ log(dose)) on those five rows, and without the dose of 4.
  expectAsPrinted(
    getEstimates(createWorkbookSandbox().runJson('fit work.slopewise --x dose')),
    '0.6619177, 3.3544987',
  );
  expectAsPrinted(
    getEstimates(createWorkbookSandbox().runJson('fit work.slopewise --x dose --missing dose=4')),
    '0.8550682, 3.3804641',
  );
});

test('inspect describes the table after its edits', () => {
  const { rowCount, columns } = createWorkbookSandbox().runJson('inspect work.slopewise');
  expect([rowCount, columns.map(({ name }) => name)]).toEqual([7, ['dose', 'batch', 'crop']]);
});

test('a workbook takes no y file, and is not overwritten by an output', () => {
  const { runExpectingError, resolvePath } = createWorkbookSandbox();
  expect(runExpectingError('fit work.slopewise y.dat')).toMatch(/is a Slopewise workbook/);
  runExpectingError('fit work.slopewise --save work.slopewise');
  expect(readFileSync(resolvePath('work.slopewise'))).toEqual(bytes);
});
