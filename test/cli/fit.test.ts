import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { findInterpreter } from '../reference/scripts/interpreters';
import { readFixture } from '../support/statistics-fixtures';
import { commandPath, expectAsPrinted, createSandbox, getEstimates } from './slopewise';

/** R's lm(y ~ x) gives the figures that the tests expect of it. */
const line = { 'line.csv': 'x,y\n1,1.1\n2,2.2\n3,2.7\n4,3.8\n5,NA\n' };
const separated = { 'apart.csv': 'x,y\n1,0\n2,0\n3,1\n4,1\n' };
const shop = {
  'shop.csv':
    'Size,"cost, net",town,takings\n1,4,Ayr,2\n2,9,Ely,7\n4,1,Ayr,5\n8,16,Rye,30\n16,25,Ely,41\n32,4,Rye,52\n',
};
const getTermNames = (fit) => fit.terms.map((term) => term.name);

describe('fit --json', () => {
  it('gives every field of a converged fit', () => {
    const fit = createSandbox(line).runJson('fit line.csv');
    expect(fit).toMatchObject({
      model: 'linear',
      solver: 'auto',
      status: 'converged',
      rowsUsed: 4,
      rowsDropped: 1,
    });
    expect(getTermNames(fit)).toEqual(['intercept', 'x']);
    const { estimate, standardError, statistic, pValue, confidenceInterval } = fit.terms[1];
    expectAsPrinted(
      [estimate, standardError, statistic, pValue, ...confidenceInterval],
      '0.86000000, 0.08485281, 10.13519720, 0.00959510, 0.49490781, 1.22509219',
    );
    expectAsPrinted(
      [fit.cost, fit.statistics.rSquared, fit.statistics.aic],
      '0.00900000, 0.98090186, 1.28197418',
    );
    expect(fit.notices).toMatchObject([{ code: 'rows-dropped', message: expect.stringContaining('1 row') }]);
  });

  it('gives a run that stopped short no statistics', () => {
    const fit = createSandbox(line).runJson(
      'fit line.csv --solver gradient --no-scale --alpha 0,01 --iterations 1',
    );
    expect(fit).toMatchObject({
      solver: 'gradient',
      iterations: 1,
      status: 'iteration-limit',
      exitStatus: 0,
    });
    expectAsPrinted(getEstimates(fit), '0.024500, 0.072000');
    expect(fit.terms[1]).toMatchObject({
      standardError: null,
      statistic: null,
      pValue: null,
      confidenceInterval: null,
    });
    expect(fit.statistics.aic).toBeNull();
    expect(new Set(Object.values(fit.statistics))).toEqual(new Set([null]));
    expect(fit.notices.map(({ code }) => code)).toContain('not-converged');
  });

  it('keeps a redundant term at its index, with no estimate', () => {
    const files = { 'a.csv': 'a,twice,b,y\n1,2,0,1\n2,4,1,5\n3,6,0,3\n4,8,1,7\n' };
    const fit = createSandbox(files).runJson('fit a.csv --solver bfgs');
    expect(getTermNames(fit)).toEqual(['intercept', 'a', 'twice', 'b']);
    expect(getEstimates(fit)).toEqual([
      expect.closeTo(0, 8),
      expect.closeTo(1, 8),
      null,
      expect.closeTo(3, 8),
    ]);
  });

  it('prints a separated fit, exits with 2, and offers fixes that work', () => {
    const { runJson } = createSandbox(separated);
    const fit = runJson('fit apart.csv');
    expect(fit).toMatchObject({ status: 'separated', exitStatus: 2, terms: [{}, { standardError: null }] });
    const options = fit.notices.flatMap(({ cures }) => cures.map(({ option }) => option));
    expect(options).toContain('--firth');
    for (const option of options)
      expect(runJson('fit apart.csv', option)).toMatchObject({ status: 'converged', exitStatus: 0 });
  });

  it('gives the limits of the terms that do not diverge', () => {
    const { runJson, run } = createSandbox({ 'a.csv': readFixture('partial-separation') });
    // R's glm on the rows of clinics B and C.
    expect(runJson('fit a.csv').terms.slice(0, 2)).toMatchObject([
      { diverges: true, standardError: null },
      { estimate: expect.closeTo(0.317445966, 8), standardError: expect.closeTo(0.117453586, 8) },
    ]);
    expect(run('fit a.csv').stdout).toMatch(/^dose +0\.3174459\d+ +0\.11745 /m);
  });

  it('decides partial separation, for which it loads the linear programme', () => {
    const fit = createSandbox({ 'a.csv': 'x,y\n1,0\n2,0\n2,1\n4,1\n' }).runJson('fit a.csv');
    expect(fit.notices[0].message).toMatch(/partly/);
  });
});

describe('the options of the model', () => {
  it('match names in any case, and keep the file’s order', () => {
    const { runJson } = createSandbox(shop);
    expect(getTermNames(runJson('fit shop.csv --y TAKINGS --x town,size'))).toEqual([
      'intercept',
      'Size',
      'town=Ely',
      'town=Rye',
    ]);
    expect(getTermNames(runJson('fit shop.csv --x size --x', ['cost, net']))).toEqual([
      'intercept',
      'Size',
      'cost, net',
    ]);
    expect(getTermNames(runJson('fit shop.csv --no-intercept --x', ['"cost, net",size']))).toEqual([
      'Size',
      'cost, net',
    ]);
  });

  it('transform columns, the response too, and choose a reference level', () => {
    const fit = createSandbox(shop).runJson('fit shop.csv --log size,takings --reference town=Rye --sqrt', [
      'cost, net',
    ]);
    expect(getTermNames(fit)).toEqual(['intercept', 'log(Size)', 'sqrt(cost, net)', 'town=Ayr', 'town=Ely']);
    expectAsPrinted(getEstimates(fit), '1.23210475, 0.69891445, 0.16877116, -0.81841952, -0.28857473');
  });

  it('give HC3 errors', () => {
    expectAsPrinted(
      [createSandbox(line).runJson('fit line.csv --robust').terms[1].standardError],
      '0.09231711',
    );
  });

  it('cross-validate, which with a fold a row gives the PRESS residuals of R', () => {
    const { validation } = createSandbox(line).runJson('fit line.csv --folds 4');
    expectAsPrinted([validation.scores[0].heldOut], '0.02653061');
  });

  it('take a response of 3, 4, 4 as linear unless told otherwise', () => {
    const { runJson } = createSandbox({ 'a.txt': '1 4\n2 3\n3 4\n' });
    expect(runJson('fit a.txt').model).toBe('linear');
    expect(runJson('fit a.txt --model logistic')).toMatchObject({ model: 'logistic', modelledClass: '4' });
  });

  it('say when the solver ignores one', () => {
    const { stdout } = createSandbox(line).run('fit line.csv --alpha 0.1');
    expect(stdout).toMatch(/makes no use of --alpha\.\n.*--solver gradient\n/);
  });
});

describe('fit, as text', () => {
  it('prints a table whose decimal points line up', () => {
    const { stdout } = createSandbox(line).run('fit line.csv');
    expect(stdout).toContain('y = 0.3 + 0.86·x\n');
    expect(stdout).toContain(`
Term        Estimate   Standard error        t        p   95% lower   95% upper
─────────   ────────   ──────────────   ──────   ──────   ─────────   ─────────
intercept       0.3          0.23238     1.291   0.326      -0.6998       1.3
x               0.86         0.084853   10.14    0.0096      0.4949       1.225
`);
  });
});

it('fits under a limit on the address space, and keeps its exit status', ({ skip }) => {
  skip(process.platform !== 'linux', 'the limit is set with Linux’s ulimit -v');
  const limitedCommand = 'ulimit -v 4000000; exec "$0" "$1" fit apart.csv';
  const { status, stdout } = spawnSync('sh', ['-c', limitedCommand, process.execPath, commandPath], {
    cwd: createSandbox(separated).directory,
    encoding: 'utf8',
  });
  expect([status, stdout]).toEqual([2, expect.stringContaining('completely separated')]);
});

describe('what fit writes', () => {
  it('saves the best fit even after a short run, and says so', () => {
    const { runJson } = createSandbox(line);
    const fit = runJson('fit line.csv --solver gradient --iterations 1 --save model.json');
    expect(fit.notices.map(({ code }) => code)).toContain('saved-best-fit');
    expect(runJson('predict model.json line.csv').predictions[4].value).toBeCloseTo(4.6, 12);
  });

  it('writes a report', () => {
    const { run, resolvePath } = createSandbox(line);
    expect(run('fit line.csv --report out.html').stdout).toContain('Wrote the report to out.html.');
    expect(readFileSync(resolvePath('out.html'), 'utf8')).toMatch(
      /^<!doctype html>[^]*y = 0\.3 \+ 0\.86·x[^]*<svg/,
    );
  });

  it.for([
    ['octave', 'm'],
    ['python', 'py'],
    ['r', 'R'],
  ])('writes a script in %s by its extension', ([language, extension], { skip }) => {
    const runAll = findInterpreter(language);
    skip(!runAll, `${language} is not installed`);
    const { run, resolvePath } = createSandbox(line);
    run(`fit line.csv --script fit.${extension}`);
    expect(runAll([resolvePath(`fit.${extension}`)])).toEqual(['intercept = 0.3\nx = 0.86\n']);
  });

  it('writes a copy of large data beside a script that cannot read the original', () => {
    const { run, resolvePath } = createSandbox({
      'a.csv': `x,kind,y\n${'1,"a\nb",2\n2,c,3\n4,c,4.5\n'.repeat(400)}`,
    });
    expect(run('fit a.csv --script fit.py').stdout).toContain('its data to fit.py.csv');
    expect(existsSync(resolvePath('fit.py.csv'))).toBe(true);
  });
});
