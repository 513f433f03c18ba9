/** Families and links on the simulated data of r/families.R, as cases in the form that cases.ts describes. */
import { readFileSync } from 'node:fs';

const { data, cases } = JSON.parse(
  readFileSync(new URL('../families-expected.json', import.meta.url), 'utf8'),
);
const lines = [
  Object.keys(data),
  ...data.x.map((_, row) => Object.values(data).map((values) => values[row])),
];
const files = { 'data.csv': lines.map((cells) => `${cells.join()}\n`).join('') };

const familyFits = cases.map(({ formula, choices }) => ({ files, formula, model: choices }));

const runs = [
  {
    formula: 'amount ~ x',
    model: { family: 'gamma' },
    run: { solver: 'gradient', scale: true, iterations: 20 },
  },
  {
    formula: 'noisy ~ x',
    model: { family: 'huber' },
    run: { solver: 'momentum', scale: true, iterations: 20 },
  },
  { formula: 'spread ~ x', model: { family: 'negative-binomial', lasso: 2 } },
].map((fit) => ({ files, ...fit }));

/** A response in the thousands puts an inverse link's η near 0, and every residual at θ = 0 beyond Huber's threshold. */
const penguins = {
  'penguins.csv': readFileSync(new URL('../../../examples/penguins.csv', import.meta.url), 'utf8'),
};
const largeResponses = ['huber', 'gamma', 'inverse-gaussian'].flatMap((family) =>
  [undefined, { solver: 'newton', scale: true }].map((run) => ({
    files: penguins,
    formula: 'body_mass ~ flipper_length',
    model: { family },
    run,
  })),
);

export const familyCases = Object.fromEntries(
  [...familyFits, ...runs, ...largeResponses].map((fit) => [
    `${fit.formula}, ${Object.values(fit.model).join(' ')} ${fit.run?.solver ?? ''}`,
    fit,
  ]),
);
