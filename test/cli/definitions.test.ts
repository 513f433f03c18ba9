/** `--compute` and `--filter`. Expected values are R's lm on examples/penguins.csv. */
import { expect, test } from 'vitest';
import { createSandbox, getEstimates, resolveExamplePath } from './slopewise';

const fit = ['fit', [resolveExamplePath('penguins.csv')]];

test('a filtered model of a computed column is fitted, saved and applied to raw cases', () => {
  const { run, runJson } = createSandbox({ 'new.csv': 'beak_length,beak_depth\n50,16\n' });
  const definitions = [
    '--compute',
    'ratio = beak_length / beak_depth',
    '--filter',
    'sex == "female"',
    '--filter',
    'ratio > 2',
  ];
  const result = runJson(...fit, definitions, '--x ratio --save model.json');
  expect(getEstimates(result)).toEqual([623.6308077, 1220.2568728].map((value) => expect.closeTo(value, 6)));
  expect(result).toMatchObject({ response: 'body_mass', rowsUsed: 148, rowsFiltered: 196 });
  expect(run('predict model.json new.csv').stdout).toContain('50,16,4436.9335');
});

test.each([
  [['--compute', 'z = 1 + mass'], 'At character 5: there is no column named “mass”'],
  [['--compute', 'sex = 1'], 'There already is a column named sex'],
  [['--compute', 'sex == 1'], 'a name, = and an expression'],
  [['--filter', 'body_mass >'], 'At character 12: the text ends'],
])('%j is rejected', (args, message) => {
  const { status, stderr } = createSandbox().run(...fit, args);
  expect([status, stderr.replace(/\s+/g, ' ')]).toEqual([1, expect.stringContaining(message)]);
});
