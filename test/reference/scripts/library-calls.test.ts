/** Runs the scripts that call lm, glm and statsmodels, and compares the libraries' coefficients with ours. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createTemporaryDirectory } from '../../support/temporary-directory';
import { definitionCases } from './definition-cases';
import { exportCase } from './export-case';
import { formulaFiles, formulaFits } from './formula-cases';
import { findInterpreter } from './interpreters';
import { levelCases } from './level-cases';

/** The optimisers of `multinom`, `polr` and `OrderedModel` stop after a few digits. */
const fits = [
  ...formulaFits,
  ...Object.values({ ...definitionCases, ...levelCases }),
  { model: { response: 'y', predictors: ['a', 'b', 'g'], degree: 2, weights: 'time' } },
  { formula: 'y ~ a * h + offset(b / 10)', model: { family: 'gamma', link: 'log' } },
  { formula: 'y ~ ns(a, 2)', model: { family: 'inverse-gaussian' } },
  { formula: 'events ~ b + offset(log(time))', model: { family: 'poisson', estimatesDispersion: true } },
  { formula: 'time ~ b + h + offset(a / 10)', model: { family: 'negative-binomial' }, language: 'r' },
  { formula: 'y ~ a * h + offset(b)', model: { family: 'huber' }, language: 'r' },
  { formula: 'g ~ a * h', model: { family: 'multinomial' }, tolerance: 1e-3 },
  { formula: 'k ~ b + h', model: { family: 'ordinal' }, tolerance: 1e-2, slopeCount: 2 },
].map((fit) => ({ files: formulaFiles, callsLibrary: true, ...fit }));

/** Debian's statsmodels 0.13 has some links only under their old names. */
const OLD_LINKS = `from statsmodels.genmod.families import links
if not hasattr(links, "Probit"):
    links.Probit, links.CLogLog, links.Log, links.Identity, links.Sqrt = links.probit, links.cloglog, links.log, links.identity, links.sqrt
    links.InversePower, links.InverseSquared = links.inverse_power, links.inverse_squared
`;
const wrappers = {
  r: (code) => `${code}cat("\\nestimates", sprintf("%.15g", na.omit(c(coef(fit)))), fill = 1e4)\n`,
  python: (code) => `${OLD_LINKS}${code}print("estimates", *np.ravel(fit.params))\n`,
};

test.for(Object.keys(wrappers))('the library call in %s finds our θ', async (language, { skip }) => {
  const runAll = findInterpreter(language);
  skip(!runAll, `${language} is not installed with its libraries`);
  const root = createTemporaryDirectory();
  const supportedFits = fits.filter((fit) => (fit.language ?? language) === language);
  const scripts = [];
  for (const [index, fit] of supportedFits.entries()) {
    const script = await exportCase(fit, join(root, String(index)), language);
    writeFileSync(script.path, wrappers[language](script.code));
    scripts.push(script);
  }
  const outputs = runAll(scripts.map(({ path }) => path));
  supportedFits.forEach(({ tolerance = 1e-4, slopeCount }, index) => {
    const { code, theta } = scripts[index];
    const printed = /^estimates (.*)/m.exec(outputs[index])?.[1].split(' ').map(Number) ?? [];
    // The libraries order terms in their own ways.
    const [actual, expected] = [printed, theta].map((values) =>
      values.slice(0, slopeCount).sort((a, b) => a - b),
    );
    const errors = expected.map((value, j) => Math.abs(actual[j] / value - 1));
    expect
      .soft(
        actual.length === expected.length && Math.max(...errors) < tolerance,
        `${code}\n${outputs[index]}\nθ is ${theta}`,
      )
      .toBe(true);
  });
});

test('the call in R is the formula as an analyst writes it', async () => {
  const fit = {
    ...fits[0],
    formula: 'events ~ ns(a, df = 3) + b * h + offset(log(time))',
    model: { family: 'poisson' },
  };
  const { code } = await exportCase(fit, join(createTemporaryDirectory(), 'case'), 'r');
  expect(code).toContain('library(splines)');
  expect(code).toContain('data$h <- factor(data$h, levels = c("no", "yes"))');
  expect(code.replace(/\s+/g, ' ')).toContain(
    'glm(events ~ ns(a, df = 3) + b + h + b:h + offset(log(time)), data = data, family = poisson)',
  );
});

test('a penalised model has no library call', async () => {
  const fit = { ...fits[0], model: { ridge: 1 } };
  await expect(exportCase(fit, join(createTemporaryDirectory(), 'case'), 'r')).rejects.toThrow(
    /No standard call applies ridge/,
  );
});
