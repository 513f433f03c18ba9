import { expect, test } from 'vitest';
import { manualPages } from '../../renderer/help/manual';

const DEVELOPER_TEXT =
  /\b(npm|npx|vitest|playwright|contributors?|checkout)\b|(?<![\w./])(\.ci|dist|main|renderer|shared|test|tools)\/\S+|\.(ts|vue)\b/i;

test.each(manualPages)(
  'the help page $name has no developer command, source path or contributor note',
  ({ text }) => {
    expect(text.split('\n').filter((line) => DEVELOPER_TEXT.test(line))).toEqual([]);
  },
);

test('a page keeps its text up to the contributors’ section', () => {
  expect(manualPages.find(({ name }) => name === 'accuracy').text).toContain('Longley');
});
