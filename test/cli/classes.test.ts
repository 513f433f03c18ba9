import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createSandbox } from './slopewise';

const { data, fits } = JSON.parse(
  readFileSync(new URL('../reference/classes-expected.json', import.meta.url), 'utf8'),
);
const lines = [
  Object.keys(data),
  ...data.x.map((_, row) => Object.values(data).map((values) => values[row])),
];
const files = {
  'data.csv': lines.join('\n'),
  'new.csv': `x,group\n${data.x[0]},${data.group[0]}\n3,unseen\n`,
};
const toBeCloseToAll = (values) => values.map((value) => expect.closeTo(value, 9));

test('a multinomial model lists its terms class by class, and predicts a probability for each class', () => {
  const { run, runJson } = createSandbox(files);
  const fit = runJson('fit data.csv --y kind --x x,group --classify --save model.json');
  expect(fit.terms.slice(3, 5).map((term) => `${term.class} ${term.name}`)).toEqual([
    'birch group=c',
    'cedar intercept',
  ]);
  expect(fit.terms.map((term) => term.estimate)).toEqual(toBeCloseToAll(fits.multinomial.estimates));
  expect(fit.classification.confusion.map((counts) => counts.reduce((a, b) => a + b))).toEqual(
    fit.classes.map((name) => data.kind.filter((kind) => kind === name).length),
  );

  const [fitted] = fits.multinomial.fitted;
  const [first, second] = runJson('predict model.json new.csv').predictions;
  expect(Object.values(first.probabilities)).toEqual(toBeCloseToAll(fitted));
  expect(first.class).toBe(fit.classes[fitted.indexOf(Math.max(...fitted))]);
  expect(second).toMatchObject({ value: null, class: null, probabilities: null });
  expect(run('predict model.json new.csv').stdout.split('\n')[0]).toBe(
    'x,group,probability_ash,probability_birch,probability_cedar,probability_dogwood,class,note',
  );

  const { terms } = runJson('fit data.csv --y kind --x x --reference kind=cedar');
  expect(terms.map((term) => term.estimate)).toEqual(toBeCloseToAll(fits.multinomialReference.estimates));
});

test('an ordinal model lists its slopes, then its thresholds, and checks proportional odds', () => {
  const { terms, proportionalOdds } = createSandbox(files).runJson(
    'fit data.csv --y grade --x x,group --model ordinal',
  );
  expect(terms.map((term) => term.name)).toEqual(['x', 'group=b', 'group=c', '1|2', '2|3', '3|4']);
  expect(terms.map((term) => term.estimate)).toEqual(toBeCloseToAll(fits.ordinal.estimates));
  expect(proportionalOdds[0]).toMatchObject({ name: 'all', df: 6 });
});
