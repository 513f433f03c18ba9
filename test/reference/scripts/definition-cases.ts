/** Computed columns and filters on simulated data with missing values. See cases.ts for the form of a case. */
import { simulateCsv } from '../../support/engine/csv-request';

const csv = simulateCsv('x,k,g,flag,y', 60, (drawNoise, row) => {
  const x = (1 + 3 * drawNoise()).toFixed(2);
  const g = row % 13 === 5 ? '' : ['a', 'b', "it's"][row % 3];
  return [
    row % 11 === 3 ? 'NA' : x,
    row % 7,
    g,
    row % 4 ? 'TRUE' : 'FALSE',
    (9 + Number(x) + drawNoise()).toFixed(3),
  ];
});

function createCase(columns, filter, overrides = {}) {
  const edits = Object.entries(columns).map(([column, expression]) => ({
    kind: 'compute',
    column,
    expression,
  }));
  return {
    files: { 'data.csv': csv },
    edits: [...edits, { kind: 'exclude', record: 9, excluded: true }, { kind: 'filter', expression: filter }],
    model: {
      response: 'ly' in columns ? 'ly' : 'y',
      predictors: Object.keys(columns).filter((name) => name !== 'ly'),
    },
    ...overrides,
  };
}

const conditional = {
  filled: 'ifelse(is.na(x), median(x), x)',
  kind: 'ifelse(k > 3 | flag & k == 1, "many", g)',
};

export const definitionCases = {
  'computed arithmetic': createCase({
    a: '-x^2 + 2^-k - (x - k) / (k + 1)',
    b: 'round(k / 2) + x %% 2 - k %/% 3 * ceiling(x)',
    c: 'pmin(scale(x), atan(k)) * abs(a)',
    ly: 'log10(y)',
  }),
  'computed columns that are undefined in some rows': createCase({
    a: 'log(x)',
    b: '1 / k',
    c: 'sqrt(k - 2) > 1',
  }),
  'a filter that makes a logarithm defined': createCase({ a: 'log(x)' }, 'x > 0 & log(x) < 1'),
  'a filter that a missing value does not always decide': createCase(
    { a: 'k^2' },
    '!(x > 1) | g != "a" | a > 30',
  ),
  'a filter of sets, and intervals': createCase(
    { a: 'cut(x, c(-Inf, 0, 2, Inf))' },
    '!(g %in% c("b")) & k %in% 1:5',
  ),
  'computed conditions': createCase(conditional, 'flag | k > 2'),
  'computed conditions on listed data': createCase(conditional, 'k > 0', {
    files: { 'data.csv': `% A comment\n${csv.replace(/\n(?=.*\n$)/, '\n% Another\n')}` },
    from: 'inline',
  }),
  'a test for a missing result': createCase({ a: 'is.na(log(x))' }, 'k > 0', { from: 'inline' }),
};
