/** Formulas on the simulated data of r/formulas.R, as cases in the form that cases.ts describes. */
import { readFileSync } from 'node:fs';

const { data } = JSON.parse(readFileSync(new URL('../formulas-expected.json', import.meta.url), 'utf8'));
const columns = { ...data, class: data.g, C: data.b, 'it\'s "x"': data.h.map((level) => `${level}'\\`) };

/** `repeats` copies of the rows, as CSV. */
function formatCsv(repeats = 1, encode = (text) => text) {
  const rows = data.y.map((_, row) => Object.values(columns).map((values) => values[row] ?? ''));
  const header = Object.keys(columns).map((name) => `"${name.replaceAll('"', '""')}"`);
  return encode([header, ...Array(repeats).fill(rows).flat()].map((cells) => `${cells.join()}\n`).join(''));
}

export const formulaFiles = { 'data.csv': formatCsv() };
/** No script reads UTF-16, and these rows are too many to write into one, so it reads a copy. */
const utf16Files = { 'data.csv': formatCsv(12, (text) => Buffer.from(`\ufeff${text}`, 'utf16le')) };
const poisson = { family: 'poisson' };
const rate = 'events ~ b * h + offset(log(time))';

/** The best fit of each, which a library call must repeat too. */
export const formulaFits = [
  { formula: 'y ~ a * g + log(`two words`) + I(b^2) + factor(k)' },
  { formula: 'log(y) ~ poly(a, 3) * h + scale(b)' },
  { formula: 'y ~ bs(a, df = 5) + ns(b, knots = c(-0.5, 0.5), Boundary.knots = c(-1, 1))' },
  {
    formula: 'y ~ ns(a, 3) + poly(`two words`, 2) + bs(time, degree = 1, df = 2) + gappy + I(b - mean(b)):h',
  },
  { formula: 'y ~ cut(a, 3) + cut(b, -1:2, c("low", "mid", "high"), right = FALSE)' },
  { formula: '1/y ~ 0 + I(b > 0) * a + factor(round(time / 10)) + ifelse(g == "q", "in", "out")' },
  { formula: 'y ~ g / a + h:poly(b, 2, raw = TRUE) + I(2 * a)' },
  { formula: 'y ~ poly(b, 2, raw = TRUE) * class + C:time + `it\'s "x"`', from: 'any' },
  { formula: 'y ~ relevel(g, ref = "r") * ns(a, 2) + I(g == "q"):b', files: utf16Files, from: 'copy' },
  { formula: 'y ~ a + offset(2 * b)', model: { weights: 'time' } },
  { formula: 'y ~ a + offset(3)' },
  { formula: 'I(y > 9) ~ a * h + offset(b / 2)', model: { link: 'probit' } },
  { formula: 'h ~ a + b', model: { swapClasses: true } },
  { formula: 'cbind(successes, failures) ~ ns(b, 2) + g' },
  { formula: rate, model: poisson },
].map((fit) => ({ files: formulaFiles, ...fit }));

const offsetRuns = [
  { formula: rate, model: poisson, run: { solver: 'sgd', scale: true, iterations: 40 } },
  { formula: 'y ~ ns(a, 2) + offset(b)', run: { solver: 'gradient', scale: true, iterations: 9 } },
  { formula: 'y ~ a * h + offset(b)', model: { ridge: 3 } },
  { formula: 'h ~ a + offset(b)', model: { firth: true } },
].map((fit) => ({ files: formulaFiles, ...fit }));

export const formulaCases = Object.fromEntries(
  [...formulaFits, ...offsetRuns].map((fit) => [`${fit.formula} ${fit.run?.solver ?? ''}`, fit]),
);
