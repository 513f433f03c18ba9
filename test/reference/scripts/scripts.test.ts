import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { scriptLanguages } from '#shared/documents/scripts/languages/names';
import { fileCases, layoutCases, modelCases, solverCases } from './cases';
import { classCases } from './class-cases';
import { exportCase } from './export-case';
import { levelCases } from './level-cases';
import { formulaCases } from './formula-cases';
import { findInterpreter } from './interpreters';
import { definitionCases } from './definition-cases';
import { equationCases } from './equation-cases';
import { familyCases } from './family-cases';

const cases = Object.entries({
  ...fileCases,
  ...layoutCases,
  ...modelCases,
  ...solverCases,
  ...definitionCases,
  ...formulaCases,
  ...levelCases,
  ...familyCases,
  ...equationCases,
  ...classCases,
});
const root = mkdtempSync(join(tmpdir(), 'slopewise-scripts-'));
afterAll(() => rmSync(root, { recursive: true }));

describe.for(Object.keys(scriptLanguages))('an exported script in %s', (language) => {
  const runAll = findInterpreter(language);
  const exported = [];
  let outputs;

  beforeAll(async () => {
    if (!runAll) return;
    for (const [index, [name, fit]] of cases.entries()) {
      const rejectWithCaseName = (cause) => Promise.reject(new Error(name, { cause }));
      exported.push(
        await exportCase(fit, join(root, `${language}-${index}`), language).catch(rejectWithCaseName),
      );
    }
    outputs = runAll(exported.map(({ path }) => path));
  });

  it.for(cases.map(([name, fit], index) => [name, fit, index]))(
    'prints our θ for %s',
    ([, fit, index], { skip }) => {
      skip(
        !runAll,
        `${scriptLanguages[language].name} is not installed${language === 'python' ? ' with NumPy, pandas and statsmodels' : ''}`,
      );
      const { code, theta, from } = exported[index];
      if (fit.alterCopy) return expect(outputs[index]).toMatch(/not the one that was exported/);
      const lines = (outputs[index] ?? '').trimEnd().split('\n');
      const errors = lines
        .map((line) => Number(line.split(' = ').at(-1)))
        .map((value, j) => (value === theta[j] ? 0 : Math.abs(value / theta[j] - 1)));
      const transcript = `${code}\nprinted\n${outputs[index]}\nbut θ is ${theta}`;
      expect(errors.length, transcript).toBe(theta.length);
      expect(Math.max(...errors), transcript).toBeLessThan(1e-8);
      fit.published?.forEach((value, j) =>
        expect(Number(lines[j].split(' = ')[1]) / value).toBeCloseTo(1, 4),
      );
      if (fit.from !== 'any') expect(from).toBe(fit.from?.[language] ?? fit.from ?? 'files');
    },
  );
});
