import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createSandbox, expectAsPrinted } from './slopewise';

const { data, cases, fits } = JSON.parse(
  readFileSync(new URL('../reference/formulas-expected.json', import.meta.url), 'utf8'),
);
const formatCsv = (columns) =>
  [
    Object.keys(columns),
    ...columns.y.map((_, row) => Object.values(columns).map((values) => values[row])),
  ].join('\n');

test('Boston and birthwt, as R writes them, give the textbook answers', ({ skip }) => {
  const { directory, runJson } = createSandbox();
  const code =
    'for (name in c("Boston", "birthwt")) write.csv(getExportedValue("MASS", name), paste0(name, ".csv"), row.names = FALSE)';
  skip(spawnSync('Rscript', ['-e', code], { cwd: directory }).status !== 0, 'R is not installed with MASS');
  const { name, estimate, standardError } = runJson('fit Boston.csv --formula', ['medv ~ lstat * age'])
    .terms[3];
  expect(name).toBe('lstat:age');
  expectAsPrinted([estimate, standardError], '0.004156, 0.001852');
  expectAsPrinted([runJson('fit birthwt.csv --formula', ['low ~ smoke']).terms[1].oddsRatio], '2.022');
});

test('a saved formula predicts new cases as R does', () => {
  const { run, runJson, resolvePath } = createSandbox({
    'data.csv': formatCsv(data),
    'cases.csv': formatCsv(cases),
  });
  const { formula, predictions } = fits.find((fit) => fit.formula.startsWith('1/y ~ bs('));
  expect(run('fit data.csv --save m.json --script fit.R --library-call --formula', [formula]).status).toBe(0);
  expect(readFileSync(resolvePath('fit.R'), 'utf8')).toContain('fit <- lm(');
  const result = runJson('predict m.json cases.csv');
  predictions.forEach((value, row) => expect(result.predictions[row].value / value).toBeCloseTo(1, 9));
});

test('an error gives its position, and a library call needs R or Python', () => {
  const { runExpectingError } = createSandbox({ 'data.csv': formatCsv(data) });
  expect(runExpectingError('fit data.csv --formula', ['y ~ a + c'])).toContain(
    'At character 9: there is no column named “c”',
  );
  expect(runExpectingError('fit data.csv --script fit.m --library-call')).toContain('ends in .R or .py');
});
