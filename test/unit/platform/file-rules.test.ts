import { expect, it } from 'vitest';
import { getCompanionName } from '#shared/platform/file-rules';

it.each([
  ['ex2x.dat', 'ex2y.dat'],
  ['ex2y.dat', 'ex2x.dat'],
  ['EX5LOGX.DAT', 'EX5LOGY.DAT'],
  ['x.v2x.txt', 'x.v2y.txt'],
  ['ex2.dat', null],
  ['book.xlsx', null],
])('the companion of %s is %s', (name, companion) => {
  expect(getCompanionName(name)).toBe(companion);
});
