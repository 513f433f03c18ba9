import { expect, test } from 'vitest';
import { findRelativePath } from '#shared/documents/scripts/data/relative-path';

test.each([
  ['/home/ann/a/fit.m', '/home/ann/a/x.dat', 'x.dat'],
  ['/home/ann/a/fit.m', '/home/ann/a/data/raw/x.dat', 'data/raw/x.dat'],
  ['/home/ann/a/code/fit.m', '/home/ann/a/data/x.dat', '../data/x.dat'],
  ['C:\\Users\\ann\\code\\fit.m', 'C:\\Users\\ann\\x.dat', '../x.dat'],
  ['/tmp/fit.m', '/home/ann/x.dat', null],
  ['/fit.m', '/home/ann/x.dat', null],
  ['D:\\fit.m', 'C:\\x.dat', null],
])('from %s, %s is %s', (scriptPath, filePath, expected) => {
  expect(findRelativePath(scriptPath, filePath)).toBe(expected);
});
