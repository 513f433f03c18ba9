import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createSandbox } from './slopewise';

const readFixture = (name) => readFileSync(`test/fixtures/labelled/${name}`);

test('a model of an SPSS file predicts for a Stata file, and exports its table but never over data', () => {
  const { run, resolvePath } = createSandbox({
    'a.sav': readFixture('survey.sav'),
    'b.dta': readFixture('survey-118.dta'),
  });
  const fit = 'fit a.sav --y income --x age,education --export-table';
  expect(run(fit, 'table.csv --save model.json').status).toBe(0);
  const readFirstRow = (text, name) => {
    const [names, cells] = text.split('\n').map((line) => line.split(','));
    return Number(cells[names.indexOf(name)]);
  };
  // R's lm has the intercept 13.3225125497092 and the slope 0.488530898031598, and the first case is 25.
  expect(readFirstRow(readFileSync(resolvePath('table.csv'), 'utf8'), 'fitted')).toBeCloseTo(
    25.5357850005,
    9,
  );
  expect(readFirstRow(run('predict model.json b.dta').stdout, 'prediction')).toBeCloseTo(25.5357850005, 9);
  expect(run(fit, 'b.dta').stderr).toContain('named like data');
});
