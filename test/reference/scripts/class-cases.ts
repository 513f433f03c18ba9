/** Models of several classes on the simulated data of r/classes.R, as cases in the form that cases.ts describes. */
import { readFileSync } from 'node:fs';

const { data } = JSON.parse(readFileSync(new URL('../classes-expected.json', import.meta.url), 'utf8'));
const rows = data.x.map((_, row) => Object.values(data).map((values) => values[row]));
const files = { 'data.csv': [Object.keys(data), ...rows].map((cells) => `${cells.join()}\n`).join('') };

const variants = {
  'the best fit': { model: { predictors: ['x', 'year', 'group'] } },
  'weights and ridge': { model: { weights: 'weight', ridge: 3 } },
  'the lasso': { model: { lasso: 0.01 } },
  'raw descent': { run: { solver: 'gradient', scale: false, iterations: 9 } },
  'stochastic descent': {
    model: { weights: 'weight', ridge: 1 },
    run: { solver: 'sgd', scale: true, iterations: 30 },
  },
  BFGS: { run: { solver: 'bfgs', scale: true, iterations: 5 } },
};

export const classCases = Object.fromEntries(
  Object.entries({ multinomial: 'kind', ordinal: 'grade', 'one-vs-all': 'kind' }).flatMap(
    ([family, response]) =>
      Object.entries(variants).map(([name, { model, run }]) => [
        `${family}, ${name}`,
        { files, run, model: { family, response, predictors: ['x', 'group'], ...model } },
      ]),
  ),
);
