import { createSampler } from './test-table';

const FAMILIES = [
  { family: 'linear' },
  { family: 'linear', responseTransform: 'log' },
  { family: 'linear', responseTransform: 'sqrt' },
  { family: 'logistic' },
  { family: 'logistic', trials: 'n' },
  { family: 'logistic', link: 'probit' },
  { family: 'poisson' },
];

/** For some sets of predictors, lists of terms in which `:` joins the components. */
const TERM_LISTS = {
  'x z': ['x z x:z', 'x z I(z^2) x:z', 'x x:z'],
  'x flag': ['x flag x:flag'],
  'town z': ['town z z:town', 'z:town', 'town z:town', 'town z I(z^2) town:z town:I(z^2)'],
  'x z flag town': [
    'x z flag town flag:town',
    'x z flag town x:z x:town',
    'x z flag town x:z x:flag z:flag x:z:flag',
  ],
};

/** `twin` is a linear function of `x`, and each `town` lies in one `region`. */
export const deriveColumns = (row) => ({
  ...row,
  twin: 2 * row.x + 1,
  region: row.town < 'c' ? 'north' : 'south',
});

/** A simulated table, as rows and as CSV, and a model of its `y`. */
export function simulateModel(seed) {
  const { uniform, normal, column, outcome } = createSampler(seed);
  const pickRandom = (options) => options[Math.floor(uniform() * options.length)];
  const base = pickRandom(FAMILIES);
  const isLinear = base.family === 'linear';
  const penalty = pickRandom([
    {},
    {},
    {},
    { ridge: 2, ridgeOnScaled: false },
    base.family === 'logistic' && !base.link ? { firth: true } : {},
  ]);
  const isSeparated = !isLinear && uniform() < 0.15;
  const [strength, flagOrigin] = [pickRandom([0, 0.4, 1]), pickRandom([0, 0, 1])];

  const rows = column(isLinear ? pickRandom([24, 60]) : 120, (index) => {
    const [x, z] = [0.3 + 3 * uniform(), normal()].map((value) => Math.round(100 * value) / 100);
    const [flag, town] = [flagOrigin + Number(index % 3 === 0), 'abcd'[index % 4]];
    const eta = strength * (0.4 * (x - 2) - 0.5 * z + 0.4 * (flag - flagOrigin) + 0.5 * Number(town === 'b'));
    const countSuccesses = (count, logOdds) => column(count, () => outcome(logOdds)).reduce((a, b) => a + b);
    const n = 2 + (index % 5);
    const y = isLinear
      ? Math.exp(1 + (eta + 0.5 * normal()) / 3)
      : base.family === 'poisson'
        ? countSuccesses(30, eta - 2)
        : countSuccesses(base.trials ? n : 1, eta);
    return deriveColumns({
      x,
      z,
      flag,
      town,
      n,
      w: 1 + (index % 7) / 2,
      y: isSeparated && town === 'd' ? 0 : y,
    });
  });

  const names = pickRandom([
    'x',
    'x z',
    'x flag',
    'flag',
    'town z',
    'x z flag town',
    'x twin z',
    'region town x',
    'town region',
    'x twin',
  ]).split(' ');
  const transform = names.includes('twin') ? undefined : pickRandom([undefined, undefined, 'log', 'sqrt']);
  const model = {
    ...base,
    ...penalty,
    response: 'y',
    predictors: names.map((name) => ({ column: name, ...(name === 'x' && transform && { transform }) })),
    degree: names.length > 3 ? 1 : pickRandom([1, 1, 2, isLinear && names.length < 3 ? 3 : 2]),
    intercept: uniform() < 0.8,
    ...(uniform() < 0.25 && { weights: 'w' }),
  };
  const termLists = TERM_LISTS[names.join(' ')];
  if (termLists && !isSeparated && uniform() < 0.7)
    model.terms = pickRandom(termLists)
      .split(' ')
      .map((term) => term.split(':'));
  const csv = [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `${cells.join()}\n`).join('');
  return { rows, csv, model };
}
