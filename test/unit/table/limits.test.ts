import { deflateSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { CancelledError, noopContext } from '#shared/base/task-context';
import { readTable } from '#shared/table/read-table';
import { getTableCells, readTestTable, getReadError } from '../../support/engine/read-table';

function createCappedContext(byteCount) {
  const allocate = (length) => {
    if ((byteCount -= length) < 0) throw new RangeError('Array buffer allocation failed');
    return new ArrayBuffer(length);
  };
  return { ...noopContext, threads: { ...noopContext.threads, allocate } };
}

const encodeWords = (...values) => Buffer.from(new Uint32Array(values).buffer);

/** A compressed matrix of doubles that declares this shape, and is followed by `zeroCount` bytes. */
function createMatFile(rows, columns, zeroCount) {
  const size = 8 * rows * columns;
  const matrix = Buffer.concat([
    encodeWords(14, size + 48, 6, 8, 6, 0, 5, 8, rows, columns, 0x10001, 65, 9, size),
    Buffer.alloc(zeroCount),
  ]);
  const packed = deflateSync(matrix);
  return Buffer.concat([
    Buffer.from(`${'MATLAB 5.0 MAT-file'.padEnd(124)}\0\x01IM`),
    encodeWords(15, packed.length),
    packed,
  ]);
}

test('too many cells are rejected without being stored', async () => {
  const line = `${'1,'.repeat(1023)}1\n`;
  const lines = Buffer.from(line.repeat(1024));
  const files = {
    async read(_file, position, target) {
      target.set(lines.subarray(position % line.length).subarray(0, target.length));
      return target.length;
    },
  };
  const file = { id: '', name: 'huge.csv', size: 10 ** 12 };
  await expect(readTable(files, [{ file, options: {} }], createCappedContext(100e6))).rejects.toThrow(
    /huge.csv, line 24\d{4}: .*limit of 250 million cells/,
  );
});

test.each([
  ['unpacks past the limit', createMatFile(100e6, 2, 1e6), /more than the limit of 1 GB/],
  ['has too many cells', createMatFile(130e6, 2, 1e3), /250 million cells/],
  ['has too many columns', createMatFile(2, 2001, 32016), /limit is 2,000 columns/],
  ['unpacks to more than it declares', createMatFile(2, 2, 50e6), /damaged/],
  ['unpacks to less than it declares', createMatFile(2, 2, 16), /damaged/],
])('a .mat file that %s is rejected', async (_, content, message) => {
  expect((await getReadError(content, {}, createCappedContext(1e6))).message).toMatch(message);
});

test.each([
  [2e9, /more than the limit of 1 GB/],
  [100, /damaged/],
])('a workbook whose 20 MB part declares %d bytes is rejected', async (declared, message) => {
  const archive = Buffer.from(zipSync({ 'xl/workbook.xml': new Uint8Array(20e6) }, { level: 0 }));
  archive.writeUInt32LE(declared, archive.lastIndexOf('PK\x01\x02') + 24);
  expect((await getReadError(archive)).message).toMatch(message);
});

test('a table that the memory cannot hold is rejected', async () => {
  expect((await getReadError('1 2\n'.repeat(1e5), {}, createCappedContext(1e6))).message).toMatch(
    /not enough memory to read data.txt/,
  );
});

test('a category past the limit of levels is a label, and says why', async () => {
  const content = `t,y\n${Array.from({ length: 1000 }, (_, row) => `level ${row % 201},1\n`).join('')}`;
  const { columns, notices } = await readTestTable(content);
  expect([columns[0].kind, notices[0].message]).toEqual([
    'label',
    expect.stringMatching(/limit of 200 levels/),
  ]);
});

test('reading reports its progress and can be cancelled', async () => {
  const fractions = [];
  async function pause(_label, fraction) {
    if (fractions.push(fraction) === 2) throw new CancelledError();
  }
  await expect(
    readTestTable('1.5,2\n'.repeat(1e6), {}, { ...noopContext, checkpoint: pause }),
  ).rejects.toThrow(CancelledError);
  expect(fractions[0]).toBeLessThan(fractions[1]);
});

test('a long column of identifiers, which is kept packed, gives each one back', async () => {
  const names = Array.from({ length: 20_000 }, (_, row) => `é-${row}`);
  const table = await readTestTable(`who,y\n${names.map((name) => `${name},1\n`).join('')}`);
  const [{ kind, levels }] = table.columns;
  expect([kind, getTableCells(table).who, table.notices]).toEqual(['label', names, []]);
  expect([levels.slice(), levels.indexOf('é-9000'), levels[20_000]]).toEqual([names, 9000, undefined]);
});
