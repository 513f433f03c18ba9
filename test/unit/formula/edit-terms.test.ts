import { expect, test } from 'vitest';
import { formatFormula, parseFormula } from '#shared/design/formula-spec';
import {
  addInteraction,
  getShape,
  recodePredictor,
  removeInteraction,
  setShape,
} from '#shared/formula/edit-terms';

const columns = [{ name: 'a' }, { name: 'my b' }, { name: 'g', levels: ['p', 'q'] }, { name: 'y' }];
const a = { column: 'a' };

test.each([
  ['a + g', 'a + g + a:g', (terms) => addInteraction(terms, ['a', 'g'])],
  [
    'a + I(a^2) + `my b`',
    'a + I(a^2) + `my b` + a:`my b` + I(a^2):`my b`',
    (terms) => addInteraction(terms, ['a', 'my b']),
  ],
  ['a * `my b` * g', 'a + `my b` + g + a:`my b` + `my b`:g', (terms) => removeInteraction(terms, ['a', 'g'])],
  ['a:g', 'a + g', (terms) => removeInteraction(terms, ['a', 'g'])],
  [
    'a * g + I(a^2)',
    'ns(a, df = 3) + g + ns(a, df = 3):g',
    (terms) => setShape(terms, a, { kind: 'ns', size: 3 }),
  ],
  ['bs(a, df = 5) * g', 'a + g + a:g', (terms) => setShape(terms, a, { kind: 'line', size: 1 })],
  [
    'ns(a, df = 3) + I(a^2)',
    'ns(log(a), df = 3) + I(log(a)^2)',
    (terms) => recodePredictor(terms, a, { ...a, transform: 'log' }),
  ],
])('%s becomes %s', (before, expected, change) => {
  const spec = parseFormula(`y ~ ${before}`, columns);
  expect(formatFormula({ ...spec, terms: change(spec.terms) }, () => false)).toBe(`y ~ ${expected}`);
});

test.each([
  ['a * g', { kind: 'line', size: 1 }],
  ['a + I(a^2) + I(a^3)', { kind: 'poly', size: 3 }],
  ['poly(a, 2) + g', { kind: 'poly', size: 2 }],
  ['ns(a, df = 4) * g', { kind: 'ns', size: 4 }],
  ['ns(a, knots = 4)', null],
  ['a + I(a^3)', null],
])('the shape of a in %s is %o', (right, expected) => {
  expect(getShape(parseFormula(`y ~ ${right}`, columns).terms, a)).toEqual(expected);
});
