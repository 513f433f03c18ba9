/** Runs the script of tests and comparisons in R, and compares its results with those of r/comparison.R. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { noopContext } from '#shared/base/task-context';
import { generateAnalysisScript } from '#shared/engine/queries/export';
import { getTable } from '#shared/engine/results/table';
import { Session } from '#shared/engine/session';
import { createFormulaModel } from '#shared/model/default-model';
import { Disk } from '../../../main/node/disk';
import { comparisonDataPath, expectClose, expected } from '../../support/comparison-data';
import { createTemporaryDirectory } from '../../support/temporary-directory';
import { findInterpreter } from './interpreters';

test('R repeats the intervals, contrasts, comparison and selection', async ({ skip }) => {
  const runAll = findInterpreter('r');
  skip(!runAll, 'R is not installed');
  const disk = new Disk();
  const session = new Session(disk);
  const data = { sources: [{ file: await disk.open(comparisonDataPath), options: {} }], edits: [] };
  const table = await getTable(session, data, noopContext);
  const createModel = (formula) => createFormulaModel(table, formula);
  const candidates = createModel('cured ~ x * z + group * site + treated + n1 + n2 + n3 + x:group');
  const cases = [
    {
      model: createModel('y ~ ns(x, df = 3) + group * z + gappy'),
      comparison: {
        pinned: ['y ~ x', 'y ~ ns(x, df = 3) + group'].map((text, index) => ({
          slot: index + 1,
          model: createModel(text),
        })),
      },
      result: 'AIC(model_1, model_2, model_3)$AIC',
      values: expected.chains.linear.aic,
    },
    {
      model: createModel('cured ~ x * z + group + treated'),
      comparison: { contrasts: ['`group=b` - `group=c`'] },
      result: 'estimate, error',
      values: [expected.contrasts.logistic[0].estimate, expected.contrasts.logistic[0].standardError],
    },
    ...['forward', 'backward'].map((method) => ({
      model: createModel('y ~ x'),
      statistics: { intervals: method === 'forward' ? 'bootstrap' : 'profile' },
      comparison: { selection: { method, criterion: 'bic', model: candidates } },
      result: 'BIC(selected)',
      values: [expected.steps[`cured ${method} bic`].criterion],
    })),
    {
      model: createModel('y ~ ns(x, df = 3) + group'),
      data: { ...data, edits: [{ kind: 'hold-out', expression: 'year >= 2018' }] },
      result: 'nobs(fit)',
      values: [table.columns[2].values.filter((year) => year < 2018).length],
    },
  ];
  const directory = createTemporaryDirectory();
  const paths = cases.map((_, index) => join(directory, `${index}.R`));
  for (const [index, { result, ...request }] of cases.entries()) {
    const { code } = await generateAnalysisScript(
      session,
      { data, ...request, language: 'r', includesAnalyses: true, scriptPath: paths[index] },
      noopContext,
    );
    writeFileSync(paths[index], `${code}cat("\\nresult", sprintf("%.15g", c(${result})), fill = 1e4)\n`);
  }
  runAll(paths).forEach((output, index) => {
    expect(output).toMatch(/^result /m);
    // glm stops at a relative change in deviance of 1e-8.
    expectClose(/^result (.*)/m.exec(output)[1].split(' ').map(Number), cases[index].values, 1e-5);
  });
});
