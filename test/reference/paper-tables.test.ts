/** The descriptive table and the crude estimates against R, on the simulated data of r/comparison.R. */
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { createCrudeTable, createDescriptiveTable } from '#shared/documents/tables/paper';
import * as queries from '#shared/engine/queries';
import { getTable } from '#shared/engine/results/table';
import { createFormulaModel } from '#shared/model/default-model';
import { comparisonDataPath, expectClose } from '../support/comparison-data';
import { openPaths } from '../support/engine/memory-files';
import { createTemporaryDirectory } from '../support/temporary-directory';
import expected from './paper-tables-expected.json' with { type: 'json' };

const simulated = openPaths([comparisonDataPath]);

async function runQuery(name, formula, choices = {}, request = {}, { session, data } = simulated) {
  const model = createFormulaModel(await getTable(session, data, noopContext), formula, choices);
  return { model, ...(await queries[name](session, { data, model, ...request }, noopContext)) };
}

const listTexts = ({ header, rows }) => [header, ...rows.map((cells) => cells.map(({ text }) => text))];
const listLines = (table) => listTexts(table).map((cells) => cells.join('|'));

describe('the descriptive table', () => {
  test.each([
    ['binary', 'cured ~ year + group + gappy', {}],
    ['weighted', 'cured ~ year + group', { weights: 'w' }],
    ['trials', 'cbind(treated, w - treated) ~ year + group', { family: 'logistic' }],
    ['ordinal', 'grade ~ year + group', { family: 'ordinal' }],
  ])('agrees with R: %s', async (name, formula, choices) => {
    const { year, counts, countP } = expected.descriptive[name];
    const [means, categories] = (await runQuery('getDescriptiveStatistics', formula, choices)).variables;
    const [medians] = (await runQuery('getDescriptiveStatistics', formula, choices, { usesMedians: true }))
      .variables;
    expectClose([...means.summaries, means.pValue], [...year.means, year.meanP]);
    expectClose([...medians.summaries, medians.pValue], [...year.medians, year.medianP]);
    expectClose([...categories.counts, categories.pValue], [...counts, countP]);
  });

  test('has one column for a continuous response, whose weights count nothing', async () => {
    const result = await runQuery('getDescriptiveStatistics', 'y ~ log(x)', { weights: 'w' });
    const [header, ...rows] = listTexts(createDescriptiveTable(result, result.model));
    expect(header).toEqual(['Variable', 'Level or statistic', 'All (N = 120)']);
    expect(rows.map(([name]) => name)).toEqual(['y', 'x']);
  });
});

test('both tables name a variable of an SPSS file by its label', async () => {
  const survey = openPaths(['test/fixtures/labelled/survey.sav']);
  const { columns } = await getTable(survey.session, survey.data, noopContext);
  const [income, education] = ['income', 'education'].map(
    (name) => columns.find((column) => column.name === name).description,
  );
  const described = await runQuery('getDescriptiveStatistics', 'income ~ education', {}, {}, survey);
  expect(described.variables.map(({ name }) => name)).toEqual([income, education]);
  const estimates = await runQuery('getCrudeEstimates', 'income ~ education', {}, {}, survey);
  const { rows, notes } = createCrudeTable(estimates, estimates.model);
  expect(rows[0][0].text).toBe(education);
  expect(notes[0]).toContain(`Outcome: ${income}.`);
  expect(notes[0]).not.toContain('weight');
});

describe('crude estimates', () => {
  test.each([
    ['logistic', 'cured ~ x + group + gappy', {}, {}],
    ['interaction', 'y ~ x + I(x^2) + site + ns(z, df = 2) + x:site', {}, {}],
    ['offset', 'count ~ x + group + offset(log(w))', { family: 'poisson' }, {}],
    ['negativeBinomial', 'count ~ x + z', { family: 'negative-binomial' }, {}],
    ['robust', 'y ~ x + z', {}, { robust: true }],
  ])('agree with R: %s', async (name, formula, choices, request) => {
    const { rows } = await runQuery('getCrudeEstimates', formula, choices, request);
    const crude = rows.flatMap(({ estimates }) => estimates?.[0] ?? []);
    expectClose(
      crude.map(({ estimate, standardError }) => [estimate, standardError]),
      expected.crude[name],
    );
  });

  test('go class by class in a multinomial model, each with its reference row', async () => {
    const result = await runQuery('getCrudeEstimates', 'grade ~ x + site', { family: 'multinomial' });
    const slopes = result.rows
      .filter(({ name }) => name === 'x')
      .map(({ estimates }) => estimates[0].estimate);
    // nnet's quasi-Newton search stops at about this accuracy.
    expectClose(slopes, expected.multinomial, 1e-6);
    expect(listTexts(createCrudeTable(result, result.model)).map((row) => row.slice(0, 3).join('|'))).toEqual(
      [
        'grade|Variable|Level',
        ...['g2', 'g3'].flatMap((name) => [`${name} vs g1|x|`, '|site|east', '||west']),
      ],
    );
  });

  test('exist for a term that is redundant only beside the others', async () => {
    const result = await runQuery('getCrudeEstimates', 'y ~ x + twice');
    const [x, twice] = result.rows.map(({ estimates }) => estimates[0].estimate);
    expectClose(2 * twice, x);
    expect(listTexts(createCrudeTable(result, result.model))[2].at(-2)).toBe('redundant');
  });

  test('are refused, with the reason, under ridge and without an intercept', async () => {
    await expect(runQuery('getCrudeEstimates', 'y ~ x + z', { ridge: 1 })).rejects.toThrow(
      'pulled towards 0',
    );
    await expect(runQuery('getCrudeEstimates', 'y ~ 0 + group')).rejects.toThrow('no intercept');
  });
});

// The expected text is R's `glm`, `confint.default`, `t.test` and `chisq.test`, rounded.
test('the tables of MASS’s birthwt are written as a paper prints them', async ({ skip }) => {
  const directory = createTemporaryDirectory();
  const code = 'write.csv(MASS::birthwt, "birthwt.csv", row.names = FALSE)';
  skip(spawnSync('Rscript', ['-e', code], { cwd: directory }).status !== 0, 'R is not installed with MASS');
  const opened = openPaths([join(directory, 'birthwt.csv')]);
  const formula = 'low ~ lwt + factor(race) + smoke';
  const crude = await runQuery('getCrudeEstimates', formula, {}, {}, opened);
  const descriptive = await runQuery('getDescriptiveStatistics', formula, {}, {}, opened);
  expect(listLines(createCrudeTable(crude, crude.model))).toEqual([
    'Variable|Level|N|Events|Crude odds ratio (95% CI)|p|Adjusted odds ratio (95% CI)|p',
    'lwt||189|59|0.986 (0.974–0.998)|0.023|0.987 (0.975–0.999)|0.036',
    'race|1|96|23|1 (reference)||1 (reference)|',
    '|2|26|11|2.33 (0.94–5.77)|0.068|3.63 (1.33–9.89)|0.012',
    '|3|67|25|1.89 (0.96–3.74)|0.067|2.64 (1.18–5.92)|0.019',
    'smoke|0|115|29|1 (reference)||1 (reference)|',
    '|1|74|30|2.02 (1.08–3.78)|0.028|2.89 (1.38–6.06)|0.005',
  ]);
  expect(listLines(createDescriptiveTable(descriptive, crude.model))).toEqual([
    'Variable|Level or statistic|All (N = 189)|low: 0 (n = 130)|low: 1 (n = 59)|p',
    'lwt|mean (SD)|129.8 (30.6)|133.3 (31.7)|122.1 (26.6)|0.013',
    'race|1|96 (50.8%)|73 (56.2%)|23 (39.0%)|0.082',
    '|2|26 (13.8%)|15 (11.5%)|11 (18.6%)|',
    '|3|67 (35.4%)|42 (32.3%)|25 (42.4%)|',
    'smoke|0|115 (60.8%)|86 (66.2%)|29 (49.2%)|0.026',
    '|1|74 (39.2%)|44 (33.8%)|30 (50.8%)|',
  ]);
});
