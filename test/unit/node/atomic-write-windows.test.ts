import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { createTemporaryDirectory } from '../../support/temporary-directory';

const { createError, lock } = await vi.hoisted(async () => {
  const { default: fs } = await import('node:fs');
  const createError = (code, syscall) => Object.assign(new Error(code), { code, syscall });
  const lock = { failureCount: 0 };
  const { rename } = fs;
  // stubborn-fs captures fs.rename when it is imported.
  vi.spyOn(fs, 'rename').mockImplementation((source, target, callback) =>
    lock.failureCount-- > 0 ? callback(createError('EPERM', 'rename')) : rename(source, target, callback),
  );
  return { createError, lock };
});
vi.mock('node:fs/promises', async (importOriginal) => ({
  ...(await importOriginal()),
  realpath: () => Promise.reject(createError('EISDIR', 'realpath')),
}));
const { writeAtomically } = await import('../../../main/node/atomic-write');

test('a save retries a refused rename, on a drive where realpath throws', async () => {
  const path = join(createTemporaryDirectory(), 'work.slopewise');
  writeFileSync(path, 'old');
  lock.failureCount = 2;
  await writeAtomically(path, [Buffer.from('new')]);
  expect(lock.failureCount).toBe(-1);
  expect(readFileSync(path, 'utf8')).toBe('new');
});

test('a rename that is refused until the timeout leaves the old file and no temporary file', async () => {
  const path = join(createTemporaryDirectory(), 'work.slopewise');
  writeFileSync(path, 'old');
  lock.failureCount = Infinity;
  let time = Date.now();
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => (time += 2000));
  await expect(writeAtomically(path, [Buffer.from('new')])).rejects.toThrow('another program has it open');
  clock.mockRestore();
  expect(readFileSync(path, 'utf8')).toBe('old');
  expect(readdirSync(dirname(path))).toEqual(['work.slopewise']);
});
