import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createSandbox, expectAsPrinted, getEstimates, resolveExamplePath } from './slopewise';

const expected = JSON.parse(
  readFileSync(new URL('../reference/equations-expected.json', import.meta.url), 'utf8'),
);
const formatCsv = (columns) =>
  [
    Object.keys(columns),
    ...Object.values(columns)[0].map((_, row) => Object.values(columns).map((values) => values[row])),
  ].join('\n');
const { x, y, sigma } = expected.data;
const files = { 'decay.csv': formatCsv({ x, y }), 'errors.csv': formatCsv({ x, y, sigma }) };
const decay = ['--equation', 'y = a * exp(-k * x) + c'];

const expectClose = (values, references) =>
  expect(values).toEqual(references.map((value) => expect.closeTo(value, 7)));
const getErrors = (fit) => fit.terms.map((term) => term.standardError);

test('compare puts an equation beside a formula', () => {
  const { models } = createSandbox(files).runJson('compare decay.csv', decay, ['--formula', 'y ~ x']);
  expect(models.map(({ model }) => model)).toEqual(['linear', 'nonlinear']);
  expectClose([models[1].statistics.aic], [expected.aic]);
});

test('an equation with no start agrees with nls, and its saved model predicts in both directions', () => {
  const [value, ...upperLimits] = expected.bands;
  const { runJson } = createSandbox({ ...files, 'x.csv': 'x\n3.3\n', 'y.csv': `y\n${value}\n-5\nNA\n` });
  const fit = runJson('fit decay.csv --save m.json --intervals profile', decay, [
    '--derive',
    'half_life = log(2) / k',
  ]);
  expect(fit).toMatchObject({ model: 'nonlinear', status: 'converged', exitStatus: 0 });
  expect(fit.terms.map(({ name }) => name)).toEqual(['a', 'k', 'c']);
  expectClose(getEstimates(fit), expected.estimates);
  expectClose(getErrors(fit), expected.standardErrors);
  expectClose(fit.terms[1].confidenceInterval, expected.profile);
  expectClose([fit.correlations[0][1], fit.statistics.aic], [expected.correlation, expected.aic]);
  const [{ name, estimate, standardError }] = fit.derivedQuantities;
  expect(name).toBe('half_life');
  expectClose([estimate, standardError], expected.halfLife);

  const [forward] = runJson('predict m.json x.csv').predictions;
  expectClose(
    [forward.value, forward.confidenceInterval[1], forward.predictionInterval[1]],
    [value, ...upperLimits],
  );
  expect(runJson('predict m.json y.csv --solve-for x').predictions).toMatchObject([
    { value: expect.closeTo(3.3, 6) },
    { value: null, note: 'no value of x gives y = −5' },
    { value: null, note: 'y is missing' },
  ]);
});

test('a column named sigma is the error bars, and the offered options remove that role', () => {
  const { runJson } = createSandbox({ ...files, 'named.csv': formatCsv({ x, y, spread: sigma }) });
  const line = runJson('fit errors.csv');
  for (const [fit, reference] of [
    [line, expected.knownLine],
    [runJson('fit named.csv --sigma spread', decay), expected.knownCurve],
  ]) {
    expectClose(getEstimates(fit), reference.estimates);
    expectClose(getErrors(fit), reference.standardErrors);
    const { chiSquared, chiSquaredPValue } = fit.statistics;
    expectClose([chiSquared, chiSquaredPValue], [reference.chiSquared, reference.pValue]);
  }
  const [{ option }] = line.notices.find(({ code }) => code === 'sigma-column').cures;
  expect(runJson('fit errors.csv', option).terms).toEqual(runJson('fit decay.csv').terms);
  const released = runJson('fit errors.csv --no-sigma');
  expect(released.terms.map(({ name }) => name)).toEqual(['intercept', 'x', 'sigma']);
});

test('a fit on a bound has no errors until the offered option holds the parameter', () => {
  const { runJson } = createSandbox(files);
  const bounded = runJson('fit decay.csv --bounds k=:0.3', decay);
  expect(bounded.terms[1]).toMatchObject({ estimate: 0.3, standardError: null });
  const [{ option }] = bounded.notices.find(({ code }) => code === 'parameter-at-bound').cures;
  const held = runJson('fit decay.csv', decay, option);
  const linear = runJson('fit decay.csv --formula', ['y ~ exp(-0.3 * x)']);
  expectClose(getEstimates(held), getEstimates(linear).toReversed());
  expectClose(getErrors(held), getErrors(linear).toReversed());
});

test('a run into a local minimum is reported, and a response with several solutions gets none', () => {
  const { run, runJson } = createSandbox({ 'height.csv': 'height\n1\n' });
  const fit = runJson(
    ['fit', resolveExamplePath('spring.csv'), '--equation', 'height = a * sin(w * time)'],
    '--start a=1.5,w=4.1 --solver levenberg-marquardt --save m.json',
  );
  expect(fit.notices.map(({ code }) => code)).toContain('local-minimum');
  expect(getErrors(fit)).toEqual([null, null]);
  expect(run('predict m.json height.csv --solve-for time').stdout).toMatch(
    /^1,,,,,,"several values of time/m,
  );
});

test('Formaldehyde, as R writes it, gives the calibration interval', ({ skip }) => {
  const { directory, run, runJson } = createSandbox({ 'measured.csv': 'optden\n0.5\n' });
  const code = 'write.csv(datasets::Formaldehyde, "data.csv", row.names = FALSE)';
  skip(spawnSync('Rscript', ['-e', code], { cwd: directory }).status !== 0, 'R is not installed');
  expect(run('fit data.csv --save m.json').status).toBe(0);
  const [{ value, predictionInterval }] = runJson('predict m.json measured.csv --solve-for carb').predictions;
  expectAsPrinted([value, ...predictionInterval], '0.5648, 0.5352, 0.5946');
});

test('a logistic model gives the dose for a probability, and refuses what it cannot solve', () => {
  const { run, runJson, runExpectingError } = createSandbox({
    'doses.csv': formatCsv(expected.doses),
    'p.csv': 'probability\n0.9\n',
    'other.csv': 'a,b\n1,2\n',
  });
  expect(run('fit doses.csv --y dead --trials total --save m.json').status).toBe(0);
  const [{ value, confidenceInterval }] = runJson('predict m.json p.csv --solve-for dose').predictions;
  expectClose([value, ...confidenceInterval], expected.lethalDose);
  expect(runExpectingError('predict m.json p.csv --solve-for dead')).toContain('It can be solved for dose');
  expect(runExpectingError('predict m.json other.csv --solve-for dose')).toContain('named probability');
});

test.each([
  ['decay.csv', 'a * exp(x)', /needs the response/],
  ['decay.csv', 'y = a * exp(-k * x', /At character \d+/],
  ['decay.csv', 'z = a * x', /no column named “z”/],
  ['decay.csv --start b=1', 'y = a * x', /no parameter named “b”/],
  ['decay.csv --start a=5 --bounds a=0:1', 'y = a * x', /outside its bounds/],
  ['decay.csv --start a=1,b=3', 'y = a * log(x - b)', /row 1: log\(x - b\) is log\(−3\)/],
  ['decay.csv --derive 2*q', 'y = a * x', /no parameter named “q”/],
  ['decay.csv --ridge 1', 'y = a * x', /takes no penalty/],
  ['decay.csv --bounds a=0: --solver gradient', 'y = a * x', /--solver levenberg-marquardt/],
  ['zero.csv', 'y = a * x', /sigma[^]*row 2\b|row 2\b[^]*sigma/i],
  ['decay.csv --fix a=1', undefined, /need --equation/],
])('fit %s with the equation %s is refused', (args, equation, message) => {
  const { runExpectingError } = createSandbox({ ...files, 'zero.csv': 'x,y,sigma\n1,2,1\n2,3,0\n3,5,1\n' });
  expect(runExpectingError('fit', args, equation ? ['--equation', equation] : [])).toMatch(message);
});
